// Package discordtest is a small stand-in for Discord, for tests only. It has
// one guild, and serves the gateway and REST routes that the bot uses: over
// loopback, or in memory where a test runs on fake time.
package discordtest

import (
	"cmp"
	"encoding/json"
	"hash/crc32"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"chessbot/storage"
)

// Token is the only one that the server accepts.
const Token = "stand-in.token.0123456789"

// The fixed cast. Any other name is an ordinary member.
const (
	Bot      = "chessbot"
	OtherBot = "musicbot"
	Owner    = "olivia"
	// Moderator has Manage Messages.
	Moderator = "mona"
	Guild     = "club"
)

type object = map[string]any

// A Server is one Discord. Its methods take members and channels by name. A channel named "dm" is a DM.
type Server struct {
	mu sync.Mutex
	// names is keyed by id.
	names map[string]string
	// ids is keyed by name, where Discord's rules fix one.
	ids    map[string]string
	lastID uint64
	// channels is keyed by id.
	channels map[string]*channel
	posts    []Post
	watcher  func(Post)
	// nonces holds the ids of their messages.
	nonces map[string]string
	// pending is keyed by token.
	pending  map[string]*interaction
	requests []string

	// sink is nil while no session is connected.
	sink func(event string, data []byte)
	// backlog is what a resume replays.
	backlog []event
	outage  bool
	kicked  bool
	gateway gateway
	pace    pace

	threadsCapped bool
	hosted        map[string][]byte // These are the files for download, by path.
	withComponent map[string]Post   // This is the newest message with each button or menu.
}

type channel struct {
	id, parent                string
	denied, allowed           map[string]uint64 // These are keyed by the id of a member, or of the guild for @everyone.
	private, locked, archived bool              // These apply to a thread.
	history                   []object
	// newest is the id of its last message, or nil.
	newest any
	faults []string
	gate   chan struct{}
}

type event struct {
	name string
	data []byte
}

// New returns a Server whose guild has one channel, "chess".
func New() *Server {
	s := &Server{
		names: map[string]string{}, ids: map[string]string{},
		channels: map[string]*channel{}, nonces: map[string]string{}, pending: map[string]*interaction{},
		hosted: map[string][]byte{}, withComponent: map[string]Post{},
	}
	s.gateway.identifiesLeft = 1000
	s.channel("chess")
	return s
}

func (s *Server) lock() func() {
	s.mu.Lock()
	return s.mu.Unlock
}

// id is the same for a name in every test, so that a sample database stays valid.
func (s *Server) id(name string) string {
	id := cmp.Or(s.ids[name], strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(name)))<<22, 10))
	s.names[id] = name
	return id
}

// Place returns a channel as the bot stores it.
func (s *Server) Place(channel string) storage.Place {
	defer s.lock()()
	guild, _ := strconv.ParseUint(s.id(Guild), 10, 64)
	id, _ := strconv.ParseUint(s.id(channel), 10, 64)
	return storage.Place{Server: storage.ServerID(guild), Channel: storage.ChannelID(id)}
}

func (s *Server) nextID() string {
	s.lastID = max(s.lastID+1, uint64(time.Now().UnixMilli())<<22)
	return strconv.FormatUint(s.lastID, 10)
}

var markup = regexp.MustCompile(`<([@#])(\d+)>`)

// readable turns mentions and channel links into "@alice" and "#chess".
func (s *Server) readable(content string) string {
	return markup.ReplaceAllStringFunc(content, func(m string) string { return m[1:2] + s.names[m[2:len(m)-1]] })
}

func (s *Server) dispatch(name string, data object) {
	encoded, _ := json.Marshal(data)
	if s.sink == nil {
		s.backlog = append(s.backlog, event{name, encoded})
	} else {
		s.sink(name, encoded)
	}
}

// channel creates the channel if it is new.
func (s *Server) channel(name string) *channel {
	id := s.id(name)
	if s.channels[id] == nil {
		s.channels[id] = &channel{id: id, denied: map[string]uint64{}, allowed: map[string]uint64{}}
		if name != "dm" {
			s.dispatch("CHANNEL_CREATE", s.wireChannel(s.channels[id]))
		}
	}
	return s.channels[id]
}

// inGuild adds the guild's id, unless the channel is the DM.
func (s *Server) inGuild(c *channel, o object) object {
	if s.names[c.id] != "dm" {
		o["guild_id"] = s.id(Guild)
	}
	return o
}

func (s *Server) wireChannel(c *channel) object {
	if c.parent != "" {
		const publicThread, privateThread = 11, 12
		kind := publicThread
		if c.private {
			kind = privateThread
		}
		return s.inGuild(c, object{
			"id": c.id, "type": kind, "parent_id": c.parent, "last_message_id": c.newest,
			"thread_metadata": object{"locked": c.locked, "archived": c.archived},
		})
	}
	var overwrites []object
	for id, bits := range c.denied {
		overwrites = append(overwrites, object{"id": id, "allow": strconv.FormatUint(c.allowed[id], 10),
			"deny": strconv.FormatUint(bits, 10)})
	}
	return s.inGuild(c, object{"id": c.id, "type": 0, "permission_overwrites": overwrites, "last_message_id": c.newest})
}

