package discord

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"chessbot/bot/internal/chat/discordtest"
)

// discordgo sleeps while it holds a lock, which fake time cannot pass, so these
// tests run on real sockets with the waits shortened.
func TestMain(m *testing.M) {
	timing.identifySpacing, timing.open, timing.heartbeatAck = 300*time.Millisecond, 3*time.Second, 3*time.Second
	m.Run()
}

// A recorder notes the events that tests wait for.
type recorder struct {
	sync.Mutex
	events []string
}

func (r *recorder) note(event string) {
	r.Lock()
	defer r.Unlock()
	r.events = append(r.events, event)
}

func (r *recorder) Ready(int, []ID, ID)        { r.note("ready") }
func (r *recorder) Resumed(int)                { r.note("resumed") }
func (r *recorder) Disconnected(int)           { r.note("disconnected") }
func (r *recorder) Message(m *Message)         { r.note(m.Content) }
func (r *recorder) GuildAvailable(ID)          { r.note("guild") }
func (r *recorder) GuildUnavailable(ID, bool)  {}
func (r *recorder) ChannelDeleted(_, _ ID)     {}
func (r *recorder) PermissionsChanged(_, _ ID) {}
func (r *recorder) Interaction(*Interaction)   { panic("a bug") }

type rig struct {
	*discordtest.Server
	recorder
	t       *testing.T
	gateway *Gateway
	result  chan error
}

func newClient(url string, o Options) *Client {
	o.URL, o.Token, o.OnResponse, o.OnBadToken = url, discordtest.Token, func(int) {}, func() {}
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	return NewClient(o)
}

// startTLS serves as Discord does, with TLS and HTTP/2, and returns a client that trusts it.
func startTLS(server *httptest.Server) *Client {
	server.EnableHTTP2 = true
	server.StartTLS()
	authorities := x509.NewCertPool()
	authorities.AddCert(server.Certificate())
	return newClient(server.URL, Options{Authorities: authorities})
}

func launch(t *testing.T, prepare func(*discordtest.Server)) *rig {
	t.Parallel()
	r := &rig{Server: discordtest.New(), t: t, result: make(chan error, 1)}
	prepare(r.Server)
	server, log := httptest.NewUnstartedServer(r.Server), slog.New(slog.DiscardHandler)
	r.gateway = &Gateway{Client: startTLS(server), Events: &Events{Cache: new(Cache), Handler: &r.recorder, Log: log}, Log: log}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { r.result <- r.gateway.Run(ctx, []int{0}, 1, 1) })
	t.Cleanup(func() {
		cancel()
		running.Wait()
		server.Close()
	})
	return r
}

func (r *rig) eventually(what string, ok func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); !ok(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("waited in vain for %s, after %s", what, r.logins())
		}
	}
}

// await consumes the events up to one.
func (r *rig) await(event string) {
	r.t.Helper()
	r.eventually(event, func() bool {
		r.Lock()
		defer r.Unlock()
		at := slices.Index(r.events, event)
		r.events = r.events[at+1:]
		return at >= 0
	})
}

func (r *rig) logins() string {
	var kinds []string
	for _, login := range r.Logins() {
		kinds = append(kinds, login.Kind)
	}
	return strings.Join(kinds, " ")
}

func TestFaultsAreOutlived(t *testing.T) {
	op := func(n int) func(*discordtest.Server) { return func(s *discordtest.Server) { s.SendOp(n) } }
	drop := (*discordtest.Server).Disconnect
	for name, c := range map[string]struct {
		fault  func(*discordtest.Server)
		then   []discordtest.Greeting
		logins string
	}{
		"drop":    {drop, nil, "identify resume"},
		"op 7":    {op(7), nil, "identify resume"},
		"silence": {(*discordtest.Server).Mute, nil, "identify resume"},
		"op 9":    {op(9), nil, "identify identify"},
		"op 9 again": {drop, slices.Repeat([]discordtest.Greeting{discordtest.InvalidSession}, 3),
			"identify resume identify identify identify"},
		"op 7 for Hello": {drop, []discordtest.Greeting{discordtest.ReconnectForHello}, "identify identify"},
		"op 7 for READY": {drop, []discordtest.Greeting{discordtest.ReconnectForReady}, "identify resume identify"},
		"no Hello":       {drop, []discordtest.Greeting{discordtest.Silence}, "identify identify"},
	} {
		t.Run(name, func(t *testing.T) {
			r := launch(t, func(*discordtest.Server) {})
			r.await("guild")
			r.Greet(c.then...)
			c.fault(r.Server)
			r.Say("alice", "chess", "missed")
			r.await("disconnected")
			if strings.HasSuffix(c.logins, "resume") {
				r.await("missed")
				r.await("resumed")
			} else {
				r.await("ready")
			}
			r.Interact(discordtest.SlashCommand, "alice", "chess", "panics")
			r.Say("alice", "chess", "live")
			r.await("live")
			if got := r.logins(); got != c.logins {
				t.Errorf("got %q, want %q", got, c.logins)
			}
		})
	}
}

func TestARefusedIntentIsDroppedAfterThePause(t *testing.T) {
	r := launch(t, func(s *discordtest.Server) { s.Greet(discordtest.RefuseContent) })
	r.await("ready")
	r.eventually("a status", func() bool { return r.logins() == "identify identify status" })
	logins := r.Logins()
	if gap := logins[1].At.Sub(logins[0].At); gap < timing.identifySpacing {
		t.Errorf("two identifies came %v apart", gap)
	}
	if !r.gateway.ContentOff() || !strings.Contains(logins[2].Payload, "Message Content is off") {
		t.Errorf("without the intent, the status is %s", logins[2].Payload)
	}
}

func TestTheLastIdentifiesOfTheDayAreSaved(t *testing.T) {
	r := launch(t, func(s *discordtest.Server) { s.SetIdentifiesLeft(1) })
	asked := 0
	r.eventually("a second look at the allowance", func() bool { asked += len(r.Requests()); return asked >= 2 })
	if got := r.logins(); got != "" {
		t.Errorf("got %q with one identify left", got)
	}
	r.SetIdentifiesLeft(1000)
	r.await("ready")
}

func TestARevokedTokenEndsTheRun(t *testing.T) {
	r := launch(t, func(*discordtest.Server) {})
	r.await("guild")
	r.Greet(discordtest.RefuseToken)
	r.Disconnect()
	if err := <-r.result; !errors.Is(err, ErrBadToken) {
		t.Errorf("got %v", err)
	}
}

func TestASessionIsResumedWhereReadySaid(t *testing.T) {
	var visits atomic.Int32
	var elsewhere *httptest.Server
	r := launch(t, func(s *discordtest.Server) {
		elsewhere = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			visits.Add(1)
			s.ServeHTTP(w, r)
		}))
		s.SetResumeURL("ws://" + elsewhere.Listener.Addr().String())
	})
	r.await("guild")
	r.Disconnect()
	r.await("resumed")
	elsewhere.Close()
	r.Disconnect()
	r.await("resumed")
	if got := r.logins(); got != "identify resume resume" || visits.Load() != 1 {
		t.Errorf("got %q, with %d visits to the resume address", got, visits.Load())
	}
}
