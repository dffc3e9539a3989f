// Package matching finds a matching of greatest weight in any graph, by Edmonds'
// blossoms. Weights may be thousands of bits long, so one can hold many criteria in order.
package matching

import "slices"

// Unmatched is the mate of a vertex that has none.
const Unmatched = -1

// A Graph has vertices that count from zero.
type Graph struct {
	size, words int
	// edges is indexed by both ends. It holds one more than the number of the edge's weight, or zero.
	edges   []int32
	weights []uint64
}

// NewGraph returns one without edges, whose weights are below 2 to the power of bits.
func NewGraph(vertices, bits int) *Graph {
	const spare = 6 // These bits are for the sign, the doubling and sums of duals.
	words := (bits + spare + 63) / 64
	return &Graph{
		size: vertices, words: words, edges: make([]int32, vertices*vertices),
		weights: make([]uint64, 0, words*vertices*vertices/2),
	}
}

// Join adds an edge, and returns its weight to be filled in before the next Join. It must end up positive.
func (g *Graph) Join(a, b int) Weight {
	g.weights = append(g.weights, make([]uint64, g.words)...)
	number := int32(len(g.weights) / g.words)
	g.edges[a*g.size+b], g.edges[b*g.size+a] = number, number
	return g.weight(number)
}

func (g *Graph) weight(number int32) Weight { return g.weights[int(number-1)*g.words:][:g.words] }

// A vertex remembers which outer vertex of another blossom is nearest to having a tight edge to it.
type vertex struct {
	dual Weight
	mate int
	// top is the outermost blossom that holds the vertex.
	top  *blossom
	leaf *blossom

	// level is its dual plus all that has been spent, which stays the same while it is outer.
	level Weight
	// era rises whenever it stops being outer.
	era int

	nearest, nearestEra int
	// gap is the nearest's level less the edge's weight. Once it is stale, it is still a lower bound.
	gap Weight
}

// A solver grows a tree from each unmatched vertex, and lowers the duals of the outer
// vertices until an edge is tight. An edge between two trees matches both their roots.
type solver struct {
	*Graph
	vertices []vertex
	free     int
	// spent is by how much the roots' duals have been lowered.
	spent Weight
	// left is what the roots' duals are now.
	left Weight

	step, trial Weight // These are scratch space.
}

// Solve returns each vertex's mate.
func (g *Graph) Solve() (mates []int) {
	s := &solver{Graph: g, vertices: make([]vertex, g.size), free: g.size}
	s.spent, s.left, s.step, s.trial = s.newWeight(), s.newWeight(), s.newWeight(), s.newWeight()
	for w := range slices.Chunk(g.weights, g.words) {
		if s.left.less(w) {
			copy(s.left, w)
		}
	}
	heaviest := slices.Clone(s.left)
	s.left.halve()
	for v := range s.vertices {
		leaf := &blossom{members: []int{v}, base: v}
		s.vertices[v] = vertex{dual: slices.Clone(s.left), level: s.newWeight(), gap: s.newWeight(), mate: Unmatched,
			nearest: Unmatched, top: leaf, leaf: leaf}
	}
	s.matchGreedily(heaviest)
	for v := range s.vertices {
		if s.vertices[v].mate == Unmatched {
			s.attach(s.vertices[v].top, outer, edge{Unmatched, v}, v)
		}
	}
	for s.free > 1 && s.advance() {
		continue
	}
	for _, v := range s.vertices {
		mates = append(mates, v.mate)
	}
	return mates
}

// matchGreedily uses the edges that are tight from the start. Where all weigh the same, little is left to do.
func (s *solver) matchGreedily(heaviest Weight) {
	for v := range s.vertices {
		for w := 0; w < s.size && s.vertices[v].mate == Unmatched; w++ {
			if number := s.edges[v*s.size+w]; number != 0 && s.vertices[w].mate == Unmatched && slices.Equal(s.weight(number), heaviest) {
				s.vertices[v].mate, s.vertices[w].mate, s.free = w, v, s.free-2
			}
		}
	}
}

