package play

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/options"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

func start(c *command.Call) (*view.Reply, error) {
	o, err := options.Given(c)
	if err != nil {
		return nil, err
	}
	if o.Linked && !o.Has(options.RulesSlot) {
		o, _ = o.With(options.RulesOption(chess.Standard)) // No other option conflicts with the rules.
	}
	o.RulesUnasked = !o.Has(options.RulesSlot)
	askedForVotes := o.Has(options.WindowSlot)
	o = o.WithDefaults(c.Scene.Settings.Defaults)
	switch {
	case o.Crowd:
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
		case c.Via == command.Console:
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

func checkInvited(c *command.Call, member storage.UserID) error {
	switch user, known := c.Mentioned[member]; {
	case member == c.Member.ID:
		return text.Refuse("start.yourself")
	case !known:
		return text.Refuse("start.unknown_member", "Word", c.Scene.Mention(member))
	case user.Bot:
		return text.Refuse("start.other_bot")
	}
	return nil
}

// begin starts a game, here or in a thread.
func begin(c *command.Call, o options.Set) error {
	o.Starter, o.Parent, o.PrivateThread = c.Member.Player, c.Access.Parent, c.Access.PrivateThread
	if o.Thread && c.Access.CanThread {
		return c.Tx.PlanThread(o.Terms)
	}
	_, err := c.Tx.Start(o.Terms)
	return err
}

func rematch(c *command.Call) (*view.Reply, error) {
	m, err := c.Tx.Current()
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
	return nil, begin(c, options.Set{Terms: club.RematchTerms(m, side)})
}
