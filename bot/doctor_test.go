package bot

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/chat/discordtest"
)

func TestDoctor(t *testing.T) {
	t.Parallel()
	type discordAnd = func(*testing.T, *discordtest.Server, *Config)
	deny := func(p discord.Permissions) discordAnd {
		return func(_ *testing.T, s *discordtest.Server, _ *Config) {
			s.Overwrite("chess", discordtest.Bot, 0, uint64(p))
		}
	}
	set := func(change func(*Config)) discordAnd {
		return func(_ *testing.T, _ *discordtest.Server, c *Config) { change(c) }
	}
	for want, prepare := range map[string]discordAnd{
		"ok    thread":                       set(func(*Config) {}),
		"FAIL  settings: prefix":             set(func(c *Config) { c.Prefix = "" }),
		"FAIL  token: none is set":           set(func(c *Config) { c.Token = "" }),
		"FAIL  token: Discord refused":       set(func(c *Config) { c.Token = "wrong" }),
		"FAIL  database: .*missing":          set(func(c *Config) { c.Database = filepath.Join(c.Database, "missing", "a.db") }),
		"FAIL  database: .*not a chessbot":   set(func(c *Config) { c.Database = "doctor_test.go" }),
		"FAIL  backup folder: .*backup_dir":  set(func(c *Config) { c.BackupDir = "doctor_test.go" }),
		"ok    backup folder":                set(func(c *Config) { c.BackupDir = filepath.Join(c.Database, "new") }),
		"FAIL  puzzles: .*none.csv":          set(func(c *Config) { c.Puzzles = "none.csv" }),
		"warn  engine: .*no-such-engine":     set(func(*Config) {}),
		"warn  permissions: .*Attach Files":  deny(discord.Attach),
		"FAIL  permissions: .*Send Messages": deny(discord.Send),
		"FAIL  gateway: Discord refused":     func(_ *testing.T, s *discordtest.Server, _ *Config) { s.Greet(discordtest.RefuseToken) },
		"warn  Message Content: .*Portal":    func(_ *testing.T, s *discordtest.Server, _ *Config) { s.Greet(discordtest.RefuseContent) },
		"FAIL  board: .*400":                 func(_ *testing.T, s *discordtest.Server, _ *Config) { s.Fail("chess", "", "file") },
		"FAIL  channel":                      func(_ *testing.T, s *discordtest.Server, _ *Config) { s.Delete("chess") },
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			standIn, config := loopback(t)
			dir := filepath.Dir(config.Database)
			prepare(t, standIn, &config)
			report, fit := examine(t, config, uint64(standIn.Place("chess").Channel))
			if !regexp.MustCompile("(?m)^"+want).MatchString(report) || fit == strings.HasPrefix(want, "FAIL") {
				t.Errorf("fit is %v after\n%s", fit, report)
			}
			if left, err := os.ReadDir(dir); len(left) > 0 || err != nil {
				t.Errorf("it left %v (%v)", left, err)
			}
			var standing []string
			for _, p := range standIn.Posts() {
				if p.Kind == "deletion" {
					standing = slices.DeleteFunc(standing, func(id string) bool { return id == p.ID })
				} else {
					standing = append(standing, p.ID)
				}
			}
			if len(standing) > 0 {
				t.Errorf("it left the messages %v", standing)
			}
		})
	}
}

func examine(t *testing.T, config Config, channel uint64) (report string, fit bool) {
	var out strings.Builder
	fit = Doctor(t.Context(), func() (Config, error) { return config, nil }, channel, &out)
	return out.String(), fit
}

func TestDoctorBesideTheBot(t *testing.T) {
	t.Parallel()
	standIn, config := loopback(t)
	standIn.SetGuild(false, true)
	_, stop := launch(t, config)
	defer stop()
	report, fit := examine(t, config, 0)
	if !fit || !strings.Contains(report, "is in use") || !strings.Contains(report, "invite it with https://") || len(standIn.Posts()) > 0 {
		t.Errorf("fit is %v after\n%s", fit, report)
	}
}