func (s *solver) newWeight() Weight { return make(Weight, s.words) }

// announce tells the neighbours of vertices that have become outer.
func (s *solver) announce(members []int) {
	for _, v := range members {
		s.vertices[v].level.setSum(s.vertices[v].dual, s.spent)
		for w, number := range s.edges[v*s.size:][:s.size] {
			if number != 0 && s.vertices[w].top != s.vertices[v].top {
				s.consider(&s.vertices[w], v, number)
			}
		}
	}
}

func (s *solver) consider(w *vertex, v int, number int32) {
	s.trial.setDifference(s.vertices[v].level, s.weight(number))
	if w.nearest == Unmatched || s.trial.less(w.gap) {
		w.nearest, w.nearestEra, w.gap, s.trial = v, s.vertices[v].era, s.trial, w.gap
	}
}

// refresh finds a vertex's nearest again if that is stale, and reports whether it was.
func (s *solver) refresh(at int) bool {
	w := &s.vertices[at]
	if old := &s.vertices[w.nearest]; old.era == w.nearestEra && old.top != w.top {
		return false
	}
	w.nearest = Unmatched
	// Each vertex begins its look elsewhere. Else, among equals, all would choose the same one, and all
	// would be stale again as soon as that is matched.
	for offset := range s.size {
		v := (at + s.size - offset) % s.size
		number := s.edges[at*s.size+v]
		if top := s.vertices[v].top; number != 0 && top.label == outer && top != w.top {
			s.consider(w, v, number)
		}
	}
	return true
}

// advance lowers the duals as far as they can go, and acts on what stops them. It
// reports false when that is the roots' reaching zero, and so the matching is the best.
func (s *solver) advance() bool {
	// An edge between outer vertices tightens twice as fast, so all steps are compared doubled.
	s.step.setSum(s.left, s.left)
	first := Unmatched
	for at := 0; at < s.size && !s.step.zero(); at++ {
		if s.stopsSooner(at) {
			first = at
			copy(s.step, s.trial)
		}
	}
	if first == Unmatched {
		return false
	}
	s.step.halve()
	s.spend()

	w := &s.vertices[first]
	switch tight := (edge{w.nearest, first}); {
	case w.top.label == inner:
		s.expand(w.top)
	case w.top.label == unlabelled:
		s.grow(tight)
	case w.top.root == s.vertices[w.nearest].top.root:
		s.shrink(tight)
	default:
		s.augment(tight)
	}
	return true
}

// stopsSooner reports whether a vertex allows less than the step, and leaves what it allows in trial.
func (s *solver) stopsSooner(at int) bool {
	w := &s.vertices[at]
	if w.top.label == inner {
		if w.top.children == nil || w.top.base != at {
			return false
		}
		s.trial.setSum(w.top.dual, w.top.dual)
		return s.trial.less(s.step)
	}
	for w.nearest != Unmatched {
		s.trial.setSum(w.gap, w.dual)
		s.trial.setDifference(s.trial, s.spent)
		if w.top.label == unlabelled {
			s.trial.setSum(s.trial, s.trial)
		}
		if !s.trial.less(s.step) {
			return false
		}
		if !s.refresh(at) {
			return true
		}
	}
	return false
}

func (s *solver) spend() {
	if s.step.zero() {
		return
	}
	s.spent.setSum(s.spent, s.step)
	s.left.setDifference(s.left, s.step)
	for at := range s.vertices {
		v := &s.vertices[at]
		lowered, raised := v.dual, Weight(nil)
		if v.top.base == at {
			raised = v.top.dual
		}
		if v.top.label == inner {
			lowered, raised = raised, lowered
		}
		if v.top.label != unlabelled {
			lowered.setDifference(lowered, s.step)
			raised.setSum(raised, s.step)
		}
	}
}
