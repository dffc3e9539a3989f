package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"chessbot/bot/internal/backup"
	"chessbot/bot/internal/command"
	"chessbot/bot/internal/discord"
	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/lane"
	"chessbot/bot/internal/uptime"
	"chessbot/storage"
)

// ErrNoToken is what Run returns if the Config has no token.
var ErrNoToken = errors.New("no Discord token is set")

// gracePeriod is how long begun commands may take after the order to stop. The process has five seconds.
const gracePeriod = 3500 * time.Millisecond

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

type bot struct {
	config   Config
	log      *slog.Logger
	store    *storage.Store
	commands *command.Service
	client   *discord.Client
	cache    *discord.Cache
	gateway  *discord.Gateway
	metrics  *metrics

	shards  shards
	uptime  *uptime.Clock
	games   *watchlist
	queues  *lane.Lanes
	sweeper *lane.Sweeper
	// unanswered holds the places that the last run left so, by server. It is not changed after load.
	unanswered map[storage.ServerID][]storage.Place
	pools      pools

	tick       time.Duration // how often timers are looked at
	introduced sync.Once

	running     context.Context // ends when the bot is told to stop
	stop        context.CancelCauseFunc
	sending     context.Context // ends a grace period later
	stopSending context.CancelFunc

	starting   sync.Mutex // guards draining, and additions to background
	draining   bool
	background sync.WaitGroup
}

// open sets the bot up without touching the network. A nil transport is the real one.
func open(ctx context.Context, config Config, logs io.Writer, transport http.RoundTripper) (*bot, error) {
	log := slog.New(slog.NewTextHandler(logs, &slog.HandlerOptions{Level: config.LogLevel}))
	path, err := filepath.Abs(config.Database)
	if err != nil {
		return nil, err
	}
	store, err := storage.Open(path)
	if err != nil {
		return nil, err
	}
	log.Info("opened the database", "path", path)

	b := &bot{config: config, log: log, store: store, cache: new(discord.Cache), unanswered: map[storage.ServerID][]storage.Place{}, tick: 250 * time.Millisecond}
	b.running, b.stop = context.WithCancelCause(ctx)
	b.sending, b.stopSending = context.WithCancel(context.WithoutCancel(ctx))
	b.commands = newService(config, store, log)
	b.uptime, b.games, b.queues = uptime.New(store), newWatchlist(), lane.New(b.running, b.guard)
	b.sweeper, b.pools = lane.NewSweeper(b.queues, discord.Limiter(float64(config.RequestsPerSecond)/2)), newPools()
	b.metrics = newMetrics(b)
	b.client = discord.NewClient(discord.Options{
		URL: config.APIURL, Token: config.Token, RequestsPerSecond: config.RequestsPerSecond, Transport: transport, Log: log,
		OnResponse: b.metrics.countResponse, OnBadToken: func() { b.stop(discord.ErrBadToken) },
	})
	b.gateway = &discord.Gateway{Client: b.client, Events: &discord.Events{Cache: b.cache, Handler: handler{b}, Log: log}, Log: log}
	return b, nil
}

func newService(config Config, store *storage.Store, log *slog.Logger) *command.Service {
	program, err := exec.LookPath(config.Engine)
	if err != nil {
		program = ""
		log.Info("no UCI engine was found, so computer levels 5 to 8 are off", "engine", config.Engine)
	} else {
		log.Info("found a UCI engine", "path", program)
	}
	return &command.Service{
		Store: store, Engine: engine.New(program, log), Log: log, Random: rand.Uint64,
		Prefix: config.Prefix, IdleTimeout: config.IdleTimeout.Duration,
	}
}

// run serves until connect returns or the bot is stopped, and then shuts down.
func (b *bot) run(connect func(identifyConcurrency int) error) error {
	err := b.start(connect)
	if b.running.Err() != nil {
		if err = context.Cause(b.running); !errors.Is(err, discord.ErrBadToken) {
			err = nil
		}
	}
	b.shutDown()
	return err
}

func (b *bot) start(connect func(int) error) error {
	if err := errors.Join(b.startHTTP(), b.startBackups()); err != nil {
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
	b.inBackground(b.keepTime)
	b.inBackground(func() { b.sweeper.Run(b.running) })
	return connect(advice.Limit.Concurrency)
}

// shutDown lets each channel finish the command that it has begun.
func (b *bot) shutDown() {
	b.stop(nil)
	for _, shard := range b.shards.ids {
		b.uptime.SetConnected(shard, false)
	}
	deadline := time.AfterFunc(gracePeriod, b.stopSending)
	defer deadline.Stop()
	b.queues.Wait()
	b.starting.Lock()
	b.draining = true
	b.starting.Unlock()
	b.background.Wait()
	b.stopSending()
	b.commands.Engine.Close()
	if err := b.store.Close(); err != nil {
		b.log.Error("cannot write to the database while stopping", "error", err)
	}
	b.log.Info("stopped")
}

func (b *bot) backups() backup.Folder {
	sound := func(path string) bool {
		_, err := storage.Check(path)
		return err == nil
	}
	return backup.Folder{Dir: b.config.BackupDir, Write: b.store.Backup, Sound: sound, Log: b.log}
}

func (b *bot) startBackups() error {
	if b.config.BackupDir == "" {
		return nil
	}
	if err := os.MkdirAll(b.config.BackupDir, 0o700); err != nil {
		return fmt.Errorf("backup_dir: %w", err)
	}
	b.inBackground(func() { b.backups().Keep(b.running, b.config.BackupInterval.Duration) })
	return nil
}
