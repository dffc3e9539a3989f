package bot

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

func loadText(t *testing.T, content string, environment ...string) (Config, error) {
	for field := range reflect.TypeFor[Config]().Fields() {
		t.Setenv(field.Tag.Get("env"), "")
	}
	for _, variable := range environment {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	path := filepath.Join(t.TempDir(), "club.toml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return LoadConfig(path)
}

func TestTheExampleHasEveryKeyAndReadsAsEditorsSaveIt(t *testing.T) {
	data, err := os.ReadFile("../config.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := loadText(t, string(data)); err != nil || !reflect.DeepEqual(got, defaultConfig()) {
		t.Errorf("as it is: got %+v (%v), want the defaults", got, err)
	}
	example := regexp.MustCompile(`(?m)^# (\w+ = )`).ReplaceAllString(string(data), "$1")
	for field := range reflect.TypeFor[Config]().Fields() {
		if !strings.Contains(example, "\n"+field.Tag.Get("toml")+" = ") || !strings.Contains(example, field.Tag.Get("env")) {
			t.Errorf("the example lacks %s", field.Tag)
		}
	}
	want, err := loadText(t, example)
	if err != nil {
		t.Fatal(err)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(example)
	for name, saved := range map[string]string{"CRLF": strings.ReplaceAll(example, "\n", "\r\n"), "BOM": "\ufeff" + example,
		"UTF-16": utf16, "pasted": strings.ReplaceAll(example, " ", "\u00a0")} {
		if got, err := loadText(t, saved); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v (%v)", name, got, err)
		}
	}
}

func TestTheEnvironmentWins(t *testing.T) {
	got, err := loadText(t, "token = 'old'\nprefix = '?'\nidle_timeout = '90m'\nshard_count = 4",
		"DISCORD_TOKEN= Bot abc.def \r", "CHESSBOT_SHARD_IDS=0, 2", "CHESSBOT_LOG_LEVEL=debug")
	want := defaultConfig()
	want.Token, want.Prefix, want.IdleTimeout.Duration = "abc.def", "?", 90*time.Minute
	want.ShardCount, want.ShardIDs, want.LogLevel = 4, []int{0, 2}, -4
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v (%v)", got, err)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	const token = "MTIzNDU2Nzg5MDEyMzQ1Njc4.secret.secret"
	for _, c := range []struct{ file, variable, want string }{
		{file: "prefx = '?'", want: `line 1: unknown key "prefx"`},
		{file: "requests_per_second = 'many'", want: "requests_per_second"},
		{file: "requests_per_second = -1", want: "requests_per_second"},
		{file: "\nidle_timeout = '7d'", want: "line 2: idle_timeout"},
		{file: "idle_timeout = 3600", want: "idle_timeout"},
		{file: "backup_interval = '1ms'", want: "backup_interval"},
		{file: "log_level = 'loud'", want: "log_level"},
		{file: `database = "C:\Users\chess.db"`, want: "line 1: database"},
		{file: "prefix = ''", want: "prefix"},
		{file: "api_url = 'discord.com'", want: "api_url"},
		{file: "api_url = 'https://discord.com/api'", want: "api_url"},
		{file: "http_listen = '9090'", want: "http_listen"},
		{file: "shard_ids = [0]", want: "shard_ids needs shard_count"},
		{file: "shard_count = 2\nshard_ids = [2]", want: "shard_ids"},
		{file: `token = "` + token, want: "line 1: token"},
		{file: "token = " + token, want: "line 1: token"},
		{file: "token = “" + token + "”", want: "line 1: token"},
		{file: token, want: "line 1: not key = value"},
		{variable: `DISCORD_TOKEN="` + token + `"`, want: "token has a space, a quote"},
		{variable: "CHESSBOT_SHARD_COUNT=two", want: "CHESSBOT_SHARD_COUNT (shard_count)"},
	} {
		_, err := loadText(t, c.file, strings.Fields(c.variable)...)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s%s: got %v, want %q and no token", c.file, c.variable, err, c.want)
		}
	}
}
