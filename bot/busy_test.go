package bot

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"chessbot/bot/internal/chat/discordtest"
)

// TestAFullChannel gives the figures of a busy evening, which "go test -v" prints. It runs on fake time, behind a
// Discord that takes 150 ms over a request and five messages in five seconds, so they are the same on any machine.
func TestAFullChannel(t *testing.T) {
	for name, run := range map[string]func(*world) time.Duration{
		"a blitz board behind 80 puzzles": func(w *world) time.Duration {
			w.discord.Say("alice", "chess", "!start solo standard 3+0")
			time.Sleep(10 * time.Second)
			for i := range 80 {
				w.discord.Interact(discordtest.SlashCommand, fmt.Sprint("solver", i), "chess", "puzzle")
			}
			w.discord.Say("alice", "chess", "!move e4")
			return w.until("after 1. e4")
		},
		"the crowd's move after 300 menu votes": func(w *world) time.Duration {
			const window = 10 * time.Second
			w.discord.Say("alice", "chess", "!start crowd @bob standard votes 10s")
			w.discord.Say("bob", "chess", "!join")
			time.Sleep(window)
			menu := w.discord.Posts()[1].Menus[0].ID
			for i := range 300 {
				w.discord.Interact(discordtest.ButtonPress, fmt.Sprint("voter", i), "chess", menu, "e4")
			}
			return w.until("300/300") - window
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(filepath.Join(t.TempDir(), "chessbot.db"))
			if err := w.start(); err != nil {
				t.Fatal(err)
			}
			w.discord.SlowDown(150 * time.Millisecond)
			took := run(w)
			if t.Logf("%s: %v", name, took); took > 1500*time.Millisecond {
				t.Errorf("%s is late", name)
			}
			if err := w.finish(); err != nil {
				t.Error(err)
			}
		})
	}
}

// until returns how long it takes the bot to post a text, or a minute if it does not.
func (w *world) until(text string) time.Duration {
	began := time.Now()
	for ; time.Since(began) < time.Minute; time.Sleep(10 * time.Millisecond) {
		synctest.Wait()
		if slices.ContainsFunc(w.discord.Posts(), func(p discordtest.Post) bool { return strings.Contains(p.Text, text) }) {
			break
		}
	}
	return time.Since(began)
}
