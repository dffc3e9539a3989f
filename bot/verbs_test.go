package bot

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing/synctest"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/chat/discordtest"
	"chessbot/bot/internal/core/club"
)

// A step is one line of a transcript. What the bot sends in consequence is its stdout.
type step struct {
	*world
	*testscript.TestScript
	args []string
}

var verbs = map[string]func(step){
	// What members do.
	"in":     func(s step) { s.channel = s.args[0] },           // CHANNEL
	"say":    func(s step) { s.say(s.args[0], s.args[1:]...) }, // MEMBER TEXT...
	"edited": func(s step) { s.discord.Say(s.args[0], s.channel, strings.Join(s.args[1:], " "), discordtest.Edited) },
	"notice": func(s step) { s.discord.Say(s.args[0], s.channel, s.args[1], discordtest.ThreadNotice) }, // MEMBER NAME: of a new thread
	// MEMBER MEMBER MOVE...: they take turns, and only the last reply shows
	"play": step.play,
	// OPTION...: alice has White and bob Black
	"pair": step.pair,
	// COUNT VERB ARG...: in which % is the number of the round
	"times": step.times,
	"slash": func(s step) { s.interact(discordtest.SlashCommand, s.args[1], s.args[2:]...) },  // MEMBER NAME OPTION=VALUE...
	"type":  func(s step) { s.interact(discordtest.Autocomplete, "move", "move="+s.args[1]) }, // MEMBER TEXT
	// MEMBER LABEL [N]: the channel's Nth latest such button
	"press": step.press,
	// MEMBER VALUE [N]: from the menus of the Nth latest message with any
	"pick": step.pick,
	// MEMBER N TEXT...: to the bot's Nth latest message
	"reply":  step.reply,
	"upload": step.upload,                                                         // MEMBER FILE TEXT...
	"paste":  func(s step) { s.say(s.args[0], s.args[1], s.ReadFile(s.args[2])) }, // MEMBER COMMAND FILE
	// MEMBER COMMAND TEXT: on a message
	"use":     func(s step) { s.discord.UseOn(s.args[0], s.channel, s.args[1], s.args[2]) },
	"lichess": func(s step) { s.discord.Host("/game/export/"+s.args[0], []byte(s.ReadFile(s.args[1]))) }, // ID FILE
	"chatter": step.chatter,                                                                              // COUNT
	// MEMBER MEMBER RESULT OPTION...: a whole short game
	"duel": step.duel,

	// What Discord does.
	"redeliver":   func(s step) { s.events[len(s.events)-s.number(0)]() },      // N: the Nth latest command
	"event":       func(s step) { s.discord.Send(s.args[0], s.args[1]) },       // NAME JSON
	"fail":        func(s step) { s.discord.Fail(s.channel, s.args...) },       // FAULT...
	"slow":        func(s step) { s.discord.SlowDown(150 * time.Millisecond) }, // with each channel's budget
	"cap-threads": func(s step) { s.discord.CapThreads(s.args[0] == "on") },
	"hold":        func(s step) { s.release = s.discord.Hold(s.channel) },
	"release":     func(s step) { s.release() },
	"deny":        func(s step) { s.discord.Overwrite(s.channel, s.args[0], 0, s.permissions()) }, // MEMBER PERMISSION...
	"allow":       func(s step) { s.discord.Overwrite(s.channel, s.args[0], s.permissions(), 0) }, // likewise
	"create":      func(s step) { s.discord.Create(s.args...) },                                   // CHANNEL...
	"thread":      func(s step) { s.discord.CreateThread(s.args[0], s.channel, len(s.args) > 1) }, // NAME [private]
	"lock":        func(s step) { s.discord.LockThread(s.args[0], true) },
	"unlock":      func(s step) { s.discord.LockThread(s.args[0], false) },
	"delete":      func(s step) { s.discord.Delete(s.args[0]) },
	"guild":       func(s step) { s.discord.SetGuild(s.args[0] == "outage", s.args[0] == "kicks") }, // outage|kicks|returns
	"drop":        func(s step) { s.discord.Disconnect(); s.bot.gateway.Events.Handler.Disconnected(0) },
	"resume":      func(s step) { s.discord.Resume(s.sink) },
	"identify":    func(s step) { s.discord.Connect(s.sink) },

	// What happens to the process.
	"elapse":  step.elapse, // DURATION
	"halt":    func(s step) { s.Check(s.stop()) },
	"exited":  func(s step) { s.print(fmt.Sprint(<-s.stopped)); s.bot = nil }, // by itself, with this error
	"crash":   func(s step) { s.Check(s.crash()) },
	"start":   func(s step) { s.Check(s.start(s.args...)) }, // SETTING...
	"restart": func(s step) { s.Check(s.stop()); s.Check(s.start(s.args...)) },
	"panic":   step.breakDice, // whatever next needs a random number
	"ponder":  step.ponder,    // the computer's next search lasts until "release"
	"backup": func(s step) {
		s.Check(s.bot.store.Flush())
		s.Check(s.bot.store.Backup(s.bot.running, s.MkAbs(s.args[0])))
	},
	"prune": step.prune,
	// MEMBER: chessbot forget
	"evict": func(s step) { s.Check(Forget(context.Background(), s.config, s.discord.User(s.args[0]), s.Stdout())) },
	// MEMBER: prints the files that hold their name or id
	"traces":    step.traces,
	"try-start": func(s step) { s.print(fmt.Sprint(s.start(s.args...))) },

	// What else a transcript can look at.
	"log":      func(s step) { s.print(s.log.String()) },
	"requests": func(s step) { s.print(strings.Join(s.discord.Requests(), "\n")) },
	"file":     func(s step) { s.print(string(s.posts[len(s.posts)-1].Data)) },
	"alt":      func(s step) { s.print(s.posts[len(s.posts)-1].Alt) },
	"threads":  func(s step) { s.print(strings.Join(s.discord.OpenThreads(), "\n")) }, // those that are not archived
	"menus":    step.menus,
	"game":     step.game, // CHANNEL: sets $GAME to the id of the one that runs there
	"get":      step.get,  // PATH
	"list":     step.list, // FOLDER
}

