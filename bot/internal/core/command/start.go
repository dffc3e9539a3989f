package command

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

func start(c *call) (*view.Reply, error) {
	o, err := givenOptions(c)
	if err != nil {
		return nil, err
	}
	if o.linked && !o.has(rulesSlot) {
		o, _ = o.with(rulesOption(chess.Standard)) // No other option conflicts with the rules.
	}
	o.RulesUnasked = !o.has(rulesSlot)
	askedForVotes := o.has(windowSlot)
	o = o.withDefaults(c.scene.Settings.Defaults)
	switch {
	case o.crowd:
		err = seatCrowd(c, &o)
	case askedForVotes:
		err = text.Refuse("crowd.votes_alone")
	default:
		o.Window = 0
	}
	if err != nil {
		return nil, err
	}
	if c.Place.Server.Direct() {
		switch {
		case o.Rated || o.Opponent.State == storage.Invited:
			return nil, text.Refuse("start.direct")
		case o.Solo || o.Opponent.State == storage.Computer:
		case c.Via == Console:
			o.Solo = true
		default:
			o.Opponent = storage.Seat{State: storage.Computer, Level: int(level.Default)}
		}
	}
	if o.Opponent.State == storage.Invited {
		if err := checkInvited(c, o.Opponent.Member); err != nil {
			return nil, err
		}
	}
	return nil, begin(c, o)
}

func checkInvited(c *call, member storage.UserID) error {
	switch user, known := c.Mentioned[member]; {
	case member == c.Member.ID:
		return text.Refuse("start.yourself")
	case !known:
		return text.Refuse("start.unknown_member", "Word", c.scene.Mention(member))
	case user.Bot:
		return text.Refuse("start.other_bot")
	}
	return nil
}

// begin starts a game, here or in a thread.
func begin(c *call, o options) error {
	o.Starter, o.Parent, o.PrivateThread = c.Member.Player, c.Access.Parent, c.Access.PrivateThread
	if o.thread && c.Access.CanThread {
		return c.tx.PlanThread(o.Terms)
	}
	_, err := c.tx.Start(o.Terms)
	return err
}

func rematch(c *call) (*view.Reply, error) {
	m, err := c.tx.Current()
	if err != nil {
		return nil, err
	}
	side, played := m.SideOf(c.Member.ID)
	switch {
	case m.InEvent():
		return nil, text.Refuse(match.NotInAnEvent)
	case m.Ending == nil && m.Rematch && m.CheckJoin(c.Member.ID) == nil:
		return join(c)
	case m.Ending == nil:
		return nil, text.Refuse(club.PlaceIsBusy)
	case !played:
		return nil, text.Refuse("start.not_last_player")
	case !m.HasRival():
		return nil, text.Refuse("start.no_rival")
	}
	return nil, begin(c, options{Terms: club.RematchTerms(m, side)})
}
