package bot

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/url"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"chessbot/bot/internal/core/command"
)

// Config holds the settings, which config.example.toml explains. Get one from [LoadConfig].
type Config struct {
	Token             string     `toml:"token"               env:"DISCORD_TOKEN"`
	Database          string     `toml:"database"            env:"CHESSBOT_DATABASE"`
	Prefix            string     `toml:"prefix"              env:"CHESSBOT_PREFIX"`
	APIURL            string     `toml:"api_url"             env:"CHESSBOT_API_URL"`
	LichessURL        string     `toml:"lichess_url" env:"CHESSBOT_LICHESS_URL"`
	RequestsPerSecond int        `toml:"requests_per_second" env:"CHESSBOT_REQUESTS_PER_SECOND"`
	IdleTimeout       Duration   `toml:"idle_timeout"        env:"CHESSBOT_IDLE_TIMEOUT"`
	Engine            string     `toml:"engine"              env:"CHESSBOT_ENGINE"`
	Puzzles           string     `toml:"puzzles"             env:"CHESSBOT_PUZZLES"`
	BackupDir         string     `toml:"backup_dir"          env:"CHESSBOT_BACKUP_DIR"`
	BackupInterval    Duration   `toml:"backup_interval"     env:"CHESSBOT_BACKUP_INTERVAL"`
	PrivacyURL        string     `toml:"privacy_url"         env:"CHESSBOT_PRIVACY_URL"`
	HTTPListen        string     `toml:"http_listen"         env:"CHESSBOT_HTTP_LISTEN"`
	ShardCount        int        `toml:"shard_count"         env:"CHESSBOT_SHARD_COUNT"`
	ShardIDs          []int      `toml:"shard_ids"           env:"CHESSBOT_SHARD_IDS"`
	LogLevel          slog.Level `toml:"log_level"           env:"CHESSBOT_LOG_LEVEL"`
}

// A Duration is written as "90s" or "168h".
type Duration struct{ time.Duration }

// UnmarshalText reads that form.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	if d.Duration, err = time.ParseDuration(string(text)); err != nil {
		return errors.New(`a duration needs the unit s, m or h, as in "168h"`)
	}
	return nil
}

func defaultConfig() Config {
	return Config{
		Database: "chessbot.db", Prefix: "!", APIURL: "https://discord.com", RequestsPerSecond: 50,
		LichessURL:  "https://lichess.org",
		IdleTimeout: Duration{7 * 24 * time.Hour}, Engine: "stockfish", BackupInterval: Duration{24 * time.Hour},
	}
}

// LoadConfig reads a TOML file over the defaults, and the environment over both.
// With no path it reads config.toml, if there is one.
func LoadConfig(path string) (Config, error) {
	c := defaultConfig()
	if err := c.readFile(path); err != nil {
		return Config{}, err
	}
	if err := c.readEnvironment(); err != nil {
		return Config{}, err
	}
	c.Token = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(c.Token), "Bot "))
	c.Prefix = command.Normalise(c.Prefix)
	return c, c.validate()
}

func (c *Config) readFile(path string) error {
	optional := path == ""
	if optional {
		path = "config.toml"
	}
	data, err := os.ReadFile(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		return err
	}
	// Text that was copied from a web page has non-breaking spaces.
	if err := c.decode(bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" "))); err != nil {
		return fmt.Errorf("%s, %w", path, err)
	}
	return nil
}

// decode quotes no value in its errors, since that might be the token.
func (c *Config) decode(data []byte) error {
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(c)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("line %d: unknown key %.24q; config.example.toml lists the keys", line,
			strings.Join(unknown.Errors[0].Key(), "."))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		key, _, assigned := strings.Cut(strings.Split(string(data), "\n")[line-1], "=")
		if !assigned {
			key = "not key = value"
		}
		return fmt.Errorf(`line %d: %.24s: %w (a number goes bare, text in "straight quotes", a Windows path in 'single ones')`,
			line, strings.TrimSpace(key), err)
	}
	if err != nil {
		// The library does not say which key had a bare number for a duration, but that one is now zero.
		return errors.Join(err, c.validate())
	}
	return nil
}

func (c *Config) readEnvironment() error {
	variables := env.ToMap(os.Environ())
	for name, value := range variables {
		variables[name] = strings.TrimSpace(value)
	}
	variables["CHESSBOT_SHARD_IDS"] = strings.ReplaceAll(variables["CHESSBOT_SHARD_IDS"], " ", "")
	err := env.ParseWithOptions(c, env.Options{Environment: variables})
	if bad, ok := errors.AsType[env.ParseError](err); ok {
		field, _ := reflect.TypeFor[Config]().FieldByName(bad.Name)
		return fmt.Errorf("%s (%s): %w", field.Tag.Get("env"), field.Tag.Get("toml"), bad.Err)
	}
	return err
}

func (c *Config) validate() error {
	_, _, listenErr := net.SplitHostPort(c.HTTPListen)
	outOfRange := func(id int) bool { return id < 0 || id >= c.ShardCount }

	var problems []error
	for _, rule := range []struct {
		broken  bool
		problem string
	}{
		{strings.ContainsFunc(c.Token, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\'' }),
			"token has a space, a quote or a line break in it; copy it again"},
		{c.Database == "", "database must name a file"},
		{!command.ValidPrefix(c.Prefix), "prefix must be 1 to 5 characters, without spaces, backticks or backslashes"},
		{!isOrigin(c.APIURL), "api_url must be a scheme and a host, such as https://discord.com"},
		{!isOrigin(c.LichessURL) && !strings.EqualFold(c.LichessURL, "none"), "lichess_url must be none, or a scheme and a host"},
		{c.RequestsPerSecond < 0, "requests_per_second must be 0 (no limit) or more"},
		{c.IdleTimeout.Duration < time.Second, "idle_timeout must be 1s or more"},
		{c.BackupInterval.Duration < time.Second, "backup_interval must be 1s or more"},
		{c.PrivacyURL != "" && !webAddress.MatchString(c.PrivacyURL),
			"privacy_url must be a web address, such as https://example.org/privacy"},
		{c.HTTPListen != "" && listenErr != nil, "http_listen must be a host and a port, such as 127.0.0.1:9090"},
		{c.ShardCount < 0, "shard_count must be 1 or more"},
		{c.ShardCount == 0 && len(c.ShardIDs) > 0, "shard_ids needs shard_count"},
		{c.ShardCount > 0 && slices.ContainsFunc(c.ShardIDs, outOfRange), "shard_ids must be from 0 to shard_count less one"},
	} {
		if rule.broken {
			problems = append(problems, errors.New(rule.problem))
		}
	}
	return errors.Join(problems...)
}

var webAddress = regexp.MustCompile(`^https?://[^\s<>]{1,500}$`)

// backupFolder returns where backups go, or "" if they are off.
func (c *Config) backupFolder() string {
	if strings.EqualFold(c.BackupDir, "none") {
		return ""
	}
	return cmp.Or(c.BackupDir, c.Database+".backups")
}

// isOrigin reports whether an address is a scheme and a host, and nothing more.
func isOrigin(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && strings.Trim(u.RequestURI(), "/") == ""
}
