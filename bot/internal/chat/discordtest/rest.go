package discordtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"
)

// A Post is something that the bot has sent.
type Post struct {
	ID string
	// Kind is "reply", "message", "response", "deferral", "update", "edit", "deletion" or "choices".
	Kind    string
	Channel string
	Private bool
	Text    string
	Pings   []string
	Buttons []Component
	Menus   []Component
	Files   []string
	// Alt is that of the first file.
	Alt string
	// Data is that of the first file.
	Data []byte
}

// A Component is a button or a menu.
type Component struct {
	ID          string `json:"custom_id"`
	Label       string
	Placeholder string
	Options     []struct{ Label, Value, Description string }
}

// Posts returns what the bot has sent since the last call.
func (s *Server) Posts() (posts []Post) {
	defer s.lock()()
	posts, s.posts = s.posts, nil
	return posts
}

// Watch has all that the bot sends go to a function in place of Posts. It must not block.
func (s *Server) Watch(watcher func(Post)) {
	defer s.lock()()
	s.watcher = watcher
}

// Requests returns the method and route of each request since the last call.
func (s *Server) Requests() (requests []string) {
	defer s.lock()()
	requests, s.requests = s.requests, nil
	return requests
}

// Fail has a channel's next requests fail, one for each fault: an HTTP status,
// "global" for a global 429, "file" for a refused attachment, or "lost" for a 502
// after the request took effect. A 429 lasts ten seconds.
func (s *Server) Fail(channel string, faults ...string) {
	defer s.lock()()
	s.channel(channel).faults = faults
}

// Hold keeps a channel's requests waiting until release is called.
func (s *Server) Hold(channel string) (release func()) {
	defer s.lock()()
	c, gate := s.channel(channel), make(chan struct{})
	c.gate = gate
	return func() { close(gate) }
}

// RoundTrip serves a request in memory.
func (s *Server) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return w.Result(), nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path := strings.Split(strings.TrimPrefix(r.URL.Path, "/api/v9/"), "/")
	if r.URL.Path == "/" {
		s.serveGateway(w, r)
		return
	}
	if s.serveFile(w, r) {
		return
	}
	whole, err := io.ReadAll(r.Body)
	if err != nil {
		return // Its sender has died.
	}
	r.Body = io.NopCloser(bytes.NewReader(whole))
	_ = r.ParseMultipartForm(int64(len(whole))) // This is slow, so it stays outside the lock. It fails harmlessly for plain JSON.
	time.Sleep(s.delay())
	if gate := s.gateOf(path); gate != nil {
		select {
		case <-gate:
		case <-r.Context().Done():
			return
		}
	}
	defer s.lock()()
	status, answer := s.route(r, path)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // The bot may have hung up.
}

func (s *Server) gateOf(path []string) chan struct{} {
	defer s.lock()()
	if len(path) > 1 && s.channels[path[1]] != nil {
		return s.channels[path[1]].gate
	}
	return nil
}

func (s *Server) route(r *http.Request, path []string) (int, any) {
	s.requests = append(s.requests, r.Method+" "+path[len(path)-1])
	switch {
	case path[0] == "interactions" || path[0] == "webhooks":
		return s.respond(r, s.pending[path[2]])
	case r.Header.Get("Authorization") != "Bot "+Token:
		return http.StatusUnauthorized, object{}
	case path[0] == "gateway":
		return http.StatusOK, object{
			"url": map[bool]string{false: "ws://", true: "wss://"}[r.TLS != nil] + r.Host, "shards": 1,
			"session_start_limit": object{"remaining": s.gateway.identifiesLeft, "max_concurrency": 1},
		}
	case path[0] == "applications":
		return http.StatusOK, []object{}
	case s.channels[path[1]] == nil:
		return http.StatusNotFound, object{"code": 10003}
	}
	c, fault := s.channels[path[1]], ""
	if len(c.faults) > 0 {
		fault, c.faults = c.faults[0], c.faults[1:]
	}
	switch fault {
	case "":
		return s.serveChannel(r, c, path[2:])
	case "file":
		return http.StatusBadRequest, object{"code": 400001}
	case "lost":
		s.serveChannel(r, c, path[2:])
		return http.StatusBadGateway, "not JSON"
	case "429", "global":
		return http.StatusTooManyRequests, object{"retry_after": 10, "global": fault == "global"}
	}
	status, _ := strconv.Atoi(fault)
	return status, object{}
}

func (s *Server) serveChannel(r *http.Request, c *channel, path []string) (int, any) {
	switch {
	case len(path) == 0 && r.Method == http.MethodPatch:
		c.archived = true
		s.dispatch("THREAD_UPDATE", s.wireChannel(c))
		return http.StatusOK, s.wireChannel(c)
	case len(path) == 0:
		return http.StatusOK, s.wireChannel(c)
	case path[len(path)-1] == "threads":
		return s.createThread(c, path)
	case r.Method == http.MethodGet:
		return http.StatusOK, c.page(r.URL.Query())
	}
	b, data := readBody(r)
	if id, repeated := s.nonces[b.Nonce]; repeated && b.EnforceNonce {
		return http.StatusOK, object{"id": id}
	}
	if r.Method == http.MethodPost {
		if wait := s.pace.spend(c); wait > 0 {
			return http.StatusTooManyRequests, object{"retry_after": wait.Seconds()}
		}
	}
	p := Post{Kind: changes[r.Method], Data: data}
	switch {
	case p.Kind != "":
		p.ID = path[1]
	case b.Reference != nil:
		p.Kind, p.ID = "reply", s.nextID()
	default:
		p.Kind, p.ID = "message", s.nextID()
	}
	s.nonces[b.Nonce] = p.ID
	s.record(p, c, b)
	return http.StatusOK, object{"id": p.ID}
}