func commands() map[string]func(*testscript.TestScript, bool, []string) {
	all := map[string]func(*testscript.TestScript, bool, []string){}
	for name, verb := range verbs {
		all[name] = func(ts *testscript.TestScript, _ bool, args []string) {
			w, _ := ts.Value(worldKey{}).(*world)
			synctest.Wait()
			verb(step{w, ts, args})
			w.settle(ts)
		}
	}
	return all
}

func (s step) print(text string) { _, _ = fmt.Fprint(s.Stdout(), text) }

func (s step) number(arg int) int {
	if arg >= len(s.args) {
		return 1
	}
	n, err := strconv.Atoi(s.args[arg])
	s.Check(err)
	return n
}

func (s step) say(member string, words ...string) {
	s.events = append(s.events, s.discord.Say(member, s.channel, strings.Join(words, " ")))
}

// must says something that is not to be refused, and hides the reply.
func (s step) must(member string, words ...string) {
	s.say(member, words...)
	synctest.Wait()
	if posts := s.discord.Posts(); len(posts) == 0 || strings.HasPrefix(posts[0].Text, "⚠") {
		s.Fatalf("%s said %q, and got %+v", member, words, posts)
	}
}

func (s step) play() {
	moves := s.args[2:]
	for i, move := range moves[:len(moves)-1] {
		s.must(s.args[i%2], "!move", move)
	}
	s.say(s.args[(len(moves)-1)%2], "!move", moves[len(moves)-1])
}

func (s step) pair() {
	s.must("alice", append([]string{"!start @bob"}, s.args...)...)
	s.say("bob", "!join")
}

func (s step) duel() {
	white, black := s.args[0], s.args[1]
	s.must(white, append([]string{"!start @" + black}, s.args[3:]...)...)
	s.must(white, "!move e4")
	s.must(black, "!move e5")
	if s.args[2] == "draw" {
		s.must(white, "!draw")
		s.say(black, "!draw")
	} else {
		s.say(black, "!resign")
	}
}

func (s step) times() {
	repeatable := map[string]func(step){
		"say": func(s step) { s.say(s.args[0], s.args[1:]...) }, "duel": step.duel,
		"redeliver": func(s step) { s.events[len(s.events)-s.number(0)]() },
		"thread-game": func(s step) { // MEMBER: they start a game in a thread, which is then aborted
			s.must(s.args[0], "!start solo thread")
			s.must(discordtest.Moderator, "!end all @"+s.args[0])
		},
		"slash": func(s step) { s.interact(discordtest.SlashCommand, s.args[1], s.args[2:]...) },
		"sayin": func(s step) { s.discord.Say(s.args[1], s.args[0], strings.Join(s.args[2:], " ")) },
	}
	for round := range s.number(0) {
		inner := step{s.world, s.TestScript, nil}
		for _, arg := range s.args[2:] {
			inner.args = append(inner.args, strings.ReplaceAll(arg, "%", strconv.Itoa(round+1)))
		}
		repeatable[s.args[1]](inner)
		synctest.Wait()
	}
}

func (s step) interact(kind int, name string, options ...string) {
	s.events = append(s.events, s.discord.Interact(kind, s.args[0], s.channel, name, options...))
}

