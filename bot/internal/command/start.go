package command

import (
	"time"

	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

func start(c *call) (*Reply, error) {
	o, err := c.parseOptions(c.args)
	if err != nil {
		return nil, err
	}
	o = c.withDefaults(o)
	if c.Place.Server.Direct() {
		switch {
		case o.rated || o.opponent.State == storage.Invited:
			return nil, refuse("start.direct")
		case o.solo || o.opponent.State == storage.Computer:
		case c.Via == Console:
			o.solo = true
		default:
			o.opponent = storage.Seat{State: storage.Computer, Level: int(engine.DefaultLevel)}
		}
	}
	if o.opponent.State == storage.Invited {
		if err := c.checkInvited(o.opponent.Member); err != nil {
			return nil, err
		}
	}
	return c.begin(o)
}

func (c *call) checkInvited(member storage.UserID) error {
	switch user, known := c.Mentioned[member]; {
	case member == c.Member.ID:
		return refuse("start.yourself")
	case !known:
		return refuse("start.unknown_member", "Word", c.mention(member))
	case user.Bot:
		return refuse("start.other_bot")
	}
	return nil
}

// begin starts a game, here or in a thread.
func (c *call) begin(o options) (*Reply, error) {
	m, err := c.newMatch(o)
	if err != nil {
		return nil, err
	}
	if o.thread && c.Bot.CanThread {
		c.out.Thread = c.planThread(m)
		return nil, nil
	}
	lines, err := c.makeRoom()
	if err != nil {
		return nil, err
	}
	c.save(m)
	title := text.M("guide.title", "Options", describeOptions(m.Game))
	if o.opponent.State == storage.Invited {
		title = text.M("guide.challenge", "Starter", c.mention(c.Member.ID), "Player", c.occupant(o.opponent), "Options", describeOptions(m.Game))
	}
	r := c.show(m, append(lines, title)...)
	r.notes = append(r.notes, text.Raw(""), text.M("guide.moving"), text.M("guide.rules_"+o.rules.String()))
	c.ping(r, o.opponent)
	return r, nil
}

// newMatch makes the game that the options describe, if the member may have it.
func (c *call) newMatch(o options) (match.Match, error) {
	switch {
	case o.needsEngine() && o.rules == chess.Capture:
		return match.Match{}, refuse("start.engine_rules", "Level", o.opponent.Level)
	case o.needsEngine() && !c.Engine.HasProgram():
		return match.Match{}, refuse("start.no_engine")
	}
	play, err := c.firstPosition(o)
	if err == nil {
		err = c.checkGameLimit()
	}
	if err == nil && o.rated && o.opponent.State == storage.Invited {
		err = c.checkDailyCap(c.Member.ID, o.opponent.Member)
	}
	if err != nil {
		return match.Match{}, err
	}
	m := c.match(&storage.Game{
		Place: c.Place, Parent: c.Parent, Play: play, Clock: o.clock,
		Rated: o.rated, FromFEN: o.fen != "", OwnThread: c.OwnThread, Rematch: o.rematch,
	})
	if o.rated && o.clock.Time == 0 {
		m.Clock = storage.Clock{Time: 24 * time.Hour, PerMove: true}
	}
	if o.random {
		o.colour = chess.Color(c.Random() % 2)
	}
	m.Seats[o.colour], m.Seats[o.colour.Other()] = c.Member.Seat(storage.Taken), o.opponent
	if o.solo {
		m.Seats[o.colour.Other()] = m.Seats[o.colour]
	} else if o.opponent.State == "" {
		m.Seats[o.colour.Other()].State = storage.Vacant
	}
	m.Begin()
	return m, nil
}

func (c *call) firstPosition(o options) (*chess.Game, error) {
	if o.fen == "" {
		return chess.NewGame(o.rules.Start(uint(c.Random()))), nil
	}
	p, err := chess.ParseFEN(o.rules, o.fen)
	if err != nil {
		return nil, err
	}
	play := chess.NewGame(p)
	if outcome, over := play.Outcome(); over {
		return nil, refuse("fen.refused", "Problem", text.M("fen.over", "Cause", text.M("cause."+string(outcome.Cause))))
	}
	return play, nil
}

// makeRoom aborts the game that runs here if it has held the channel alone for too long.
func (c *call) makeRoom() ([]text.Message, error) {
	g := c.tx.Game(c.Place)
	if g == nil {
		return nil, nil
	}
	m := c.match(g)
	if left, yields := m.HeldFor(); !yields || left > 0 || m.Plays(c.Member.ID) {
		return nil, c.busy(m)
	}
	m.Abort(match.Replaced, 0)
	c.save(m)
	return []text.Message{text.M("guide.replaced")}, nil
}

func (c *call) busy(m match.Match) error {
	if c.Via == Console {
		return refuse("console.busy")
	}
	sentences := []text.Message{text.M("start.busy",
		"White", c.occupant(m.Seats[chess.White]), "Black", c.occupant(m.Seats[chess.Black]), "Idle", text.Duration(m.Idle()))}
	switch playing := m.Plays(c.Member.ID); {
	case c.Bot.CanThread:
		sentences = append(sentences, text.M("start.use_thread"))
	case playing:
		sentences = append(sentences, text.M("start.end_first"))
	default:
		sentences = append(sentences, text.M("start.use_channel"))
	}
	if left, yields := m.HeldFor(); yields && left > 0 && !m.Plays(c.Member.ID) {
		sentences = append(sentences, text.M("start.yields", "Time", text.Duration(left)))
	}
	return refusal{text.Join(" ", sentences...)}
}

func (c *call) planThread(m match.Match) *Thread {
	names := []string{c.Member.Name}
	if side, waiting := m.Waiting(); waiting && m.Seats[side].Name != "" {
		names = append(names, m.Seats[side].Name)
	}
	r := c.say()
	return &Thread{
		Name: r.printer.Print(text.M("guide.thread_name", "Names", text.Join(" – ", names...))),
		Link: func(thread storage.ChannelID) *Reply {
			r.lines = []text.Message{text.M("guide.thread", "Thread", channelLink(thread))}
			return r
		},
	}
}

func describeOptions(g *storage.Game) text.Message {
	parts := []text.Message{text.Raw(g.Play.Start().Rules().String())}
	switch clock := g.Clock; {
	case clock.PerMove:
		parts = append(parts, text.M("time.per_move", "Time", text.Duration(clock.Time)))
	case clock.Increment > 0:
		parts = append(parts, text.M("time.increment", "Time", text.Duration(clock.Time), "Increment", text.Duration(clock.Increment)))
	case clock.Time > 0:
		parts = append(parts, text.Duration(clock.Time))
	}
	if g.Rated {
		parts = append(parts, text.M("guide.rated"))
	}
	return text.Join(", ", parts...)
}
