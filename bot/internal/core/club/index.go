package club

import (
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/schedule/uptime"
	"chessbot/storage"
)

// A GameIndex keeps in memory the little about each running game that is needed
// without reading it. The zero GameIndex is empty.
type GameIndex struct {
	mu sync.Mutex
	// servers is keyed by uptime.Group.
	servers map[storage.ServerID]map[storage.Place]Listing
}

// A Listing is a running game in the GameIndex.
type Listing struct {
	Place storage.Place
	Game  storage.GameID
	// Members are those who are seated or invited.
	Members [2]storage.UserID
	Parent  storage.ChannelID
	Fast    bool
	// Clocked is set if a flag may fall.
	Clocked        bool
	OwnThread      bool
	Crowd          bool
	Shut           bool // The bot cannot post there.
	AtStake        bool // The game is rated, or an event's.
	BetweenMembers bool
	deadline       storage.Uptime
}

func (r *GameIndex) put(m match.Match, idleTimeout time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	group := uptime.Group(m.Place.Server)
	if r.servers == nil {
		r.servers = map[storage.ServerID]map[storage.Place]Listing{}
	}
	if r.servers[group] == nil {
		r.servers[group] = map[storage.Place]Listing{}
	}
	r.servers[group][m.Place] = Listing{
		Place: m.Place, Shut: m.Shut(), AtStake: m.Rated || m.InEvent(), BetweenMembers: m.BetweenMembers(),
		Game: m.ID, Members: [2]storage.UserID{m.Seats[0].Member, m.Seats[1].Member}, Parent: m.Parent,
		Fast: m.Fast(), Clocked: m.ClockRuns(), OwnThread: m.OwnThread, Crowd: m.HasCrowd(), deadline: m.Deadline(idleTimeout),
	}
}

// Has reports whether a member sits at the game, or is invited to.
func (l Listing) Has(member storage.UserID) bool {
	return l.Members[0] == member || l.Members[1] == member
}

func (r *GameIndex) remove(place storage.Place) {
	r.mu.Lock()
	defer r.mu.Unlock()
	group := uptime.Group(place.Server)
	delete(r.servers[group], place)
	if len(r.servers[group]) == 0 {
		delete(r.servers, group)
	}
}

func (r *GameIndex) removeServer(server storage.ServerID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.servers, server)
}

// At returns the listing of the game that runs in a place.
func (r *GameIndex) At(place storage.Place) (game Listing, running bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	game, running = r.servers[uptime.Group(place.Server)][place]
	return game, running
}

// Places returns where those of a server's games run that match.
func (r *GameIndex) Places(server storage.ServerID, matches func(Listing) bool) (places []storage.Place) {
	for _, game := range r.where(server, matches) {
		places = append(places, game.Place)
	}
	return places
}

// everywhere is Places for all servers.
func (r *GameIndex) everywhere(matches func(Listing) bool) (places []storage.Place) {
	r.mu.Lock()
	servers := slices.Collect(maps.Keys(r.servers))
	r.mu.Unlock()
	for _, server := range servers {
		places = append(places, r.Places(server, matches)...)
	}
	return places
}

// Size returns the number of running games.
func (r *GameIndex) Size() (games int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, places := range r.servers {
		games += len(places)
	}
	return games
}

// NearestDeadline returns the least time that any game has left, of those whose time is running.
func (r *GameIndex) NearestDeadline(clock Clock) (left time.Duration, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	left = math.MaxInt64
	for server, places := range r.servers {
		now, running := clock.Now(server)
		if !running {
			continue
		}
		for _, game := range places {
			left, ok = min(left, game.deadline.Since(now)), true
		}
	}
	return left, ok
}

// list returns a server's running games. For uptime.DirectMessages it returns those of all DMs.
func (r *GameIndex) list(server storage.ServerID) []Listing {
	return r.where(server, func(Listing) bool { return true })
}

func (r *GameIndex) where(server storage.ServerID, matches func(Listing) bool) (games []Listing) {
	r.mu.Lock()
	defer r.mu.Unlock()
	group := uptime.Group(server)
	for place, game := range r.servers[group] {
		if (server == group || server == place.Server) && matches(game) {
			games = append(games, game)
		}
	}
	return games
}
