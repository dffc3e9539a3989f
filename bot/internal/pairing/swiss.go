package pairing

import (
	"cmp"
	"errors"
	"slices"

	"chessbot/bot/internal/pairing/matching"
)

// Why Swiss gives no pairing.
var (
	ErrNoPairing = errors.New("there is no legal pairing for the next round")
	ErrOver      = errors.New("no round is left to pair")
)

// A ColourRule says whether two players who must both have the same colour may meet.
type ColourRule bool

// FIDE keeps the rule, and leaves the rest to the arbiter.
const (
	KeepColourRule   ColourRule = true
	GiveUpColourRule ColourRule = false
)

// A round is one being paired.
type round struct {
	Tournament
	rule   ColourRule
	played int
	// byeScore is that of whoever gets the bye, and negative if nobody does.
	byeScore float64
}

// Swiss pairs the next round by the Dutch system, in the order of the boards.
func (t Tournament) Swiss(rule ColourRule) ([]Pair, error) {
	r := &round{Tournament: t, rule: rule, played: t.rounds(), byeScore: -1}
	if t.Planned != 0 && r.played >= t.Planned {
		return nil, ErrOver
	}
	field := r.field()
	var pairs [][2]*contender
	var left []*contender
	switch {
	case r.played == 0 && len(t.Apart) == 0:
		half := len(field) / 2
		for i := range half {
			pairs = append(pairs, [2]*contender{field[i], field[half+i]})
		}
		left = field[2*half:]
	case !r.settleBye(field):
		return nil, ErrNoPairing
	default:
		pairs, left = r.pairBrackets(field)
	}

	slices.SortFunc(pairs, func(a, b [2]*contender) int {
		return cmp.Or(cmp.Compare(b[0].score, a[0].score), cmp.Compare(b[1].score, a[1].score), cmp.Compare(a[0].index, b[0].index))
	})
	var boards []Pair
	for _, pair := range pairs {
		var board Pair
		colour := r.colourOf(pair[0], pair[1])
		board[colour], board[colour.Other()] = pair[0].index, pair[1].index
		boards = append(boards, board)
	}
	for _, c := range left {
		boards = append(boards, Pair{c.index, Nobody})
	}
	return boards, nil
}

// mayMeet holds the criteria that are never broken.
func (r *round) mayMeet(a, b *contender) bool {
	clash := a.strength == absolute && b.strength == absolute && a.wants == b.wants
	return !a.met[b.index] && (!clash || a.topscorer || b.topscorer || r.rule == GiveUpColourRule)
}

func (r *round) mayHaveBye(c *contender) bool { return !c.hadFreePoint && c.score == r.byeScore }

// settleBye finds the lowest score that can have the bye, and reports whether the field can be paired at all.
func (r *round) settleBye(field []*contender) bool {
	if len(field)%2 == 0 {
		return r.pairable(field, 0)
	}
	for _, c := range slices.Backward(field) {
		if !c.hadFreePoint && c.score != r.byeScore {
			r.byeScore = c.score
			if r.pairable(field, 0) {
				return true
			}
		}
	}
	return false
}

// pairable reports whether all of some players can be paired, if the first so many may not meet each other.
func (r *round) pairable(players []*contender, movers int) bool {
	g := matching.NewGraph(len(players)+len(players)%2, 1)
	for i, a := range players {
		for j := max(i+1, movers); j < len(players); j++ {
			if r.mayMeet(a, players[j]) {
				g.Join(i, j).Add(1, 0)
			}
		}
		if len(players)%2 == 1 && r.mayHaveBye(a) {
			g.Join(i, len(players)).Add(1, 0)
		}
	}
	return !slices.Contains(g.Solve(), matching.Unmatched)
}

// pairBrackets works down the scores. Whoever is left over from a bracket moves into the next.
func (r *round) pairBrackets(field []*contender) (pairs [][2]*contender, left []*contender) {
	for len(field) > 0 {
		residents := scoreGroup(field)
		b := &bracket{round: r, movers: left, residents: residents, below: field[len(residents):]}
		pairs = append(pairs, b.pair()...)
		field, left = b.below, slices.Concat(b.movers, b.residents)
	}
	return pairs, left
}

// scoreGroup returns the first players, as far as they have the same score.
func scoreGroup(ranked []*contender) []*contender {
	end := slices.IndexFunc(ranked, func(c *contender) bool { return c.score != ranked[0].score })
	if end < 0 {
		return ranked
	}
	return ranked[:end]
}
