package text

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

var argument = regexp.MustCompile(`\{\.(\w+)\}`)

func arguments(message string) []string {
	return slices.Compact(slices.Sorted(slices.Values(argument.FindAllString(message, -1))))
}

func TestTheCataloguesAgree(t *testing.T) {
	english, korean := messagesOf(t, English), messagesOf(t, Korean)
	for _, key := range slices.Concat(slices.Collect(maps.Keys(english)), slices.Collect(maps.Keys(korean))) {
		if english[key] == "" || korean[key] == "" || !slices.Equal(arguments(english[key]), arguments(korean[key])) {
			t.Errorf("%s is missing from one, or its arguments differ:\n%s\n%s", key, english[key], korean[key])
		}
		hasWords := strings.ContainsFunc(argument.ReplaceAllString(english[key], ""), unicode.IsLower)
		if hasWords && !strings.ContainsFunc(korean[key], func(r rune) bool { return unicode.Is(unicode.Hangul, r) }) {
			t.Errorf("%s is not translated", key)
		}
		var args []any
		for _, match := range argument.FindAllStringSubmatch(english[key], -1) {
			args = append(args, match[1], "x")
		}
		for _, language := range Languages() {
			printed := Printer{Language: language}.Print(M(Key(key), args...))
			forDiscord := strings.HasPrefix(key, "summary.") || strings.HasPrefix(key, "option.")
			if strings.ContainsAny(printed, Broken+"{}") || forDiscord && utf8.RuneCountInString(printed) > 100 {
				t.Errorf("%s in %s: %s", key, language, printed)
			}
		}
	}
}

func TestAnUnknownLanguageGivesEnglish(t *testing.T) {
	if got := (Printer{Language: "tlh"}).Print(M("side.white")); got != "White" {
		t.Errorf("got %s", got)
	}
}

func TestPlain(t *testing.T) {
	for typed, want := range map[string]string{
		"Anna Lee":        "Anna Lee",
		"**x**_y_":        `\*\*x\*\*\_y\_`,
		"<@1> @everyone":  "\\<@\u200b1\\> @\u200beveryone",
		"# a\n- b":        `\# a \- b`,
		"[a](https://b)":  `\[a\](https\://b)`,
		"left\u202eright": "leftright",
	} {
		if got := Plain(typed); got != want {
			t.Errorf("Plain(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestKoreanParticles(t *testing.T) {
	got := chooseParticles("나이트이(가) 룩이(가) 퀸은(는) `e9`은(는) f1을(를) d2을(를)")
	if want := "나이트가 룩이 퀸은 `e9`는 f1을 d2를"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestQuote(t *testing.T) {
	if got, want := Quote("```a\n"+strings.Repeat("체", 99)), "`'''a "+strings.Repeat("체", 35)+"…`"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// messagesOf returns a catalogue's messages by key, each with its plural forms joined.
func messagesOf(t *testing.T, language string) map[string]string {
	var sections map[string]map[string]any
	data, err := catalogues.ReadFile(language + ".toml")
	if err == nil {
		err = toml.Unmarshal(data, &sections)
	}
	if err != nil {
		t.Fatal(err)
	}
	delete(sections, "language")
	flat := map[string]string{}
	for section, messages := range sections {
		for name, message := range messages {
			flat[section+"."+name] = fmt.Sprint(message)
		}
	}
	return flat
}
