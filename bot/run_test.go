package bot

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/chat/discordtest"
)

// loopback serves a stand-in for Discord on a real socket.
func loopback(t testing.TB) (*discordtest.Server, Config) {
	standIn := discordtest.New()
	server := httptest.NewServer(standIn)
	t.Cleanup(server.Close)
	return standIn, testConfig(filepath.Join(t.TempDir(), "chessbot.db"), server.URL)
}

func eventually(t testing.TB, what string, ok func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !ok(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for " + what)
		}
	}
}

// launch runs the bot until it is connected.
func launch(t testing.TB, config Config) (log *lockedBuffer, stop func()) {
	log = new(lockedBuffer)
	ctx, cancel := context.WithCancel(t.Context())
	result := make(chan error)
	go func() { result <- Run(ctx, config, log) }()
	eventually(t, "a connection", func() bool { return strings.Contains(log.String(), "connected to Discord") })
	return log, func() {
		cancel()
		if err := <-result; err != nil || !strings.Contains(log.String(), "client_id=") ||
			!strings.Contains(log.String(), filepath.Base(config.Database)) {
			t.Errorf("Run returned %v, and logged:\n%s", err, log)
		}
	}
}

func await(t *testing.T, standIn *discordtest.Server, want string) discordtest.Post {
	t.Helper()
	var posts []discordtest.Post
	eventually(t, want, func() bool { posts = standIn.Posts(); return len(posts) > 0 })
	if len(posts) != 1 || !strings.Contains(posts[0].Text, want) {
		t.Fatalf("got %+v, want one post with %q", posts, want)
	}
	return posts[0]
}

// TestEndToEnd goes through Run, discordgo and real sockets. Its last reply is the README's.
func TestEndToEnd(t *testing.T) {
	t.Parallel()
	standIn, config := loopback(t)
	_, stop := launch(t, config)
	standIn.Say("alice", "chess", "!start standard @bob")
	challenge := await(t, standIn, "@alice challenges @bob")
	standIn.Interact(discordtest.ButtonPress, "bob", "chess", challenge.Buttons[0].ID)
	await(t, standIn, "@bob takes Black")
	for ply, move := range strings.Fields("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Na5") {
		standIn.Say([]string{"alice", "bob"}[ply%2], "chess", "!move "+move)
		await(t, standIn, move)
	}
	stop()
	standIn.Disconnect()
	standIn.Say("alice", "chess", "!move c4 b5")
	_, stop = launch(t, config)
	defer stop()
	last := await(t, standIn, "after 6. Bb5+")

	if _, err := png.Decode(bytes.NewReader(last.Data)); err != nil {
		t.Errorf("the picture: %v", err)
	}
	if *update {
		if err := os.WriteFile("../docs/reply.png", last.Data, 0o644); err != nil {
			t.Error(err)
		}
	}
	readme, err := os.ReadFile("../README.md")
	for line := range strings.Lines(last.Text) {
		if line = strings.TrimSpace(line); err != nil || !bytes.Contains(readme, []byte(line)) {
			t.Errorf("the README's reply lacks %q (%v)", line, err)
		}
	}
}

func TestABadTokenStopsTheBot(t *testing.T) {
	_, config := loopback(t)
	config.Token = "not-the-one"
	if err := Run(t.Context(), config, io.Discard); !errors.Is(err, discord.ErrBadToken) {
		t.Errorf("got %v", err)
	}
}

func TestWithoutMessageContentTheHelpSaysSo(t *testing.T) {
	t.Parallel()
	standIn, config := loopback(t)
	standIn.Greet(discordtest.RefuseContent)
	log, stop := launch(t, config)
	defer stop()
	standIn.Say("alice", "chess", "@chessbot help")
	help := await(t, standIn, "Message Content is off")
	if !strings.Contains(help.Text, "`@chessbot move b2 b3`") || !strings.Contains(log.String(), "Message Content is off") {
		t.Errorf("got the help\n%s\nand the log\n%s", help.Text, log)
	}
}

// Members and servers rely on these names, so a later release may only add to them.
func TestSlashCommandsAreKept(t *testing.T) {
	have := map[string]bool{}
	for _, c := range slashCommands(commandTable()) {
		have[strings.ReplaceAll(c.Name, " ", "_")] = true
		for _, o := range c.Options {
			have[c.Name+":"+o.Name] = true
		}
	}
	for name := range strings.FieldsSeq(`
		start start:opponent start:rules start:colour start:clock start:rated start:thread start:solo start:computer start:fen
		move move:move status end end:result join decline moves moves:square undo draw resign rematch
		board board:flip games games:all games:page fen pgn pgn:game review review:game gif gif:game
		rating rating:member leaderboard leaderboard:rules history history:member history:page
		me me:name me:value settings settings:name settings:value forget forget:confirm help help:command
		bar:page block:page event:page fen:game leaderboard:page resume accept if if:moves log log:game pause pause:length hint
		end:game end:all end:member history:all history:opponent block block:member unblock unblock:member
		bar bar:member bar:length unbar unbar:member result result:game result:result
		event event:standings event:new event:join event:leave event:start event:table event:export event:list event:remove event:stop
		event:bye event:add event:hold event:resume event:season
		puzzle puzzle:kind solve solve:move start:crowd start:votes
		study study:game study:file log:file pgn:file review:file gif:file board:fen Study_this_game stats stats:member start:odds start:blindfold`) {
		if !have[name] {
			t.Errorf("%s is gone", name)
		}
		delete(have, name)
	}
	if len(have) > 0 {
		t.Errorf("add these to the list: %v", have)
	}
}

// What a member types reaches the bot as typed, though it looks like the name of an event.
func TestOnlyTheNamesOfEventsAreDisguised(t *testing.T) {
	t.Parallel()
	standIn, config := loopback(t)
	_, stop := launch(t, config)
	defer stop()
	standIn.Say("alice", "chess", `!start "t":"MESSAGE_CREATE"`)
	await(t, standIn, "MESSAGE")
}
