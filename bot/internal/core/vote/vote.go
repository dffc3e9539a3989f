// Package vote counts a crowd's votes for one turn.
package vote

import (
	"cmp"
	"slices"

	"chessbot/chess"
)

// A Choice is what a vote is for: a move, or one of the two below. It is stored.
type Choice struct {
	Move chess.Move `json:"move,omitzero"`
	Act  string     `json:"act,omitzero"`
}

// The choices that are no moves.
var (
	Resign = Choice{Act: "resign"}
	Draw   = Choice{Act: "draw"}
)

// An Option is a choice that has been proposed.
type Option struct {
	Choice
	Votes int `json:"votes"`
}

// A Tally has the options in the order in which they were first proposed.
type Tally []Option

// Cast counts a vote in place of the voter's earlier one, which may be the zero Choice.
func (t Tally) Cast(choice, earlier Choice) Tally {
	t.Withdraw(earlier)
	if t.indexOf(choice) < 0 {
		t = append(t, Option{Choice: choice})
	}
	t[t.indexOf(choice)].Votes++
	return t
}

// Withdraw takes one vote from a choice, if that has been proposed.
func (t Tally) Withdraw(choice Choice) {
	if at := t.indexOf(choice); at >= 0 {
		t[at].Votes--
	}
}

func (t Tally) indexOf(choice Choice) int {
	return slices.IndexFunc(t, func(o Option) bool { return o.Choice == choice })
}

// Total returns the number of voters.
func (t Tally) Total() (votes int) {
	for _, o := range t {
		votes += o.Votes
	}
	return votes
}

// Ranked returns the options that have a vote, the most first, and among equals the first proposed.
func (t Tally) Ranked() Tally {
	ranked := slices.DeleteFunc(slices.Clone(t), func(o Option) bool { return o.Votes == 0 })
	slices.SortStableFunc(ranked, func(a, b Option) int { return cmp.Compare(b.Votes, a.Votes) })
	return ranked
}

// Winner returns the leading move, unless more than half would draw, or resign and are
// two at least. It returns the zero Option if that leaves nothing.
func (t Tally) Winner() Option {
	for _, o := range t.Ranked() {
		if o.Move != 0 || 2*o.Votes > t.Total() && (o.Choice == Draw || o.Votes >= 2) {
			return o
		}
	}
	return Option{}
}
