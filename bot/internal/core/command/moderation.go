package command

import (
	"cmp"
	"strconv"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

var (
	rulings    = map[string]chess.Result{"white": chess.WhiteWins, "black": chess.BlackWins, "draw": chess.Draw}
	errNotAMod = text.Refuse("order.moderators_only")
)

func errNoMember(c *call) error { return text.Refuse("order.name_a_member", "Usage", c.cmd.synopsis()) }

func end(c *call) (*view.Reply, error) {
	ruling, rules := rulings[keyword(c, "result")]
	_, namesMember := c.args["member"]
	switch typed := arg[string](c, "result"); {
	case typed != "" && (!rules || namesMember || arg[bool](c, "all")):
		return nil, c.cmd.unknownArgument(typed)
	case namesMember || arg[bool](c, "all"):
		return endAll(c)
	case arg[string](c, "game") != "":
		m, err := visibleGame(c)
		if err != nil {
			return nil, err
		}
		if m.Ending != nil || m.Place != c.Place {
			return endElsewhere(c, m, ruling)
		}
	}
	return nil, c.tx.Propose(func(m match.Match) (*storage.Offer, error) {
		if rules {
			return nil, m.Rule(c.Member.ID, c.Member.Admin, ruling)
		}
		return m.End(c.Member.ID, c.Member.Admin || c.tx.OwnsCrowd(m, c.Member.ID))
	})
}

// visibleGame returns the game whose id is the argument. One that the asker cannot view is unknown.
func visibleGame(c *call) (match.Match, error) {
	id, err := gameID(c)
	if err != nil {
		return match.Match{}, err
	}
	m, err := c.tx.Anywhere(id)
	if err != nil || !c.canView(club.VenueOf(m)) {
		return match.Match{}, text.Refuse("order.unknown_game", "ID", id)
	}
	return m, nil
}

func endElsewhere(c *call, m match.Match, ruling chess.Result) (*view.Reply, error) {
	switch {
	case m.Ending != nil:
		return nil, text.Refuse("order.already_over", "ID", m.ID)
	case !c.Member.AdminOf(cmp.Or(m.Parent, m.Place.Channel)):
		return nil, text.Refuse("order.not_admin_there", "ID", m.ID)
	}
	err := c.tx.ScheduleRuling(m, c.Member.ID, club.Ruling{Result: ruling})
	return c.scene.RulingScheduled(m), err
}

func endAll(c *call) (*view.Reply, error) {
	member := arg[storage.UserID](c, "member")
	switch {
	case !c.Member.Moderator:
		return nil, errNotAMod
	case member == 0 || !arg[bool](c, "all") && c.Slash == "" || arg[string](c, "game") != "":
		return nil, text.Refuse("order.name_a_member", "Usage", "end all @member")
	}
	return c.scene.Say(text.M("order.aborted_all", "Player", c.scene.Mention(member), "N", c.tx.AbortAll(member, c.Member.ID))), nil
}

func correct(c *call) (*view.Reply, error) {
	result, known := rulings[keyword(c, "result")]
	switch typed := arg[string](c, "result"); {
	case !c.Member.Moderator:
		return nil, errNotAMod
	case typed == "" || arg[string](c, "game") == "":
		return nil, text.Refuse("order.result_usage")
	case keyword(c, "result") == "void":
		result = chess.NoResult
	case !known:
		return nil, c.cmd.unknownArgument(typed)
	}
	m, err := visibleGame(c)
	if err != nil {
		return nil, err
	}
	return nil, c.tx.Correct(m, c.Member.ID, result)
}

func bar(c *call) (*view.Reply, error) {
	member, typed := arg[storage.UserID](c, "member"), arg[string](c, "length")
	length, fits := phrase.Span(cmp.Or(typed, "1d"), 10*time.Second, 365*24*time.Hour)
	page, notAPage := strconv.Atoi(cmp.Or(typed, "1")) // A typed page is bound to the length, which takes all words.
	switch {
	case !c.Member.Moderator:
		return nil, errNotAMod
	case member == 0 && notAPage == nil:
		return c.scene.Bars(argOr(c, "page", page))
	case member == 0:
		return nil, errNoMember(c)
	case !fits:
		return nil, text.Refuse("order.bad_length", "Word", text.Quote(typed))
	case c.Mentioned[member].Moderator || c.Mentioned[member].Bot || member == c.Member.ID:
		return nil, text.Refuse("order.cannot_bar")
	}
	return c.scene.Barred(member, c.tx.Bar(member, c.Member.ID, length)), nil
}

func unbar(c *call) (*view.Reply, error) {
	member := arg[storage.UserID](c, "member")
	switch {
	case !c.Member.Moderator:
		return nil, errNotAMod
	case member == 0:
		return nil, errNoMember(c)
	}
	return c.scene.Say(text.M("order.unbarred", "Player", c.scene.Mention(member))), c.tx.Unbar(member, c.Member.ID)
}

func block(c *call) (*view.Reply, error) {
	switch member := arg[storage.UserID](c, "member"); {
	case member == 0:
		return c.scene.Blocks(c.tx.Preferences(c.Member.ID), c.answerPrivately(), argOr(c, "page", 1))
	case member == c.Member.ID || c.Mentioned[member].Bot:
		return nil, text.Refuse("order.cannot_block")
	default:
		return c.scene.Private(text.M("order.blocked", "Player", c.scene.Mention(member))), c.tx.Block(c.Member.ID, member, !c.answerPrivately())
	}
}

func unblock(c *call) (*view.Reply, error) {
	member := arg[storage.UserID](c, "member")
	if member == 0 {
		return nil, errNoMember(c)
	}
	return c.scene.Private(text.M("order.unblocked", "Player", c.scene.Mention(member))), c.tx.Unblock(c.Member.ID, member)
}
