package play

import (
	"cmp"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

func end(c *command.Call) (*view.Reply, error) {
	ruling, rules := command.Rulings[command.Keyword(c, "result")]
	_, namesMember := c.Args["member"]
	switch typed := command.Arg[string](c, "result"); {
	case typed != "" && (!rules || namesMember || command.Arg[bool](c, "all")):
		return nil, c.Spec.UnknownArgument(typed)
	case namesMember || command.Arg[bool](c, "all"):
		return endAll(c)
	case command.Arg[string](c, "game") != "":
		m, err := command.VisibleGame(c)
		if err != nil {
			return nil, err
		}
		if m.Ending != nil || m.Place != c.Place {
			return endElsewhere(c, m, ruling)
		}
	}
	return nil, c.Tx.Propose(func(m match.Match) (*storage.Offer, error) {
		if rules {
			return nil, m.Rule(c.Member.ID, c.Member.Admin, ruling)
		}
		return m.End(c.Member.ID, c.Member.Admin || c.Tx.Polls().OwnsCrowd(m, c.Member.ID))
	})
}

func endElsewhere(c *command.Call, m match.Match, ruling chess.Result) (*view.Reply, error) {
	switch {
	case m.Ending != nil:
		return nil, text.Refuse("order.already_over", "ID", m.ID)
	case !c.Member.AdminOf(cmp.Or(m.Parent, m.Place.Channel)):
		return nil, text.Refuse("order.not_admin_there", "ID", m.ID)
	}
	err := c.Tx.ScheduleRuling(m, c.Member.ID, club.Ruling{Result: ruling})
	return rulingScheduled(c.Scene.Formatter, m), err
}

func endAll(c *command.Call) (*view.Reply, error) {
	member := command.Arg[storage.UserID](c, "member")
	switch {
	case !c.Member.Moderator:
		return nil, command.ErrNotAModerator
	case member == 0 || !command.Arg[bool](c, "all") && c.Slash == "" || command.Arg[string](c, "game") != "":
		return nil, text.Refuse("order.name_a_member", "Usage", "end all @member")
	}
	return c.Scene.Say(text.M("order.aborted_all", "Player", c.Scene.Mention(member), "N", c.Tx.AbortAll(member, c.Member.ID))), nil
}

// rulingScheduled tells an admin where their ending shows.
func rulingScheduled(v view.Formatter, m match.Match) *view.Reply {
	return v.Say(text.M("order.intervened", "ID", m.ID, "Channel", text.ChannelLink(m.Place.Channel)))
}
