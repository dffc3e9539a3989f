package moderation

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// barredReply confirms a bar.
func barredReply(v view.Formatter, member storage.UserID, until time.Time) *view.Reply {
	return v.Say(text.M("order.barred", "Player", v.Mention(member), "Until", text.RelativeTime(until)))
}

// barsReply lists a page of those in force, the soonest to end first.
func barsReply(s view.Scene, page int) (*view.Reply, error) {
	const onAPage = 35
	bars := barsInForce(s.Tx)
	if len(bars) == 0 {
		return s.Private(text.M("order.no_bars")), nil
	}
	members := slices.SortedFunc(maps.Keys(bars),
		func(a, b storage.UserID) int { return cmp.Or(bars[a].Compare(bars[b]), cmp.Compare(a, b)) })
	p, err := view.PageOfSize(slices.Values(members), page, onAPage)
	r := s.Private(text.M("order.bars", "N", len(bars)))
	for _, member := range p.Entries {
		r.AddLines(text.Inline(s.Mention(member), text.Raw(text.RelativeTime(bars[member]))))
	}
	r.AddNotes(p.Pointer("bar")...)
	return r, err
}

// blocksReply lists a page of a member's own. In public it lists only those that were given in public.
func blocksReply(v view.Formatter, likes club.Preferences, private bool, page int) (*view.Reply, error) {
	const onAPage = 50
	blocked := likes.BlockedInPublic
	if private {
		blocked = likes.Blocked
	}
	p, err := view.PageOfSize(slices.Values(blocked), page, onAPage)
	var mentions []text.Message
	for _, member := range p.Entries {
		mentions = append(mentions, v.Mention(member))
	}
	r := v.Private(text.M("order.no_blocks"))
	if len(blocked) > 0 {
		r = v.Private(text.M("order.blocks", "N", len(blocked)), text.Join(" ", mentions...))
	}
	if !private {
		r.AddNotes(append(p.Pointer("block"), text.M("order.private_blocks"))...)
	} else if p.Next != 0 {
		r.AddNotes(text.M("order.more_blocks", "Page", p.Next))
	}
	return r, err
}
