package view

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// RulingScheduled tells an admin where their ending shows.
func (v Formatter) RulingScheduled(m match.Match) *Reply {
	return v.Say(text.M("order.intervened", "ID", m.ID, "Channel", text.ChannelLink(m.Place.Channel)))
}

// Barred confirms a bar.
func (v Formatter) Barred(member storage.UserID, until time.Time) *Reply {
	return v.Say(text.M("order.barred", "Player", v.Mention(member), "Until", text.RelativeTime(until)))
}

// Bars lists a page of those in force, the soonest to end first.
func (s Scene) Bars(page int) (*Reply, error) {
	const onAPage = 35
	bars := s.Tx.Bars()
	if len(bars) == 0 {
		return s.Private(text.M("order.no_bars")), nil
	}
	members := slices.SortedFunc(maps.Keys(bars), func(a, b storage.UserID) int { return cmp.Or(bars[a].Compare(bars[b]), cmp.Compare(a, b)) })
	p, err := pageOfSize(slices.Values(members), page, onAPage)
	r := s.Private(text.M("order.bars", "N", len(bars)))
	for _, member := range p.entries {
		r.Lines = append(r.Lines, text.Inline(s.Mention(member), text.Raw(text.RelativeTime(bars[member]))))
	}
	r.Notes = p.pointer("bar")
	return r, err
}

// Blocks lists a page of a member's own. In public it lists only those that were given in public.
func (v Formatter) Blocks(likes club.Preferences, private bool, page int) (*Reply, error) {
	const onAPage = 50
	blocked := likes.BlockedInPublic
	if private {
		blocked = likes.Blocked
	}
	p, err := pageOfSize(slices.Values(blocked), page, onAPage)
	var mentions []text.Message
	for _, member := range p.entries {
		mentions = append(mentions, v.Mention(member))
	}
	r := v.Private(text.M("order.no_blocks"))
	if len(blocked) > 0 {
		r = v.Private(text.M("order.blocks", "N", len(blocked)), text.Join(" ", mentions...))
	}
	if !private {
		r.Notes = append(p.pointer("block"), text.M("order.private_blocks"))
	} else if p.next != 0 {
		r.Notes = []text.Message{text.M("order.more_blocks", "Page", p.next)}
	}
	return r, err
}

// Entry words a line of the results channel.
func (s Scene) Entry(e club.Entry, m match.Match, by storage.UserID) *Reply {
	switch e.Kind {
	case club.BarEntry:
		return s.Say(text.M("order.bar_entry", "By", s.Mention(by), "Player", s.Mention(e.Barred), "Until", text.RelativeTime(e.Until)))
	case club.UnbarEntry:
		return s.Say(text.M("order.unbar_entry", "By", s.Mention(by), "Player", s.Mention(e.Barred)))
	}
	parts := []text.Message{s.resultLine(m), s.cause(m)}
	if m.Ending.Ratings != [2]storage.RatingChange{} {
		parts = append(parts, ratingChanges(m, s.Name))
	}
	return s.Say(text.Inline(parts...))
}

// resultLine is "#10 alice – bob 1-0".
func (v Formatter) resultLine(m match.Match) text.Message {
	result := text.Raw(figures(m.Ending.Result))
	if m.Ending.Result == chess.NoResult {
		result = text.M("result.aborted")
	}
	return text.M("order.result", "ID", m.ID, "White", v.ShortName(m.Seats[chess.White]), "Black", v.ShortName(m.Seats[chess.Black]), "Result", text.Bold(result))
}

func (s Scene) correction(n club.Notice, m match.Match) *Reply {
	r := s.Say(text.Inline(s.resultLine(m), text.M(resultKeys[m.Ending.Result]), s.cause(m)))
	if m.Ending.Result == chess.NoResult {
		r = s.Say(text.Inline(s.resultLine(m), s.cause(m)))
	}
	if !m.Rated {
		return r
	}
	for side, change := range n.Ratings {
		if seat := m.Seats[side]; seat.Member != 0 {
			r.Lines = append(r.Lines, text.M("order.rating_now", "Player", s.Name(seat),
				"Before", rounded(change.Before), "After", ratingFigure(change.After, change.Provisional)))
		}
	}
	r.Notes = []text.Message{text.M("order.replayed")}
	if m.Memo.Ledger == 0 {
		r.Notes = []text.Message{text.M("order.only_players")}
	}
	return r
}
