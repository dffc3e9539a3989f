package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// A session is one identify, and the connections that resume it.
type session struct {
	gateway   *Gateway
	shard     int
	library   *discordgo.Session
	resumable bool

	ordinaryURL string
	// resumeURL comes from READY.
	resumeURL atomic.Pointer[string]
	// undialled is set if the last attempt could not reach the resume URL.
	undialled bool

	live chan struct{} // READY or RESUMED has come
	// closed is signalled when discordgo has finished with a connection.
	closed chan struct{}
}

func (g *Gateway) newSession(shard [2]int, gatewayURL string) *session {
	library, _ := discordgo.New("Bot " + g.Client.Token) // This never fails.
	library.ShouldReconnectOnError, library.SyncEvents, library.StateEnabled = false, true, false
	library.LogLevel = -1 // The library's log has tokens and whole events.
	library.Compress = false
	library.Identify.Intents, library.Identify.Shard = g.intents(), &shard

	s := &session{gateway: g, shard: shard[0], library: library, ordinaryURL: gatewayURL, live: make(chan struct{}, 1),
		closed: make(chan struct{}, 1)}
	library.AddHandler(s.onEvent)
	library.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { signal(s.closed) })
	return s
}

func (s *session) onEvent(_ *discordgo.Session, e *discordgo.Event) {
	if e.Type == "READY" {
		// discordgo drops this field. Without it, the ordinary address serves.
		_ = decoded(e.RawData, func(r ready) { s.resumeURL.Store(&r.ResumeURL) })
	}
	s.gateway.Events.Dispatch(s.shard, e.Type, e.RawData)
	if e.Type == "READY" || e.Type == "RESUMED" {
		signal(s.live)
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// knownGateway answers the only REST request that a discordgo session makes, for
// the gateway's address. So the library never reaches discord.com by itself.
type knownGateway string

func (url knownGateway) RoundTrip(*http.Request) (*http.Response, error) {
	body, err := json.Marshal(map[string]any{"url": url})
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, err
}

var errNoAnswer = errors.New("the gateway did not begin a session in time")

// connect runs one connection to its end, and returns why it ended. It calls
// opened once the identify, if there is one, has been sent or never will be.
func (s *session) connect(ctx context.Context, opened func()) error {
	l := newLink(!s.resumable, s.gateway.Client.Authorities)
	defer l.fail(context.Canceled)
	handler := s.gateway.Events.Handler
	defer handler.Disconnected(s.shard)

	url := s.ordinaryURL
	if resumeURL := s.resumeURL.Load(); resumeURL != nil && *resumeURL != "" && !s.undialled {
		url = *resumeURL
	}
	err := s.open(ctx, l, url)
	opened()
	s.undialled = url != s.ordinaryURL && !l.dialled()
	if err != nil {
		// Only a failure to dial leaves the session as it was.
		s.resumable = s.resumable && !l.dialled() && !errors.Is(err, errNoAnswer)
		return err
	}
	s.resumable = false
	select {
	case <-s.live:
		s.resumable = true
		s.announce()
	case <-time.After(3 * timing.open): // A resume first replays what was missed.
		l.fail(errNoAnswer)
	case <-l.ended.Done():
	case <-ctx.Done():
	}
	select {
	case <-l.ended.Done():
	case <-ctx.Done():
		return ctx.Err()
	}
	// discordgo takes a second to let go, which must not be charged to anyone's clock.
	handler.Disconnected(s.shard)
	select {
	case <-s.closed:
	case <-time.After(timing.open):
		s.resumable = false
	case <-ctx.Done():
	}
	err = context.Cause(l.ended)
	s.resumable = s.resumable && !errors.Is(err, errInvalidSession)
	return err
}

// open gives up on discordgo's Open after a while: it can deadlock for good.
func (s *session) open(ctx context.Context, l *link, url string) error {
	result := make(chan error, 1)
	go func() {
		s.library.Client = &http.Client{Transport: knownGateway(url)}
		// discordgo asks for the address again only after a dial has failed, so one is made to.
		s.library.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return nil, errNoAnswer }}
		_ = s.library.Open()
		s.library.Dialer = &websocket.Dialer{NetDialContext: l.dial, NetDialTLSContext: l.dialTLS}
		result <- s.library.Open()
	}()
	select {
	case err := <-result:
		return err
	case <-time.After(timing.open):
		return errNoAnswer
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *session) announce() {
	s.gateway.Log.Info("connected to Discord", "shard", s.shard)
	if s.gateway.ContentOff() {
		// A failure here is the connection's, and is noticed as such.
		_ = s.library.UpdateCustomStatus("Message Content is off: use / commands or mention me. " +
			"The host can switch it on in the Developer Portal.")
	}
}
