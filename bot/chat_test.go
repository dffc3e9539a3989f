package bot

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
)

// Chat and other bots' commands get no answer, even from the player to move in a DM,
// where the bot listens most closely.
func TestChatIsNeverAnswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(filepath.Join(t.TempDir(), "chessbot.db"))
		if err := w.start(); err != nil {
			t.Fatal(err)
		}
		w.discord.Say("alice", "dm", "!start solo standard")
		synctest.Wait()
		w.discord.Posts()

		dice := rand.New(rand.NewPCG(1, 1))
		pick := func(choices string) string {
			words := strings.Fields(choices)
			return words[dice.IntN(len(words))]
		}
		const moves, remarks = "e4 Nf3 e2e4 O-O exd5 b3 a8=Q", "lol is best why maybe not then gg nice 좋아요 :) ok"
		for range 200 {
			for _, chat := range []string{
				pick(moves) + "?",
				pick(moves) + " " + pick(remarks),
				pick(remarks) + " " + pick(moves),
				pick(moves) + " or " + pick(moves),
				pick("bc ed ooo oo castle ab be a fed exd 1 42 1-0 2-1 b12 d20") + pick(". ! ,"),
				"!" + pick("play skip ban shop lol dc d20 2d6 roll queue np rank daily new") + " " + pick(remarks),
				"!" + pick("play skip ban shop lol dc d20 2d6 roll queue np rank daily new accept"),
			} {
				w.discord.Say("alice", "dm", chat)
				synctest.Wait()
				if posts := w.discord.Posts(); len(posts) > 0 {
					t.Errorf("%q is answered: %s", chat, posts[0].Text)
				}
			}
		}
		if err := w.finish(); err != nil {
			t.Error(err)
		}
	})
}
