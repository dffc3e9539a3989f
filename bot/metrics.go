package bot

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"chessbot/bot/internal/core/command"
	"chessbot/storage/backup"
)

type metrics struct {
	registry  *prometheus.Registry
	commands  *prometheus.CounterVec
	responses *prometheus.CounterVec
	dropped   prometheus.Counter
	latency   prometheus.Histogram
}

func newMetrics(b *bot) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "chessbot_running_games", Help: "Games that are running."}, func() float64 {
		return float64(b.club.Index.Size())
	})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "chessbot_connected_shards", Help: "Shards that have a session."}, func() float64 {
		return float64(b.uptime.Connected())
	})
	add.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "chessbot_last_backup_timestamp_seconds", Help: "When the newest backup was made; 0 if there is none.",
	}, func() float64 {
		_, made := backup.Folder(b.config.backupFolder()).Newest()
		return float64(max(made.Unix(), 0))
	})
	return &metrics{
		registry: registry,
		commands: add.NewCounterVec(prometheus.CounterOpts{Name: "chessbot_commands_total", Help: "Commands that were answered."},
			[]string{"command", "outcome"}),
		responses: add.NewCounterVec(prometheus.CounterOpts{
			Name: "chessbot_discord_responses_total", Help: "REST requests, by HTTP status; 0 is no response.",
		}, []string{"status"}),
		dropped: add.NewCounter(prometheus.CounterOpts{
			Name: "chessbot_dropped_commands_total", Help: "Commands and replies that found their channel full.",
		}),
		latency: add.NewHistogram(prometheus.HistogramOpts{
			Name: "chessbot_reply_seconds", Help: "Time from a command's arrival to its reply.",
		}),
	}
}

func (m *metrics) countResponse(status int) { m.responses.WithLabelValues(strconv.Itoa(status)).Inc() }

func (m *metrics) countCommand(out command.Outcome) {
	if out.Command == "" {
		return
	}
	outcome := "done"
	if out.Reply != nil && out.Reply.IsRefusal() {
		outcome = "refused"
	}
	m.commands.WithLabelValues(out.Command, outcome).Inc()
}

func (b *bot) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(b.metrics.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if connected := b.uptime.Connected(); connected == 0 || connected < len(b.shards.ids) {
			http.Error(w, "not connected to Discord", http.StatusServiceUnavailable)
			return
		}
		_, _ = fmt.Fprintln(w, "ok")
	})
	return mux
}

func (b *bot) startHTTP() error {
	if b.config.HTTPListen == "" {
		return nil
	}
	listener, err := net.Listen("tcp", b.config.HTTPListen)
	if err != nil {
		return fmt.Errorf("http_listen: %w", err)
	}
	b.log.Info("serving /healthz and /metrics", "address", listener.Addr())
	server := &http.Server{Handler: b.routes(), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(b.running, func() { _ = server.Close() })
	b.inBackground(func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			b.log.Error("stopped serving /healthz and /metrics", "error", err)
		}
	})
	return nil
}
