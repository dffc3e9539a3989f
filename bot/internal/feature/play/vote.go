package play

import (
	"cmp"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/options"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/vote"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// asVoter returns the game here if the author is part of its crowd.
func asVoter(c *command.Call) (m match.Match, isVoter bool) {
	if game, _ := c.Service.Club.Index.At(c.Place); !game.Crowd {
		return m, false
	}
	m, err := c.Tx.Running()
	return m, err == nil && m.IsVoter(c.Member.ID)
}

// cast answers only an interaction, which must be answered. The board shows the rest.
func cast(c *command.Call, m match.Match, choice vote.Choice) (*view.Reply, error) {
	err := c.Tx.Polls().Vote(m, c.Member.ID, choice)
	if err != nil || c.Via != command.Interaction {
		return nil, err
	}
	return votedReply(c.Scene.Formatter, m.Play.Position(), choice), nil
}

func voteForMove(c *command.Call, m match.Match, typed string) (*view.Reply, error) {
	if err := m.CheckVote(); err != nil {
		return nil, err
	}
	move, err := c.Member.Letters.MoveIn(m.Play, typed)
	if err != nil {
		return nil, err
	}
	return cast(c, m, vote.Choice{Move: move})
}

// seatCrowd fills in what a crowd game leaves to its defaults.
func seatCrowd(c *command.Call, o *options.Set) error {
	if c.Place.Server.Direct() {
		return text.Refuse("crowd.direct")
	}
	o.Window, o.RulesUnasked = cmp.Or(o.Window, match.UsualWindow), false
	switch {
	case o.Opponent.State == "":
		options.AnyComputer.Apply(o)
	case o.Opponent.Member == c.Member.ID:
		o.Opponent = c.Member.Seat(storage.Taken)
	}
	return nil
}

// votedReply confirms a vote to its voter.
func votedReply(v view.Formatter, p chess.Position, c vote.Choice) *view.Reply {
	return v.Private(text.M("crowd.voted", "Choice", view.ChoiceName(p, c)))
}

func isVoter(c *command.Call) bool {
	_, votes := asVoter(c)
	return votes
}