const (
	manageMessages = 1 << 13
	// everyone is all that the bot asks for.
	everyone = 309237763072
)

func (s *Server) wireGuild() object {
	channels := []object{}
	for _, id := range slices.Sorted(maps.Keys(s.channels)) {
		if s.names[id] != "dm" {
			channels = append(channels, s.wireChannel(s.channels[id]))
		}
	}
	return object{
		"id": s.id(Guild), "owner_id": s.id(Owner), "channels": channels,
		"members": []object{{"user": s.wireUser(Bot)}},
		"roles": []object{
			{"id": s.id(Guild), "permissions": strconv.FormatUint(everyone, 10)},
			{"id": s.id("moderators"), "permissions": strconv.Itoa(manageMessages)},
		},
	}
}

func (s *Server) wireUser(name string) object {
	return object{"id": s.id(name), "username": name, "bot": name == Bot || name == OtherBot}
}

// Connect begins a new session, whose events go to a function. What was missed is lost.
func (s *Server) Connect(sink func(event string, data []byte)) {
	defer s.lock()()
	s.connect(sink)
}

func (s *Server) connect(sink func(string, []byte)) {
	s.sink, s.backlog = sink, nil
	guilds := []object{}
	if !s.kicked {
		guilds = append(guilds, object{"id": s.id(Guild), "unavailable": true})
	}
	s.dispatch("READY", object{"session_id": "session", "resume_gateway_url": s.gateway.resumeURL, "user": s.wireUser(Bot),
		"application": object{"id": s.id(Bot)}, "guilds": guilds})
	if !s.kicked && !s.outage {
		s.dispatch("GUILD_CREATE", s.wireGuild())
	}
}

// Resume continues the session, and replays what it missed.
func (s *Server) Resume(sink func(event string, data []byte)) {
	defer s.lock()()
	s.resume(sink)
}

func (s *Server) resume(sink func(string, []byte)) {
	for _, e := range s.backlog {
		sink(e.name, e.data)
	}
	s.sink, s.backlog = sink, nil
	s.dispatch("RESUMED", object{})
}

// Disconnect cuts the session off.
func (s *Server) Disconnect() {
	defer s.lock()()
	s.sink = nil
	if s.gateway.conn != nil {
		_ = s.gateway.conn.Close()
	}
}

// SetGuild has the guild suffer an outage, remove the bot, or with neither come back.
func (s *Server) SetGuild(outage, kicked bool) {
	defer s.lock()()
	if s.outage, s.kicked = outage, kicked; outage || kicked {
		s.dispatch("GUILD_DELETE", object{"id": s.id(Guild), "unavailable": outage})
	} else {
		s.dispatch("GUILD_CREATE", s.wireGuild())
	}
}

// Create adds channels. Any other use of a new name does so too.
func (s *Server) Create(names ...string) {
	defer s.lock()()
	for _, name := range names {
		s.channel(name)
	}
}

// Delete removes a channel. Its threads go with it, and get no event.
func (s *Server) Delete(name string) {
	defer s.lock()()
	gone := s.channel(name)
	maps.DeleteFunc(s.channels, func(_ string, c *channel) bool { return c == gone || c.parent == gone.id })
	s.dispatch("CHANNEL_DELETE", s.wireChannel(gone))
}

// Send delivers any event, however broken.
func (s *Server) Send(event, data string) {
	defer s.lock()()
	s.sink(event, []byte(data))
}

// CreateThread adds a thread that a member has made.
func (s *Server) CreateThread(name, parent string, private bool) {
	defer s.lock()()
	thread := &channel{id: s.id(name), parent: s.channel(parent).id, private: private}
	s.channels[thread.id] = thread
	s.dispatch("THREAD_CREATE", s.wireChannel(thread))
}

// LockThread locks or unlocks a thread.
func (s *Server) LockThread(name string, locked bool) {
	defer s.lock()()
	thread := s.channel(name)
	thread.locked = locked
	s.dispatch("THREAD_UPDATE", s.wireChannel(thread))
}

// OpenThreads returns the names of the threads that are not archived, in order.
func (s *Server) OpenThreads() (names []string) {
	defer s.lock()()
	for id, c := range s.channels {
		if c.parent != "" && !c.archived {
			names = append(names, s.names[id])
		}
	}
	slices.Sort(names)
	return names
}

// Overwrite sets the permissions that a member is allowed and denied in a channel. The guild's name stands for @everyone.
func (s *Server) Overwrite(channel, member string, allowed, denied uint64) {
	defer s.lock()()
	c := s.channel(channel)
	c.allowed[s.id(member)], c.denied[s.id(member)] = allowed, denied
	s.dispatch("CHANNEL_UPDATE", s.wireChannel(c))
}

// User returns a member's id as the bot stores it.
func (s *Server) User(name string) storage.UserID {
	defer s.lock()()
	id, _ := strconv.ParseUint(s.id(name), 10, 64)
	return storage.UserID(id)
}

// CapThreads sets whether the guild has as many active threads as Discord allows.
func (s *Server) CapThreads(capped bool) {
	defer s.lock()()
	s.threadsCapped = capped
}