var changes = map[string]string{http.MethodPatch: "edit", http.MethodDelete: "deletion"}

// createThread names the threads "thread1", "thread2" and so on. One on a message has that message's id.
func (s *Server) createThread(parent *channel, path []string) (int, any) {
	if s.threadsCapped {
		return http.StatusBadRequest, object{"code": 160006}
	}
	name := "thread1"
	for n := 2; s.channels[s.id(name)] != nil; n++ {
		name = "thread" + strconv.Itoa(n)
	}
	if path[0] == "messages" {
		if s.channels[path[1]] != nil {
			return http.StatusBadRequest, object{"code": 160004}
		}
		s.ids[name] = path[1]
	}
	thread := &channel{id: s.id(name), parent: parent.id, private: path[0] != "messages"}
	s.channels[thread.id] = thread
	return http.StatusOK, s.wireChannel(thread)
}

func (s *Server) respond(r *http.Request, i *interaction) (int, any) {
	b, data := readBody(r)
	kind := changes[r.Method]
	if r.Method == http.MethodPost {
		if i.response != "" {
			return http.StatusBadRequest, object{"code": 40060}
		}
		const ephemeral = 64
		kind, b = map[int]string{4: "response", 5: "deferral", 7: "update", 8: "choices"}[b.Type], *b.Data
		i.response, i.private = s.nextID(), b.Flags&ephemeral != 0
		if kind == "update" {
			i.response, i.private = i.pressed.ID, i.pressed.Private
		}
	}
	s.record(Post{ID: i.response, Kind: kind, Private: i.private, Data: data}, i.channel, b)
	return http.StatusOK, object{"interaction": object{"response_message_id": i.response}}
}

type body struct {
	Content         string
	Nonce           string
	EnforceNonce    bool `json:"enforce_nonce"`
	Flags           int
	Reference       *struct{} `json:"message_reference"`
	AllowedMentions *struct {
		Parse, Users []string
	} `json:"allowed_mentions"`
	Components  []struct{ Components []Component }
	Attachments []struct{ Filename, Description string }
	Choices     []struct{ Value string }

	// Type is that of a callback, which wraps its message in Data.
	Type int
	Data *body
}

// readBody leaves empty what it cannot read, which the test then misses.
func readBody(r *http.Request) (b body, file []byte) {
	if upload, _, err := r.FormFile("files[0]"); err == nil {
		file, _ = io.ReadAll(upload)
		_ = json.Unmarshal([]byte(r.FormValue("payload_json")), &b)
	} else {
		_ = json.NewDecoder(r.Body).Decode(&b)
	}
	return b, file
}

func (s *Server) record(p Post, c *channel, b body) {
	p.Channel, p.Text = s.names[c.id], s.readable(b.Content)
	if b.Content != "" && (b.AllowedMentions == nil || len(b.AllowedMentions.Parse) > 0) {
		p.Pings = []string{"anyone"}
	} else if b.Content != "" {
		for _, id := range b.AllowedMentions.Users {
			if strings.Contains(b.Content, "<@"+id+">") {
				p.Pings = append(p.Pings, s.names[id])
			}
		}
	}
	for _, row := range b.Components {
		if row.Components[0].Options != nil {
			p.Menus = append(p.Menus, row.Components...)
		} else {
			p.Buttons = append(p.Buttons, row.Components...)
		}
	}
	for _, component := range slices.Concat(p.Buttons, p.Menus) {
		s.withComponent[component.ID] = p
	}
	for _, a := range b.Attachments {
		p.Files, p.Alt = append(p.Files, a.Filename), cmp.Or(p.Alt, a.Description)
	}
	for _, choice := range b.Choices {
		p.Text = strings.TrimSpace(p.Text + " " + choice.Value)
	}
	if s.watcher != nil {
		s.watcher(p)
	} else {
		s.posts = append(s.posts, p)
	}
	if !p.Private && (p.Kind == "reply" || p.Kind == "message" || p.Kind == "response") {
		m := s.inGuild(c, object{
			"id": p.ID, "channel_id": c.id, "author": s.wireUser(Bot),
			"content": b.Content, "components": b.Components, "attachments": b.Attachments,
		})
		c.history, c.newest, c.archived = append(c.history, m), p.ID, false
		s.dispatch("MESSAGE_CREATE", m)
	}
}

// page returns the oldest messages after an id, or without one the newest. Either way the newest comes first.
func (c *channel) page(query url.Values) []object {
	limit, _ := strconv.Atoi(query.Get("limit"))
	page := slices.Clone(c.history[max(0, len(c.history)-limit):])
	if after, err := strconv.ParseUint(query.Get("after"), 10, 64); err == nil {
		first := sort.Search(len(c.history), func(i int) bool {
			id, _ := strconv.ParseUint(fmt.Sprint(c.history[i]["id"]), 10, 64)
			return id > after
		})
		page = slices.Clone(c.history[first:min(first+limit, len(c.history))])
	}
	slices.Reverse(page)
	return page
}
