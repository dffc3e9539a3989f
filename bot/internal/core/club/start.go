package club

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

// maxRunningGames is the most that a member may have in a server.
const maxRunningGames = 20

// Terms are what a game is started with.
type Terms struct {
	Starter match.Player `json:"starter"`
	// Opponent has no State for an open seat.
	Opponent storage.Seat `json:"opponent"`
	Solo     bool         `json:"solo,omitzero"`
	// Window, for voting, seats the channel in the starter's place.
	Window time.Duration `json:"window,omitzero"`

	// Colour is the starter's.
	Colour       chess.Color `json:"colour"`
	RandomColour bool        `json:"random_colour,omitzero"`

	Rules chess.Rules   `json:"rules"`
	FEN   string        `json:"fen,omitzero"`
	Clock storage.Clock `json:"clock,omitzero"`
	// BackRank is the FEN of a Chess960 start that is not left to chance.
	BackRank     string `json:"back_rank,omitzero"`
	RulesUnasked bool   `json:"rules_unasked,omitzero"`
	// OffersAlways has the opening board offer to make these rules the server's default.
	OffersAlways bool `json:"offers_always,omitzero"`
	// Odds is the piece that the starter plays without, or that their opponent does if OddsReceived is set.
	Odds         chess.Role `json:"odds,omitzero"`
	OddsReceived bool       `json:"odds_received,omitzero"`
	Blindfold    bool       `json:"blindfold,omitzero"`
	Rated        bool       `json:"rated,omitzero"`

	Rematch bool `json:"rematch,omitzero"`
	// Parent is set if the place is a thread.
	Parent        storage.ChannelID `json:"parent,omitzero"`
	OwnThread     bool              `json:"own_thread,omitzero"`
	PrivateThread bool              `json:"private_thread,omitzero"`
}

// TermsOf returns those on which a side would start a game like this one.
func TermsOf(m match.Match, side chess.Color) Terms {
	terms := Terms{Colour: side, Rules: m.Rules(), Clock: m.Clock, Rated: m.Rated, Solo: m.Solo(), OwnThread: m.OwnThread}
	terms.Blindfold = m.Memo.Blindfold
	if odds := m.Memo.Odds; odds.Role != 0 {
		terms.Odds, terms.OddsReceived = odds.Role, odds.Side != side
	} else if m.FromFEN {
		terms.FEN = cmp.Or(m.Memo.TypedFEN, m.Play.Start().FEN())
	}
	if !terms.Solo {
		terms.Opponent = m.Seats[side.Other()]
	}
	return terms
}

// RematchTerms returns those on which a side of a finished game plays it again, colours swapped.
func RematchTerms(m match.Match, side chess.Color) Terms {
	terms := TermsOf(m, side)
	terms.Colour, terms.Rematch = side.Other(), true
	if m.Rules().Traits().Shuffled && !m.FromFEN && !m.Memo.ReturnGame {
		terms.BackRank = m.Play.Start().FEN()
	}
	if terms.Opponent.State == storage.Taken {
		terms.Opponent.State = storage.Invited
	}
	return terms
}

// An AlreadyOver is a position from which no game can begin.
type AlreadyOver struct{ Cause chess.Cause }

func (e AlreadyOver) Error() string { return "the game is already over: " + string(e.Cause) }

// FirstPosition returns the beginning of a game under the terms.
func (tx *Tx) FirstPosition(terms Terms) (*chess.Game, error) {
	fen := cmp.Or(terms.FEN, terms.BackRank)
	if fen == "" {
		return chess.NewGame(terms.Rules.Start(uint(tx.club.Random()))), nil
	}
	p, err := chess.ParseFEN(terms.Rules, fen)
	if err != nil {
		return nil, err
	}
	play := chess.NewGame(p)
	if outcome, over := play.Outcome(); over {
		return nil, AlreadyOver{outcome.Cause}
	}
	return play, nil
}

// Start begins a game here, and announces it.
func (tx *Tx) Start(terms Terms) (match.Match, error) {
	err := tx.check(func(h Hooks) error {
		if h.CheckStart == nil {
			return nil
		}
		return h.CheckStart(tx)
	})
	if err != nil {
		return match.Match{}, err
	}
	n := Notice{Kind: Opened, RulesUnasked: terms.RulesUnasked && terms.Rules == DefaultRules, OffersAlways: terms.OffersAlways}
	if old, err := tx.Running(); err == nil {
		own := tx.Polls().OwnsCrowd(old, terms.Starter.ID) && !old.BothMoved()
		if !own && !old.YieldsTo(terms.Starter.ID) {
			return match.Match{}, text.Refuse(PlaceIsBusy)
		}
		n.Replaced = !own && !old.Plays(terms.Starter.ID)
		terms.OwnThread = old.OwnThread && !n.Replaced
		old.Abort(match.Replaced, 0)
		tx.Save(old)
	}
	m, err := tx.newMatch(terms)
	if err != nil {
		return m, err
	}
	n.Side, _ = m.SideOf(terms.Starter.ID)
	if m.HasCrowd() {
		tx.Polls().putPoll(Poll{Starter: terms.Starter.ID})
	}
	if m.OwnThread {
		tx.noteOwnThread(terms.Starter.ID)
	}
	tx.SaveAndShow(m, n)
	return m, nil
}

