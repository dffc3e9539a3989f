package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/chat/outbox"
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/feature"
	"chessbot/bot/internal/schedule/queue"
	"chessbot/bot/internal/schedule/uptime"
	"chessbot/bot/internal/web"
	"chessbot/storage"
)

// ErrNoToken is what Run returns if the Config has no token.
var ErrNoToken = errors.New("no Discord token is set")

// Run serves Discord until the context ends, which is no error, or until a fault
// that will not pass. It writes its log to logs.
func Run(ctx context.Context, config Config, logs io.Writer) error {
	if config.Token == "" {
		return ErrNoToken
	}
	if err := config.validate(); err != nil {
		return err
	}
	b, err := open(ctx, config, logs, nil)
	if err != nil {
		return err
	}
	return b.run(func(concurrency int) error {
		return b.gateway.Run(b.running, b.shards.ids, b.shards.count, concurrency)
	})
}

// Check verifies a database or backup that no bot has open, as [storage.Check]
// does, and the bot's own records in it. It returns the number of games.
func Check(path string) (games int, err error) {
	return storage.CheckWith(path, func(tx *storage.Tx) error {
		club.Check(tx, feature.Tables(features))
		return nil
	})
}

// A bot is the core on Discord.
type bot struct {
	*core
	config   Config
	shards   shards
	uptime   *uptime.Clock
	catchUps *queue.CatchUpRunner
	lastSeen queue.LastSeen
	loader   *loader
	metrics  *metrics

	client  *discord.Client
	cache   *discord.Cache
	gateway *discord.Gateway
	outbox  *outbox.Outbox

	// tick is how often timers are looked at.
	tick       time.Duration
	introduced sync.Once

	// starting guards additions to background.
	starting   sync.Mutex
	background sync.WaitGroup
}

// open sets the bot up without touching the network. A nil transport is the real one.
func open(ctx context.Context, config Config, logs io.Writer, transport http.RoundTripper) (*bot, error) {
	log := slog.New(slog.NewTextHandler(logs, &slog.HandlerOptions{Level: config.LogLevel}))
	path, err := filepath.Abs(config.Database)
	if err != nil {
		return nil, err
	}
	if err := checkNotLost(config); err != nil {
		return nil, err
	}
	store, err := storage.Open(path)
	if err != nil {
		return nil, err
	}
	log.Info("opened the database", "path", path)

	b := &bot{config: config, uptime: uptime.New(store), cache: new(discord.Cache), tick: 250 * time.Millisecond}
	b.core = newCore(ctx, config, "", store, b.uptime, log)
	// Catching up gets half of the requests, so that live games keep the rest.
	b.catchUps = queue.NewCatchUpRunner(b.queues, discord.Limiter(float64(config.RequestsPerSecond)/2))
	b.metrics = newMetrics(b)
	b.worker.Web = web.NewClient(config.APIURL, config.LichessURL, transport)
	b.client = discord.NewClient(discord.Options{
		URL: config.APIURL, Token: config.Token, RequestsPerSecond: config.RequestsPerSecond, Transport: transport, Log: log,
		OnResponse: b.metrics.countResponse, OnBadToken: func() { b.stop(discord.ErrBadToken) },
	})
	b.gateway = &discord.Gateway{Client: b.client, Events: &discord.Events{Cache: b.cache, Handler: handler{b}, Log: log}, Log: log}
	b.outbox = &outbox.Outbox{Client: b.client, Cache: b.cache, ContentOff: b.gateway.ContentOff, Log: log}
	b.outbox.OnAnswered = func(took time.Duration) { b.metrics.latency.Observe(took.Seconds()) }
	b.outbox.OnDropped = b.metrics.dropped.Inc
	b.worker.Outbox, b.club.Channels = b.outbox, b.outbox
	return b, nil
}

// run serves until connect returns or the bot is stopped, and then shuts down.
func (b *bot) run(connect func(identifyConcurrency int) error) error {
	result := make(chan error, 1)
	go func() { result <- b.start(connect) }()
	var err error
	select {
	case err = <-result:
	case <-b.store.Damaged():
		_ = b.shutDown() // Shutting down meets the same error.
		return b.store.Err()
	}
	if b.running.Err() != nil {
		err = context.Cause(b.running)
		if !errors.Is(err, discord.ErrBadToken) && !errors.Is(err, errLoading) {
			err = nil
		}
	}
	if err := b.shutDown(); err != nil {
		b.log.Error("cannot write to the database while stopping", "error", err)
	}
	b.log.Info("stopped")
	return err
}

func (b *bot) start(connect func(int) error) error {
	if err := errors.Join(b.startHTTP(), b.startBackups(), b.loadPuzzles(b.config.Puzzles)); err != nil {
		return err
	}
	b.log.Info("connecting to Discord")
	advice, err := b.gateway.Advice(b.running)
	if err != nil {
		return fmt.Errorf("connecting to api_url: %w", err)
	}
	b.shards = newShards(b.config, advice.Shards)
	if err := b.load(); err != nil {
		return err
	}
	b.every(b.tick, b.tickTimers)
	b.every(max(b.tick, time.Second), b.flushStore())
	b.every(max(b.tick, time.Minute), b.storeLastSeen)
	b.inBackground(func() { b.catchUps.Run(b.running) })
	return connect(advice.Limit.Concurrency)
}

// load begins to read what the last run left of this process's servers.
func (b *bot) load() error {
	var servers []storage.ServerID
	err := b.store.View(func(tx *storage.Tx) error {
		servers = slices.DeleteFunc(tx.Servers(), func(s storage.ServerID) bool { return !b.shards.own(s) || s == consolePlace.Server })
		b.uptime.Load(tx, b.shards.count, servers, b.tick)
		return nil
	})
	if err != nil {
		return err
	}
	b.loader = newLoader(servers, func(some []storage.ServerID) {
		if err := b.club.Load(some); err != nil {
			b.stop(fmt.Errorf("%w: %w", errLoading, err))
		}
	})
	b.background.Go(func() { b.loader.run(b.running) }) // It must run even if the bot is stopping, to release all who wait.
	return nil
}

var errLoading = errors.New("cannot take up the stored games")

func (b *bot) shutDown() error {
	b.stop(nil)
	b.uptime.Disconnect()
	return b.close(func() {
		b.starting.Lock() // Work that was being started has been added by now.
		background := &b.background
		b.starting.Unlock()
		background.Wait()
		b.storeLastSeen()
	})
}

// inBackground starts work that shutting down waits for. Once that has begun, none is started.
func (b *bot) inBackground(run func()) {
	b.starting.Lock()
	defer b.starting.Unlock()
	if b.running.Err() == nil {
		b.background.Go(func() { b.guard(run) })
	}
}
