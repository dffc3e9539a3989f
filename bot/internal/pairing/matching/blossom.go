package matching

import "slices"

type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// A label is a blossom's part in a tree: an even or an odd number of edges from the root, or none.
type label uint8

const (
	unlabelled label = iota
	outer
	inner
)

// A blossom is one vertex, or an odd ring of blossoms that acts as one. All its
// vertices but the base are matched within it.
type blossom struct {
	members []int
	base    int
	parent  *blossom
	// children begin with the base's.
	children []*blossom
	// links lead from each child to the next. The odd ones are matched.
	links []edge
	// dual is nil for a single vertex.
	dual Weight

	label label
	// via leads into the blossom from the root's side.
	via  edge
	root int
}

func (s *solver) top(v int) *blossom { return s.vertices[v].top }

func (s *solver) attach(b *blossom, l label, via edge, root int) {
	b.label, b.via, b.root = l, via, root
	if l == outer {
		s.announce(b.members)
	}
}

// grow adds a blossom to a tree, and its mate's with it.
func (s *solver) grow(e edge) {
	b, root := s.top(e.to), s.top(e.from).root
	mate := s.vertices[b.base].mate
	s.attach(b, inner, e, root)
	s.attach(s.top(mate), outer, edge{b.base, mate}, root)
}

// ancestry returns the blossoms from the root down to a vertex's.
func (s *solver) ancestry(v int) (path []*blossom) {
	for ; v != Unmatched; v = s.top(v).via.from {
		path = append(path, s.top(v))
	}
	slices.Reverse(path)
	return path
}

// shrink makes one blossom of the ring that an edge closes in a tree.
func (s *solver) shrink(e edge) {
	down, up := s.ancestry(e.from), s.ancestry(e.to)
	shared := 0
	for shared < min(len(down), len(up)) && down[shared] == up[shared] {
		shared++
	}
	stem := down[shared-1]
	b := &blossom{base: stem.base, children: []*blossom{stem}, dual: s.newWeight(), label: outer, via: stem.via, root: stem.root}
	for _, child := range down[shared:] {
		b.children, b.links = append(b.children, child), append(b.links, child.via)
	}
	b.links = append(b.links, e)
	for _, child := range slices.Backward(up[shared:]) {
		b.children, b.links = append(b.children, child), append(b.links, child.via.reversed())
	}

	var newlyOuter []int
	for _, child := range b.children {
		child.parent, b.members = b, append(b.members, child.members...)
		if child.label == inner {
			newlyOuter = append(newlyOuter, child.members...)
		}
	}
	s.makeTop(b)
	s.announce(newlyOuter)
}

func (s *solver) makeTop(b *blossom) {
	b.parent = nil
	for _, v := range b.members {
		s.vertices[v].top = b
	}
}

// childOf returns the child of a blossom that holds a vertex.
func (s *solver) childOf(b *blossom, v int) *blossom {
	child := s.vertices[v].leaf
	for child.parent != b {
		child = child.parent
	}
	return child
}

// route returns the links from a child round to the base, the way that is of even length and begins matched.
func (b *blossom) route(child int) (links []edge) {
	if child%2 == 1 {
		return b.links[child:]
	}
	for _, link := range slices.Backward(b.links[:child]) {
		links = append(links, link.reversed())
	}
	return links
}

// expand takes an inner blossom apart. The children on the way to its base stay in the tree.
func (s *solver) expand(b *blossom) {
	route := b.route(slices.Index(b.children, s.childOf(b, b.via.to)))
	for _, child := range b.children {
		child.label = unlabelled
		s.makeTop(child)
	}
	s.attach(s.top(b.via.to), inner, b.via, b.root)
	for i, link := range route {
		s.attach(s.top(link.to), []label{outer, inner}[i%2], link, b.root)
	}
}

// rebase changes the matching within a blossom so that a vertex is its base.
func (s *solver) rebase(b *blossom, v int) {
	if b.children == nil {
		return
	}
	child := s.childOf(b, v)
	at := slices.Index(b.children, child)
	s.rebase(child, v)
	for i, link := range b.route(at) {
		if i%2 == 1 {
			s.rebase(s.childOf(b, link.from), link.from)
			s.rebase(s.childOf(b, link.to), link.to)
			s.vertices[link.from].mate, s.vertices[link.to].mate = link.to, link.from
		}
	}
	b.base, b.children, b.links = v, slices.Concat(b.children[at:], b.children[:at]), slices.Concat(b.links[at:], b.links[:at])
}

// augment flips the path between two roots, and dissolves their trees.
func (s *solver) augment(e edge) {
	roots := []int{s.top(e.from).root, s.top(e.to).root}
	for _, e := range []edge{e, e.reversed()} {
		for {
			b := s.top(e.from)
			s.rebase(b, e.from)
			s.vertices[e.from].mate = e.to
			if b.via.from == Unmatched {
				break
			}
			above := s.top(b.via.from)
			e = above.via
			s.rebase(above, e.to)
			s.vertices[e.to].mate = e.from
		}
	}
	s.free -= 2

	for at := range s.vertices {
		if b := s.top(at); b.label != unlabelled && slices.Contains(roots, b.root) {
			b.label = unlabelled
			for _, v := range b.members {
				s.vertices[v].era++
			}
		}
	}
}
