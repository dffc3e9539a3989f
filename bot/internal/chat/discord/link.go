package discord

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

var (
	errInvalidSession = errors.New("the session is no longer valid")
	errReconnect      = errors.New("the gateway asked for a new connection")
	errSilent         = errors.New("a heartbeat went unanswered")
)

// A link is the socket under one gateway connection. discordgo has no settings
// for its worst habits, so they are stopped here, where it writes a frame a call:
//
//   - It answers op 9 with an identify at once, without limit.
//   - It closes with code 1000, which makes a session impossible to resume.
//   - It takes five heartbeats, over three minutes, to notice silence.
type link struct {
	net.Conn
	authorities *x509.CertPool
	ended       context.Context
	// fail closes the socket.
	fail context.CancelCauseFunc

	connected   atomic.Bool
	mayIdentify atomic.Bool
	// unanswered is a heartbeat after which nothing has been read.
	unanswered atomic.Pointer[heartbeat]
}

type heartbeat struct {
	sent     time.Time
	watchdog *time.Timer
}

func newLink(mayIdentify bool, authorities *x509.CertPool) *link {
	l := &link{authorities: authorities}
	l.ended, l.fail = context.WithCancelCause(context.Background())
	l.mayIdentify.Store(mayIdentify)
	return l
}

func (l *link) dialled() bool { return l.connected.Load() }

func (l *link) dial(_ context.Context, _, address string) (net.Conn, error) {
	return l.attach(dialGateway(l.ended, http.ProxyFromEnvironment, "http", address))
}

// dialTLS does the handshake itself, so that the link sees plain text.
func (l *link) dialTLS(_ context.Context, _, address string) (net.Conn, error) {
	conn, err := dialGateway(l.ended, http.ProxyFromEnvironment, "https", address)
	if err != nil {
		return nil, err
	}
	host, _, _ := net.SplitHostPort(address) // It has just been dialled.
	secure := tls.Client(conn, &tls.Config{RootCAs: l.authorities, ServerName: host})
	if err := secure.HandshakeContext(l.ended); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return l.attach(secure, nil)
}

func (l *link) attach(conn net.Conn, err error) (net.Conn, error) {
	if err != nil {
		return nil, err
	}
	l.Conn = conn
	l.connected.Store(true)
	context.AfterFunc(l.ended, func() { _ = conn.Close() })
	return l, nil
}

func (l *link) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	if beat := l.unanswered.Swap(nil); beat != nil {
		beat.watchdog.Stop()
	}
	if err != nil {
		l.fail(err)
	}
	return n, err
}

// Write never reports a failure. It closes the socket instead, so that only
// discordgo's reader reacts, and not its heartbeat as well.
func (l *link) Write(frame []byte) (int, error) {
	const closeFrame = 0x88
	switch start := textStart(frame); {
	case len(frame) > 0 && frame[0] == closeFrame:
		l.fail(errReconnect)
	case bytes.Equal(start, []byte(`{"op":2,`)) && !l.mayIdentify.Swap(false):
		l.fail(errInvalidSession)
	case bytes.Equal(start, []byte(`{"op":1,`)):
		l.noteHeartbeat()
	}
	if l.ended.Err() == nil {
		if _, err := l.Conn.Write(frame); err != nil {
			l.fail(err)
		}
	}
	return len(frame), nil
}

// noteHeartbeat gives up on a connection that is silent until the next heartbeat,
// or for long enough before that. One that the gateway asked for may follow closely.
func (l *link) noteHeartbeat() {
	if last := l.unanswered.Load(); last == nil {
		l.unanswered.Store(&heartbeat{time.Now(), time.AfterFunc(timing.heartbeatAck, func() { l.fail(errSilent) })})
	} else if time.Since(last.sent) > time.Second {
		l.fail(errSilent)
	}
}

// textStart unmasks the first eight bytes of a client's text frame. It returns nil for anything else.
func textStart(frame []byte) []byte {
	const textFrame, longLength = 0x81, 126
	if len(frame) < 2 || frame[0] != textFrame {
		return nil
	}
	header := 2
	if frame[1]&0x7f == longLength {
		header = 4
	}
	if len(frame) < header+4+8 {
		return nil
	}
	mask, start := frame[header:header+4], bytes.Clone(frame[header+4:][:8])
	for i := range start {
		start[i] ^= mask[i%4]
	}
	return start
}
