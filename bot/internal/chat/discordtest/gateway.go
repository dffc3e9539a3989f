package discordtest

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// A Greeting is how the gateway treats one connection.
type Greeting int

// The ways to treat a connection. The first is as it should be.
const (
	Welcome Greeting = iota
	// ReconnectForHello sends op 7 in place of Hello.
	ReconnectForHello
	// ReconnectForReady sends op 7 in place of READY or RESUMED.
	ReconnectForReady
	// InvalidSession answers every identify or resume with op 9.
	InvalidSession
	// Silence does not even send Hello.
	Silence
	// RefuseToken closes with the code 4004.
	RefuseToken
	// RefuseContent closes with the code 4014 if that intent is asked for.
	RefuseContent
)

// A Login is an identify, a resume, a change of status or a close frame from the bot.
type Login struct {
	Kind    string
	At      time.Time
	Payload string
}

type gateway struct {
	conn           *websocket.Conn
	muted          bool
	sequence       int
	greetings      []Greeting
	logins         []Login
	identifiesLeft int
	resumeURL      string
}

// Greet sets how the next connections are treated.
func (s *Server) Greet(greetings ...Greeting) {
	defer s.lock()()
	s.gateway.greetings = greetings
}

// SetIdentifiesLeft sets what remains of the day's allowance.
func (s *Server) SetIdentifiesLeft(n int) {
	defer s.lock()()
	s.gateway.identifiesLeft = n
}

// SetResumeURL sets the address that READY gives for resuming.
func (s *Server) SetResumeURL(url string) {
	defer s.lock()()
	s.gateway.resumeURL = url
}

// Logins returns all so far.
func (s *Server) Logins() []Login {
	defer s.lock()()
	return slices.Clone(s.gateway.logins)
}

// SendOp sends an opcode on the current connection.
func (s *Server) SendOp(op int) {
	defer s.lock()()
	s.sink = nil
	s.write(s.gateway.conn, object{"op": op})
}

// Mute leaves the current connection open, but sends nothing more on it.
func (s *Server) Mute() {
	defer s.lock()()
	s.sink, s.gateway.muted = nil, true
}

func (s *Server) write(conn *websocket.Conn, frame object) {
	if !s.gateway.muted {
		_ = conn.WriteJSON(frame) // The reader notices a dead connection.
	}
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.Close() }()
	greeting := s.greet(conn)
	for err == nil {
		var frame struct {
			Op int
			D  json.RawMessage
		}
		err = conn.ReadJSON(&frame)
		s.receive(conn, greeting, frame.Op, string(frame.D), err)
	}
}

func (s *Server) greet(conn *websocket.Conn) (greeting Greeting) {
	defer s.lock()()
	g := &s.gateway
	if len(g.greetings) > 0 {
		greeting, g.greetings = g.greetings[0], g.greetings[1:]
	}
	g.conn, g.muted = conn, greeting == Silence
	if greeting == ReconnectForHello {
		s.write(conn, object{"op": 7})
	} else {
		s.write(conn, object{"op": 10, "d": object{"heartbeat_interval": 3000}})
	}
	return greeting
}

func (s *Server) receive(conn *websocket.Conn, greeting Greeting, op int, payload string, err error) {
	defer s.lock()()
	const identify, resume = 2, 6
	kind := map[int]string{identify: "identify", 3: "status", resume: "resume"}[op]
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok && closed.Code != websocket.CloseAbnormalClosure {
		kind = "close"
	}
	if kind != "" {
		s.gateway.logins = append(s.gateway.logins, Login{kind, time.Now(), payload})
	}
	hangUp := func(code int) { _ = conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, "")) }
	sink := func(event string, data []byte) {
		s.gateway.sequence++
		s.write(conn, object{"op": 0, "t": event, "s": s.gateway.sequence, "d": json.RawMessage(data)})
	}
	switch {
	case err != nil && conn == s.gateway.conn:
		s.sink = nil
	case op == 1:
		s.write(conn, object{"op": 11})
	case op != identify && op != resume:
	case greeting == ReconnectForReady:
		s.write(conn, object{"op": 7})
	case greeting == InvalidSession:
		s.write(conn, object{"op": 9, "d": false})
	case greeting == RefuseToken:
		hangUp(4004)
	case greeting == RefuseContent && strings.Contains(payload, `"intents":37377`):
		hangUp(4014)
	case op == identify:
		s.connect(sink)
	default:
		s.resume(sink)
	}
}
