package bot

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/rogpeppe/go-internal/testscript"

	"chessbot/bot/internal/chat/discordtest"
	"chessbot/bot/internal/lang/text"
)

var update = flag.Bool("update", false, "rewrite the expected output of transcripts, and the README's picture")

// TestTranscripts runs the conversations in testdata against the whole bot, on a
// real database file and fake time. Only the websocket is left out. verbs_test.go
// lists what a transcript can do.
func TestTranscripts(t *testing.T) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.RunT(bubbles{t}, testscript.Params{
		Files: transcripts(), Cmds: commands(), UpdateScripts: *update,
		// [keep:FILE] holds unless the project's FILE is missing and may be written.
		Condition: func(name string) (bool, error) {
			_, err := os.Stat(filepath.Join(root, strings.TrimPrefix(name, "keep:")))
			return err == nil || !*update, nil
		},
		Setup: func(env *testscript.Env) error {
			w := newWorld(filepath.Join(env.WorkDir, "chessbot.db"))
			env.Setenv("ROOT", root)
			env.Values[worldKey{}] = w
			env.Defer(func() {
				if err := w.finish(); err != nil {
					env.T().Fatal(err)
				}
			})
			return w.start()
		},
	})
}

// testscript's own "stop" ends a script as passed, and is easily typed for "halt".
func TestNoTranscriptStopsEarly(t *testing.T) {
	for _, path := range transcripts() {
		if script, err := os.ReadFile(path); err != nil || bytes.Contains(script, []byte("\nstop")) {
			t.Errorf("%s uses stop (%v)", path, err)
		}
	}
}

// bubbles runs each transcript on fake time of its own. A test cannot turn parallel on fake time, so Run does that first.
type bubbles struct{ *testing.T }

func (bubbles) Parallel()     {}
func (bubbles) Verbose() bool { return false }
func (b bubbles) Run(name string, run func(testscript.T)) {
	b.T.Run(name, func(t *testing.T) {
		t.Parallel()
		synctest.Test(t, func(t *testing.T) { run(bubbles{t}) })
	})
}

type worldKey struct{}

// A world is a bot and its Discord.
type world struct {
	discord *discordtest.Server
	config  Config
	tick    time.Duration
	log     lockedBuffer

	bot     *bot // nil while stopped
	stopped chan error

	channel string
	events  []func() // each delivers an earlier command again
	release func()
	posts   []discordtest.Post
}

type lockedBuffer struct {
	sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.buffer.String()
}

func testConfig(database, apiURL string) Config {
	config := defaultConfig()
	config.Token, config.Database, config.APIURL = discordtest.Token, database, apiURL
	config.LichessURL = apiURL
	config.RequestsPerSecond, config.Engine = 0, "no-such-engine"
	config.BackupDir = "none" // Some transcripts let years pass.
	return config
}

func newWorld(database string) *world {
	return &world{discord: discordtest.New(), config: testConfig(database, "http://127.0.0.1"), tick: time.Second, channel: "chess"}
}

// start launches the bot with some settings changed, each a line of TOML. "tick"
// spaces the timers, so that days can pass quickly.
func (w *world) start(settings ...string) (err error) {
	for _, setting := range settings {
		if tick, ok := strings.CutPrefix(setting, "tick="); ok {
			w.tick, err = time.ParseDuration(tick)
		} else {
			err = toml.Unmarshal([]byte(setting), &w.config)
		}
		if err != nil {
			return err
		}
	}
	b, err := open(context.Background(), w.config, &w.log, w.discord)
	if err != nil {
		return err
	}
	var mu sync.Mutex
	dice := rand.NewPCG(1, 2)
	b.club.Random = func() uint64 {
		mu.Lock()
		defer mu.Unlock()
		return dice.Uint64()
	}
	b.tick, w.bot, w.stopped = w.tick, b, make(chan error, 1)
	connected := make(chan struct{})
	go func() {
		w.stopped <- b.run(func(int) error {
			if b.shards.ids[0] == 0 { // the guild is on shard 0 of 2
				w.discord.Connect(w.sink)
			}
			close(connected)
			<-b.running.Done()
			w.discord.Disconnect()
			return nil
		})
	}()
	select {
	case <-connected:
		return nil
	case err := <-w.stopped:
		w.bot = nil
		return err
	}
}

func (w *world) sink(event string, data []byte) { w.bot.gateway.Events.Dispatch(0, event, data) }

func (w *world) stop() error {
	if w.bot == nil {
		return nil
	}
	w.bot.stop(nil)
	err := <-w.stopped
	w.bot = nil
	return err
}

// crash leaves the database as it is on disk at this moment, as kill -9 would.
func (w *world) crash() error {
	onDisk, err := os.ReadFile(w.config.Database)
	if err != nil {
		return err
	}
	w.bot.stopFinishing()
	if err := w.stop(); err != nil {
		return err
	}
	return os.WriteFile(w.config.Database, onDisk, 0o600)
}

// finish checks what must hold after every transcript.
func (w *world) finish() error {
	if err := w.stop(); err != nil {
		return err
	}
	if log := w.log.String(); strings.Contains(log, discordtest.Token) || strings.Contains(log, "secret") {
		return fmt.Errorf("a token is in the log:\n%s", log)
	}
	_, err := Check(w.config.Database)
	return err
}

// settle waits until the bot has nothing left to do, and prints what it has sent.
func (w *world) settle(ts *testscript.TestScript) {
	synctest.Wait()
	var out strings.Builder
	for _, p := range w.discord.Posts() {
		w.posts = append(w.posts, p)
		if strings.Contains(p.Text+p.Alt, text.Broken) || utf8.RuneCountInString(p.Text) > 2000 {
			ts.Fatalf("Discord would refuse this, or a member could not read it:\n%s\n%s", p.Text, p.Alt)
		}
		fmt.Fprintf(&out, "[%s]\n%s\n", header(p), p.Text)
	}
	_, _ = fmt.Fprint(ts.Stdout(), out.String())
}

// header describes a post: "reply #chess ping:bob board.png (Accept) (Decline)".
func header(p discordtest.Post) string {
	words := []string{p.Kind, "#" + p.Channel}
	if p.Private {
		words = append(words, "private")
	}
	for _, name := range p.Pings {
		words = append(words, "ping:"+name)
	}
	words = append(words, p.Files...)
	for _, button := range p.Buttons {
		words = append(words, "("+button.Label+")")
	}
	return strings.Join(words, " ")
}

// transcripts returns the paths of the core's transcripts, and of each feature's.
func transcripts() []string {
	core, _ := filepath.Glob("testdata/*.txtar")
	ofFeatures, _ := filepath.Glob("internal/feature/*/testdata/*.txtar")
	return append(core, ofFeatures...)
}
