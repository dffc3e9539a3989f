package play

import (
	"cmp"
	"fmt"
	"slices"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

func listGames(c *command.Call) (*view.Reply, error) {
	if command.Arg[bool](c, "all") {
		return listAllGames(c)
	}
	rank := func(m match.Match) int {
		if m.WaitsFor(c.Member.ID) {
			return 0
		}
		return 1
	}
	games := slices.Collect(c.Tx.Matches(c.Member.ID))
	if c.Place.Server.Direct() {
		games = c.Tx.MatchesEverywhere(c.Member.ID)
	}
	slices.SortFunc(games, func(a, b match.Match) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), c.Tx.Deadline(a).Compare(c.Tx.Deadline(b)),
			cmp.Compare(a.Place.Channel, b.Place.Channel))
	})
	page, err := view.PageOf(slices.Values(games), command.ArgOr(c, "page", 1))
	if err != nil {
		return nil, err
	}
	return ownGames(c.Scene, page, c.Member.ID), nil
}

func listAllGames(c *command.Call) (*view.Reply, error) {
	if !c.Member.Admin {
		return nil, text.Refuse("games.admins_only")
	}
	games := slices.DeleteFunc(slices.SortedStableFunc(c.Tx.Matches(0), longestIdleFirst),
		func(m match.Match) bool { return !c.MayListGame(m) })
	page, err := view.PageOf(slices.Values(games), command.ArgOr(c, "page", 1))
	if err != nil {
		return nil, err
	}
	return allGamesReply(c.Scene, page), nil
}

func longestIdleFirst(a, b match.Match) int { return cmp.Compare(a.TurnBegan, b.TurnBegan) }

// ownGames lists a member's running games.
func ownGames(s view.Scene, p view.Page[match.Match], member storage.UserID) *view.Reply {
	if len(p.Entries) == 0 {
		return s.Private(text.M("games.none_own"))
	}
	r := s.Private(text.M("games.own"))
	for _, m := range p.Entries {
		entry := gameEntry(s, m)
		if m.WaitsFor(member) {
			entry = text.Inline(entry, text.Bold(text.M("games.your_move")))
		}
		r.AddLines(entry)
	}
	r.AddNotes(p.Pointer("games")...)
	return r
}

// allGamesReply lists running games for an admin.
func allGamesReply(s view.Scene, p view.Page[match.Match]) *view.Reply {
	if len(p.Entries) == 0 {
		return s.Private(text.M("games.none_all"))
	}
	r := s.Private(text.M("games.all"))
	for _, m := range p.Entries {
		r.AddLines(gameEntry(s, m))
	}
	r.AddNotes(append(p.Pointer("games all"), text.M("games.how_to_end"))...)
	return r
}

func gameEntry(s view.Scene, m match.Match) text.Message {
	id := ""
	if m.Place.Server == s.Tx.Place.Server { // Each server counts its own games, so another's id would mean a wrong one here.
		id = fmt.Sprintf("#%d ", m.ID)
	}
	parts := []text.Message{text.M("games.entry", "ID", id, "Channel", text.ChannelLink(m.Place.Channel),
		"White", s.ShortName(m.Seats[chess.White]), "Black", s.ShortName(m.Seats[chess.Black]))}
	if before, last, ok := m.Play.Last(); ok {
		parts = append(parts, text.Raw(before.Numbered(last)))
	}
	return text.Inline(append(parts, text.M("games.times", "Idle", text.Duration(m.Idle()), "Deadline", s.When(s.Tx.Deadline(m))))...)
}
