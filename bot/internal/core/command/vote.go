package command

import (
	"cmp"
	"strings"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/vote"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// asVoter returns the game here if the author is part of its crowd.
func asVoter(c *call) (m match.Match, isVoter bool) {
	if game, _ := c.service.Club.Index.At(c.Place); !game.Crowd {
		return m, false
	}
	m, err := c.tx.Running()
	return m, err == nil && m.IsVoter(c.Member.ID)
}

// cast answers only an interaction, which must be answered. The board shows the rest.
func cast(c *call, m match.Match, choice vote.Choice) (*view.Reply, error) {
	err := c.tx.Vote(m, c.Member.ID, choice)
	if err != nil || c.Via != Interaction {
		return nil, err
	}
	return c.scene.Voted(m.Play.Position(), choice), nil
}

func voteForMove(c *call, m match.Match, typed string) (*view.Reply, error) {
	if err := m.CheckVote(); err != nil {
		return nil, err
	}
	move, err := phrase.MoveIn(m.Play, typed)
	if err != nil {
		return nil, err
	}
	return cast(c, m, vote.Choice{Move: move})
}

// IsVote reports whether a request could be one, in a crowd game.
func IsVote(req Request) bool {
	cmd := read(req).cmd
	return cmd.moves || cmd == button || cmd.name == "draw" || cmd.name == "resign" || cmd.name == "accept"
}

var crowdOption = option{slot: crowdSlot, meaning: "crowd", apply: func(o *options) { o.crowd = true }}

// windowOption reads the length that follows "votes".
func windowOption(words []string) (option, []string, error) {
	length, used := phrase.Duration(words)
	if used == 0 || length < match.ShortestWindow || length > match.LongestWindow {
		return option{}, nil, text.Refuse("crowd.bad_window", "Word", text.Quote("votes "+strings.Join(words[:min(max(used, 1), len(words))], " ")))
	}
	return option{slot: windowSlot, meaning: "votes " + length.String(), apply: func(o *options) { o.Window = length }}, words[used:], nil
}

// seatCrowd fills in what a crowd game leaves to its defaults.
func seatCrowd(c *call, o *options) error {
	if c.Place.Server.Direct() {
		return text.Refuse("crowd.direct")
	}
	o.Window, o.RulesUnasked = cmp.Or(o.Window, match.UsualWindow), false
	switch {
	case o.Opponent.State == "":
		anyComputer.apply(o)
	case o.Opponent.Member == c.Member.ID:
		o.Opponent = c.Member.Seat(storage.Taken)
	}
	return nil
}
