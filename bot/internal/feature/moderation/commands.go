package moderation

import (
	"cmp"
	"strconv"
	"time"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

func correct(c *command.Call) (*view.Reply, error) {
	result, known := command.Rulings[command.Keyword(c, "result")]
	switch typed := command.Arg[string](c, "result"); {
	case !c.Member.Moderator:
		return nil, command.ErrNotAModerator
	case typed == "" || command.Arg[string](c, "game") == "":
		return nil, text.Refuse("order.result_usage")
	case command.Keyword(c, "result") == "void":
		result = chess.NoResult
	case !known:
		return nil, c.Spec.UnknownArgument(typed)
	}
	m, err := command.VisibleGame(c)
	if err != nil {
		return nil, err
	}
	return nil, c.Tx.Correct(m, c.Member.ID, result)
}

func bar(c *command.Call) (*view.Reply, error) {
	member, typed := command.Arg[storage.UserID](c, "member"), command.Arg[string](c, "length")
	length, fits := phrase.Span(cmp.Or(typed, "1d"), 10*time.Second, 365*24*time.Hour)
	page, notAPage := strconv.Atoi(cmp.Or(typed, "1")) // A typed page is bound to the length, which takes all words.
	switch {
	case !c.Member.Moderator:
		return nil, command.ErrNotAModerator
	case member == 0 && notAPage == nil:
		return barsReply(c.Scene, command.ArgOr(c, "page", page))
	case member == 0:
		return nil, command.RefuseWithoutMember(c)
	case !fits:
		return nil, text.Refuse("order.bad_length", "Word", text.Quote(typed))
	case c.Mentioned[member].Moderator || c.Mentioned[member].Bot || member == c.Member.ID:
		return nil, text.Refuse("order.cannot_bar")
	}
	return barredReply(c.Scene.Formatter, member, addBar(c.Tx, member, c.Member.ID, length)), nil
}

func unbar(c *command.Call) (*view.Reply, error) {
	member := command.Arg[storage.UserID](c, "member")
	switch {
	case !c.Member.Moderator:
		return nil, command.ErrNotAModerator
	case member == 0:
		return nil, command.RefuseWithoutMember(c)
	}
	return c.Scene.Say(text.M("order.unbarred", "Player", c.Scene.Mention(member))), liftBar(c.Tx, member, c.Member.ID)
}

func block(c *command.Call) (*view.Reply, error) {
	switch member := command.Arg[storage.UserID](c, "member"); {
	case member == 0:
		return blocksReply(c.Scene.Formatter, c.Tx.Preferences(c.Member.ID), c.AnswerPrivately(), command.ArgOr(c, "page", 1))
	case member == c.Member.ID || c.Mentioned[member].Bot:
		return nil, text.Refuse("order.cannot_block")
	default:
		return c.Scene.Private(text.M("order.blocked", "Player", c.Scene.Mention(member))), c.Tx.Access().Block(c.Member.ID, member,
			!c.AnswerPrivately())
	}
}

func unblock(c *command.Call) (*view.Reply, error) {
	member := command.Arg[storage.UserID](c, "member")
	if member == 0 {
		return nil, command.RefuseWithoutMember(c)
	}
	return c.Scene.Private(text.M("order.unblocked", "Player", c.Scene.Mention(member))), c.Tx.Access().Unblock(c.Member.ID, member)
}
