package bot

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"chessbot/bot/internal/chat/discordtest"
	"chessbot/bot/internal/chat/outbox"
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/storage"
)

// A renderer is an outbox that finishes each reply as Discord's does, and sends none.
type renderer struct {
	terminal
	access view.Access
	last   string
}

func (r *renderer) Access(context.Context, storage.Place, club.Origin) (view.Access, error) {
	return r.access, nil
}

// BenchmarkMove takes a move from its request, through a synced commit, to the finished reply.
func BenchmarkMove(b *testing.B) {
	for _, picture := range []bool{false, true} {
		b.Run(fmt.Sprint("picture=", picture), func(b *testing.B) {
			bot, err := open(b.Context(), testConfig(filepath.Join(b.TempDir(), "bench.db"), "http://127.0.0.1"), io.Discard, nil)
			if err != nil {
				b.Fatal(err)
			}
			defer func() { _ = bot.shutDown() }()
			sink := &renderer{access: view.Access{CannotAttach: !picture}}
			bot.worker.Outbox = sink
			req := command.Request{Moment: club.Moment{Place: storage.Place{Server: 1, Channel: 1}},
				Member: command.Member{Player: match.Player{ID: 1}}}
			do := func(text string) {
				req.ID, req.Text, sink.last = req.ID+1, text, ""
				bot.serve(req, func(*command.Request) {})
				if !strings.Contains(sink.last, "```") {
					b.Fatal(sink.last)
				}
			}
			for ply := 0; b.Loop(); ply++ {
				if ply%2000 == 0 {
					do("start solo")
				}
				do([]string{"move g1 f3", "move g8 f6", "move f3 g1", "move f6 g8"}[ply%4])
			}
		})
	}
}

// BenchmarkLoad plays through Run and real sockets, with one move in flight in each channel. The
// stand-in shares the process, so its work is in the figures.
func BenchmarkLoad(b *testing.B) {
	for _, channels := range []int{1, 1000} {
		for _, style := range []string{"off", "on"} {
			b.Run(fmt.Sprintf("channels=%d/picture=%s", channels, style), func(b *testing.B) { benchmarkLoad(b, channels, style) })
		}
	}
}

func benchmarkLoad(b *testing.B, channels int, style string) {
	standIn, config := loopback(b)
	replies := map[string]chan string{}
	for i := range channels {
		replies[fmt.Sprint("table", i)] = make(chan string, 1)
	}
	standIn.Create(slices.Collect(maps.Keys(replies))...)
	standIn.Watch(func(p discordtest.Post) { replies[p.Channel] <- p.Text })
	_, stop := launch(b, config)
	defer stop()
	do := func(table, text string) {
		standIn.Say("at"+table, table, text)
		if reply := <-replies[table]; strings.HasPrefix(reply, "⚠") {
			b.Errorf("%s: %s", text, reply)
		}
	}
	everywhere := func(play func(table string)) {
		var players sync.WaitGroup
		for table := range replies {
			players.Go(func() { play(table) })
		}
		players.Wait()
	}
	standIn.Say(discordtest.Owner, "table0", "!settings picture "+style)
	<-replies["table0"]
	everywhere(func(table string) {
		do(table, "!me menus "+style)
		do(table, "!start solo")
	})

	b.ResetTimer()
	var moves atomic.Int64
	everywhere(func(table string) {
		for ply := 1; moves.Add(1) <= int64(b.N); ply++ {
			do(table, shuffle[(ply-1)%len(shuffle)])
			if ply%1000 == 0 {
				do(table, "!end")
				do(table, "!start solo")
			}
		}
	})
	b.StopTimer()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "moves/s")
}

var shuffle = []string{"!move g1 f3", "!move g8 f6", "!move f3 g1", "!move f6 g8"}

// BenchmarkRoundOpening reports the slowest move in one channel while another opens 128 games.
func BenchmarkRoundOpening(b *testing.B) {
	const entrants = 256
	var slowest time.Duration
	for b.Loop() {
		standIn, config := loopback(b)
		answers, opened := make(chan string, 1), new(atomic.Int64)
		standIn.Watch(func(p discordtest.Post) {
			if p.Kind == "reply" {
				answers <- p.Text
			} else if strings.HasPrefix(p.Channel, "thread") {
				opened.Add(1)
			}
		})
		_, stop := launch(b, config)
		do := func(member, channel, text string) time.Duration {
			began := time.Now()
			standIn.Say(member, channel, text)
			<-answers
			return time.Since(began)
		}
		do("alice", "table", "!start solo")
		do("mona", "chess", "!event new swiss 5 5+3")
		for i := range entrants {
			do(fmt.Sprint("player", i), "chess", "!event join")
		}
		standIn.Interact(discordtest.SlashCommand, "mona", "chess", "event start")
		for ply := 0; opened.Load() < entrants/2; ply++ {
			slowest = max(slowest, do("alice", "table", shuffle[ply%len(shuffle)]))
			time.Sleep(5 * time.Millisecond)
		}
		stop()
	}
	b.ReportMetric(float64(slowest.Milliseconds()), "ms-slowest-move")
}

func (r *renderer) Post(l worker.Message) func(context.Context) (storage.MessageID, error) {
	r.last = outbox.Render(l.Reply).Content
	return func(context.Context) (storage.MessageID, error) { return 0, nil }
}
