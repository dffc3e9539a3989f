package pairing

import (
	"slices"

	"chessbot/bot/internal/pairing/matching"
)

// A bracket is the players of one score, and the movers left over from above. All lists are by rank.
type bracket struct {
	*round
	movers, residents []*contender
	below             []*contender

	// What the weights assume about the best pairing, until a matching shows otherwise.
	pairs int // It is how many the bracket makes.
	// everyone is set if the players below the next score bear on the bracket.
	everyone bool

	// isHead is set, by a player's index, once it is known who the higher players of the residents' pairs are.
	isHead map[int]bool
}

// pair returns the bracket's pairs, and leaves in it those who move on.
func (b *bracket) pair() (pairs [][2]*contender) {
	b.everyone = b.residents[0].score <= b.byeScore
	b.pairs = min((len(b.movers)+len(b.residents))/2, len(b.residents))
	if len(b.movers) > 0 {
		pairs = slices.DeleteFunc(b.best(moversFirst), func(pair [2]*contender) bool { return !slices.Contains(b.movers, pair[0]) })
		b.remove(pairs)
	}
	if b.pairs > 0 {
		pairs = append(pairs, b.pairResidents()...)
	}
	return pairs
}

// headsAtOnce is how many heads one matching finds opponents for. Each needs a field of its own in every
// weight, so all the heads of a large bracket at once would make the weights thousands of bits long.
const headsAtOnce = 32

// pairResidents first finds the heads, and then their opponents from the top down. That gives the first
// of the best candidates in the Dutch order, since a later head's opponent counts for less than an earlier one's.
func (b *bracket) pairResidents() (pairs [][2]*contender) {
	var heads []*contender
	isHead := map[int]bool{}
	for _, pair := range b.best(leastExchange) {
		heads, isHead[pair[0].index] = append(heads, pair[0]), true
	}
	b.isHead = isHead
	for some := range slices.Chunk(heads, headsAtOnce) {
		settled := b.best(highestOpponents(some))[:len(some)]
		b.remove(settled)
		pairs = append(pairs, settled...)
	}
	return pairs
}

func (b *bracket) remove(pairs [][2]*contender) {
	paired := func(c *contender) bool {
		return slices.ContainsFunc(pairs, func(pair [2]*contender) bool { return pair[0] == c || pair[1] == c })
	}
	b.movers, b.residents = slices.DeleteFunc(slices.Clone(b.movers), paired), slices.DeleteFunc(slices.Clone(b.residents), paired)
	b.pairs -= len(pairs)
}

// best returns the pairs within the bracket that do best by the criteria, and then by an order.
// It first tries without the players below the next score, and keeps the result if they can be paired too.
func (b *bracket) best(by order) (pairs [][2]*contender) {
	size := len(b.movers) + len(b.residents)
	all := slices.Concat(b.movers, b.residents, b.below)
	players := all
	if b.isHead != nil && size == 2*b.pairs {
		// Nobody moves on, so the players below have no bearing on who meets whom.
		alone := *b
		alone.below, alone.everyone = nil, false
		for i, mate := range alone.graph(all[:size], by).Solve() {
			if i < mate {
				pairs = append(pairs, [2]*contender{all[i], all[mate]})
			}
		}
		return pairs
	}
	if !b.everyone {
		players = all[:size+len(scoreGroup(b.below))]
	}
	mates := b.graph(players, by).Solve()

	var rest []*contender
	floaters := 0
	for i, c := range all {
		switch {
		case i >= len(players) || mates[i] == matching.Unmatched:
			rest = append(rest, c)
			floaters += count(i < size)
		case i < mates[i] && mates[i] < size:
			pairs = append(pairs, [2]*contender{c, all[mates[i]]})
		}
	}
	switch {
	case !b.everyone && !b.pairable(rest, floaters):
		b.everyone = true
	case len(pairs) != b.pairs:
		b.pairs = len(pairs)
	default:
		return pairs
	}
	return b.best(by)
}

// graph joins the players who may meet. With everyone in it, one more vertex may stand for the bye.
func (b *bracket) graph(players []*contender, by order) *matching.Graph {
	size, next, vertices := len(b.movers)+len(b.residents), len(scoreGroup(b.below)), len(players)
	if b.everyone {
		vertices += vertices % 2
	}
	s := new(scale)
	weighOrder := by(b, s)
	c := newCriteria(b, s, vertices)
	g := matching.NewGraph(vertices, s.bits)
	for i, head := range players {
		for j := max(i+1, len(b.movers)); j < len(players); j++ {
			breaksHalves := j < size && b.isHead != nil && (!b.isHead[head.index] || b.isHead[players[j].index])
			if breaksHalves || !b.mayMeet(head, players[j]) {
				continue
			}
			w := g.Join(i, j)
			w.Add(count(b.everyone), c.complete)
			switch {
			case j < size:
				c.weighWithin(w, head, players[j], i < len(b.movers))
				weighOrder(w, i, j)
			case j < size+next:
				c.weighNext(w, head)
			}
		}
		if vertices > len(players) && b.mayHaveBye(head) {
			w := g.Join(i, len(players))
			w.Add(1, c.complete)
			w.Add(-head.unplayed*count(size-2*b.pairs == 1 && i < size), c.byeUnplayed)
		}
	}
	return g
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
