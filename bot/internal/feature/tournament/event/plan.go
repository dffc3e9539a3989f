package event

import (
	"math/rand/v2"
	"slices"
	"time"

	"chessbot/bot/internal/pairing"
	"chessbot/chess"
	"chessbot/storage"
)

// A State is the whole of an event.
type State struct {
	Event
	Games  []Game
	Boards []Board
}

// A Game is a pairing. With pairing.Nobody for Black it is a bye or a rest.
type Game struct {
	Round int `json:"round,omitzero"`
	// Players are indexes of Entrants.
	Players pairing.Pair `json:"players"`
	// Board counts from 1, and is zero while the game has none.
	Board int `json:"board,omitzero"`
	// ID is set once the game has opened.
	ID storage.GameID `json:"id,omitzero"`

	// Result is empty until it is known. NoResult is a forfeit by both.
	Result  chess.Result   `json:"result,omitzero"`
	Forfeit bool           `json:"forfeit,omitzero"`
	Plies   int            `json:"plies,omitzero"`
	Ended   storage.Uptime `json:"ended,omitzero"`
	// Corrected is set once a moderator has changed the result.
	Corrected bool `json:"corrected,omitzero"`
	// SatOut is what a bye is worth that was asked for. It is zero for any other pairing.
	SatOut pairing.Outcome `json:"sat_out,omitzero"`
	// Replay is set for the second game of a knockout's tie.
	Replay bool `json:"replay,omitzero"`
}

// Open reports whether the game has no result yet.
func (g Game) Open() bool { return g.Result == "" }

// A Board is a thread that is used again and again. Without one it is ordered, or vacant.
type Board struct {
	Thread  storage.ChannelID `json:"thread,omitzero"`
	Ordered bool              `json:"ordered,omitzero"`
}

// A PostKind is what a message in the home tells. It is stored.
type PostKind string

// The kinds of post.
const (
	SignUpPost    PostKind = "sign_up"
	ReminderPost  PostKind = "reminder"
	RoundPost     PostKind = "round"
	ReservesPost  PostKind = "reserves"
	ResultsPost   PostKind = "results"
	StandingsPost PostKind = "standings"
	FinalPost     PostKind = "final"
)

// A Post is a message for the home. A long one has pages, from zero.
type Post struct {
	Kind  PostKind `json:"kind"`
	Round int      `json:"round,omitzero"`
	Page  int      `json:"page,omitzero"`
}

// What fits a page.
const (
	GamesOnAPage = 16
	PingsOnAPage = 64
)

// A Plan is what follows from a step of an event.
type Plan struct {
	// Changed holds indexes of the Games that are new, or have been given a board.
	Changed []int
	Posts   []Post
	// Order is the number of a board to make, or zero.
	Order int
	// Ended is set if this step has ended the event.
	Ended bool

	// Whether another step is due even if nothing happens, and when.
	Wakes  bool
	Wake   storage.Uptime
	WakeAt time.Time
}

func (p *Plan) post(kind PostKind, round, entries, onAPage int) {
	for page := 0; page*onAPage < entries; page++ {
		p.Posts = append(p.Posts, Post{kind, round, page})
	}
}

func (p *Plan) wakeBy(due storage.Uptime) {
	if !p.Wakes || due < p.Wake {
		p.Wakes, p.Wake = true, due
	}
}

// Advance takes the step that is due, and returns what that calls for. It looks only at
// the state, so it may be asked at any time, and again. Pairing makes it too slow for a transaction.
func (s *State) Advance(now storage.Uptime, wall time.Time, dice *rand.Rand) (p Plan) {
	wasOver := s.Ending != ""
	if !s.Started && !wasOver {
		s.awaitStart(&p, now, wall, dice)
	}
	if s.Started && s.Ending == "" {
		systems[s.Format].advance(s, &p, now, dice)
	}

	if s.Ending == "" {
		s.giveBoards(&p)
		return p
	}
	s.Settle()
	p.Ended = !wasOver
	return p
}

func (s *State) awaitStart(p *Plan, now storage.Uptime, wall time.Time, dice *rand.Rand) {
	switch reminder := s.Start.Add(-reminderLead); {
	case s.Start.IsZero() || s.OnHold:
	case !wall.Before(s.Start):
		if s.Begin(now, dice) != nil {
			s.End(CalledOff)
		}
	case s.Reminded:
		p.Wakes, p.WakeAt = true, s.Start
	case wall.Before(reminder):
		p.Wakes, p.WakeAt = true, reminder
	default:
		s.Reminded, p.Wakes, p.WakeAt = true, true, s.Start
		p.post(ReminderPost, 0, len(s.Entrants), PingsOnAPage)
	}
}

func (s *State) add(p *Plan, g Game) {
	p.Changed, s.Games = append(p.Changed, len(s.Games)), append(s.Games, g)
}

// giveBoards seats the waiting games at free boards, and orders one more if that is not
// enough. Discord rations threads, so a large event begins to order them during the sign-up.
func (s *State) giveBoards(p *Plan) {
	const largeField = 20
	busy := map[int]bool{}
	for _, g := range s.Games {
		busy[g.Board] = busy[g.Board] || g.Open()
	}
	var free []int
	for i, b := range s.Boards {
		if b.Thread != 0 && !busy[i+1] {
			free = append(free, i+1)
		}
	}
	short := !s.Started && len(s.Entrants) > largeField && len(free) < len(s.Entrants)/2
	for i, g := range s.Games {
		switch {
		case !g.Open() || g.Board != 0:
		case len(free) == 0:
			short = true
		default:
			s.Games[i].Board, free = free[0], free[1:]
			p.Changed = append(p.Changed, i)
		}
	}
	p.Changed = slices.Compact(slices.Sorted(slices.Values(p.Changed)))
	if short && !slices.ContainsFunc(s.Boards, func(b Board) bool { return b.Ordered }) {
		p.Order = 1 + slices.Index(append(slices.Clone(s.Boards), Board{}), Board{})
	}
}

// Thread returns where a game is played, or zero.
func (s *State) Thread(g Game) storage.ChannelID {
	if g.Board == 0 {
		return 0
	}
	return s.Boards[g.Board-1].Thread
}

// HasOpponent reports whether the pairing is a game, and not a bye or a rest.
func (g Game) HasOpponent() bool { return g.Players[1] != pairing.Nobody }