// press takes a label that no button has for an id.
func (s step) press() {
	id, wanted := s.args[1], s.number(2)
	for _, p := range slices.Backward(s.posts) {
		for _, button := range p.Buttons {
			if button.Label == s.args[1] && p.Channel == s.channel {
				if wanted--; wanted == 0 {
					id = button.ID
				}
			}
		}
	}
	s.interact(discordtest.ButtonPress, id)
}

// latest returns the nth latest of the posts that match.
func (s step) latest(n int, matches func(discordtest.Post) bool) discordtest.Post {
	for _, p := range slices.Backward(s.posts) {
		if matches(p) {
			n--
		}
		if n == 0 {
			return p
		}
	}
	s.Fatalf("the bot has sent no such message")
	return discordtest.Post{}
}

func hasMenus(p discordtest.Post) bool { return len(p.Menus) > 0 }

func (s step) pick() {
	s.interact(discordtest.ButtonPress, s.latest(s.number(2), hasMenus).Menus[0].ID, s.args[1])
}

func (s step) reply() {
	to := s.latest(s.number(1), func(p discordtest.Post) bool { return p.Text != "" })
	s.discord.Say(s.args[0], s.channel, strings.Join(s.args[2:], " "), s.discord.ReplyTo(to))
}

// menus prints those of the last message.
func (s step) menus() {
	for _, menu := range s.posts[len(s.posts)-1].Menus {
		s.print(fmt.Sprintf("%s (%d)\n", menu.Placeholder, len(menu.Options)))
		for _, o := range menu.Options {
			s.print(o.Label + ": " + o.Description + "\n")
		}
	}
}

// game is for games that open together: their queues take ids in any order.
func (s step) game() {
	s.Check(s.bot.club.View(club.Moment{Place: s.discord.Place(s.args[0])}, func(tx *club.Tx) error {
		m, err := tx.Running()
		if err == nil {
			s.Setenv("GAME", fmt.Sprint(m.ID))
		}
		return err
	}))
}

func (s step) permissions() uint64 {
	var bits discord.Permissions
	for _, name := range s.args[1:] {
		bits |= map[string]discord.Permissions{
			"view": discord.View, "send": discord.Send, "attach": discord.Attach, "history": discord.ReadHistory,
			"threads": discord.CreateThreads, "send-in-threads": discord.SendInThreads, "manage": discord.ManageMessages,
		}[name]
	}
	return uint64(bits)
}

func (s step) breakDice() {
	dice, thrown := s.bot.club.Random, new(atomic.Bool)
	s.bot.club.Random = func() uint64 {
		if thrown.CompareAndSwap(false, true) {
			panic("no dice")
		}
		return dice()
	}
}

func (s step) ponder() {
	gate, dice := make(chan struct{}), s.bot.club.Random
	s.bot.club.Random = func() uint64 { <-gate; return dice() }
	s.release = func() { close(gate) }
}

func (s step) elapse() {
	d, err := time.ParseDuration(s.args[0])
	s.Check(err)
	time.Sleep(d)
}

func (s step) prune() {
	servers, err := Prune(s.config, len(s.args) > 0)
	s.Check(err)
	s.print(fmt.Sprint(len(servers), " servers"))
}

func (s step) get() {
	w := httptest.NewRecorder()
	s.bot.routes().ServeHTTP(w, httptest.NewRequest(http.MethodGet, s.args[0], nil))
	s.print(fmt.Sprintf("%d\n%s", w.Code, w.Body))
}

func (s step) list() {
	entries, err := os.ReadDir(s.MkAbs(s.args[0]))
	s.Check(err)
	for _, entry := range entries {
		s.print(entry.Name() + "\n")
	}
}

func (s step) traces() {
	id := uint64(s.discord.User(s.args[0]))
	s.Check(filepath.WalkDir(s.MkAbs("."), func(path string, entry fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path) // A folder has none.
		if bytes.Contains(data, []byte(s.args[0])) {
			s.print("name in " + entry.Name() + "\n")
		}
		if bytes.Contains(data, strconv.AppendUint(nil, id, 10)) || bytes.Contains(data, binary.BigEndian.AppendUint64(nil, id)) {
			s.print("id in " + entry.Name() + "\n")
		}
		return nil
	}))
}

func (s step) chatter() {
	for range s.number(0) {
		s.discord.Say("carol", s.channel, "nice weather")
	}
}

func (s step) upload() {
	s.discord.Say(s.args[0], s.channel, strings.Join(s.args[2:], " "), s.discord.Attach(s.args[1], []byte(s.ReadFile(s.args[1]))))
}