// newMatch makes the game that the terms describe, if the starter may have it.
func (tx *Tx) newMatch(terms Terms) (match.Match, error) {
	if err := tx.CheckStart(terms.Starter.ID, terms.Parent); err != nil {
		return match.Match{}, err
	}
	play, err := tx.FirstPosition(terms)
	if err == nil {
		err = tx.checkGameLimit(terms.Starter.ID)
	}
	if err == nil && terms.Opponent.State == storage.Invited {
		err = tx.Access().checkChallenge(terms.Starter.ID, terms.Opponent.Member)
	}
	if err == nil && terms.Rated && terms.Opponent.State == storage.Invited {
		err = tx.Ratings().checkDailyCap(terms.Starter.ID, terms.Opponent.Member)
	}
	if err != nil {
		return match.Match{}, err
	}
	m := tx.Match(&storage.Game{
		Place: tx.Place, Parent: terms.Parent, Play: play, Clock: terms.Clock,
		Rated: terms.Rated, FromFEN: terms.FEN != "", OwnThread: terms.OwnThread, Rematch: terms.Rematch,
	})
	m.Memo.ReturnGame, m.Memo.PrivateThread = terms.Rematch && terms.BackRank != "", terms.PrivateThread
	if terms.RulesUnasked {
		m.Memo.TypedFEN = terms.FEN
	}
	if terms.Rated && terms.Clock.Time == 0 {
		m.Clock = storage.Clock{Time: 24 * time.Hour, PerMove: true}
	}
	side := terms.Colour
	if terms.RandomColour {
		side = chess.Color(tx.club.Random() % 2)
	}
	terms.handicap(m, side)
	m.Seats[side], m.Seats[side.Other()] = terms.Starter.Seat(storage.Taken), terms.Opponent
	switch {
	case terms.Window != 0:
		m.Seats[side], m.Memo.Crowd.Window = storage.Seat{State: storage.Crowd}, terms.Window
	case terms.Solo:
		m.Seats[side.Other()] = m.Seats[side]
	case terms.Opponent.State == "":
		m.Seats[side.Other()].State = storage.Vacant
	}
	m.Begin()
	return m, tx.checkPractice(m, terms.Starter.ID, m.Play.Position())
}

// CheckStart returns why a member may start nothing here, or nil. A thread counts as its parent.
func (tx *Tx) CheckStart(member storage.UserID, parent storage.ChannelID) error {
	if allowed := tx.ServerSettings().Channels; len(allowed) > 0 && !slices.Contains(allowed, cmp.Or(parent, tx.Place.Channel)) {
		return text.Refuse(WrongChannel, "Channels", text.ChannelLinks(allowed...))
	}
	return tx.CheckMember(member)
}

func (tx *Tx) checkGameLimit(member storage.UserID) error {
	count := len(tx.Polls().crowdsOf(member))
	for m := range tx.Matches(member) {
		if m.Plays(member) && !m.InEvent() {
			count++
		}
	}
	if count >= maxRunningGames {
		return text.Refuse(TooManyGames, "N", maxRunningGames)
	}
	return nil
}

// These tasks start a game in a thread of its own. Both run in the parent's queue.
const (
	OpenThread   task.Kind[ThreadPlan] = "thread"          // It asks Discord for the thread.
	StartPlanned task.Kind[ThreadPlan] = "start in thread" // It starts the game.
)

// A ThreadPlan is a game that waits for its thread.
type ThreadPlan struct {
	Terms  Terms  `json:"terms"`
	Origin Origin `json:"origin"`
	// Nonce is that of the placeholder, if one is needed to hang the thread on.
	Nonce string `json:"nonce"`
	// Thread is set once it is made. It stays zero if Discord makes none in time.
	Thread storage.ChannelID `json:"thread,omitzero"`
}

// PlanThread checks the terms now, and leaves the game to an OpenThread task.
func (tx *Tx) PlanThread(terms Terms) error {
	if _, err := tx.newMatch(terms); err != nil {
		return err
	}
	tx.games++
	t := OpenThread.New(tx.Place, ThreadPlan{Terms: terms, Origin: tx.TakeOrigin(), Nonce: NewNonce()})
	t.Member = terms.Starter.ID
	tx.Schedule(t)
	return nil
}

// StartPlanned starts a planned game in its new thread and links that here, or
// starts it here if the thread is zero. If the game may no longer start, the
// refusal is owed instead.
func (tx *Tx) StartPlanned(terms Terms, thread storage.ChannelID) error {
	err := tx.Try(func() error {
		if thread == 0 {
			_, err := tx.Start(terms)
			return err
		}
		terms.Parent, terms.OwnThread = tx.Place.Channel, true
		m, err := tx.In(thread).Start(terms)
		if err == nil {
			tx.announce(Notice{Kind: Linked, Game: m.ID, Thread: thread})
		}
		return err
	})
	if refusal, refused := errors.AsType[text.Refusal](err); refused {
		tx.announce(Notice{Kind: Refused, Refusal: storeRefusal(refusal)})
		return nil
	}
	return err
}

// DefaultRules are those of a game whose starter and server have named none.
const DefaultRules = chess.Capture

// handicap gives a new game its odds and its blindfold, once the starter's side is known.
func (terms Terms) handicap(m match.Match, side chess.Color) {
	if m.Memo.Blindfold = terms.Blindfold; terms.Odds == 0 {
		return
	}
	if terms.OddsReceived {
		side = side.Other()
	}
	m.Memo.Odds = match.Odds{Role: terms.Odds, Side: side}
	m.Play, m.FromFEN = chess.NewGame(m.Memo.Odds.Apply(m.Play.Start())), true
}
