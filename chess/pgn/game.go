// Package pgn reads and writes games in Portable Game Notation, with their comments and variations.
//
// A file is read in two steps. [Split] cuts it into games without looking at their moves, so one bad game
// spoils no other. [Parse] then reads one of them into a [Game], which is a tree of moves.
package pgn

import (
	"iter"
	"slices"
	"strings"

	"chessbot/chess"
)

// These are the limits of what is read.
const (
	MaxFileSize  = 2 << 20
	MaxGames     = 500
	MaxLinePlies = 2000
	MaxGamePlies = 20_000
	MaxDepth     = 100
)

// A Game is a start position with a tree of moves.
type Game struct {
	// Tags are in the order in which they were read.
	Tags   []Tag
	Result chess.Result
	// Nodes are indexed by NodeID, and a parent comes before its children.
	Nodes []Node
}

// A Tag is a name and its value.
type Tag struct{ Name, Value string }

// A NodeID is a position's index among a game's Nodes.
type NodeID int

// Root is the position in which a game starts.
const Root NodeID = 0

// A Node is a position, with the move that leads to it.
type Node struct {
	Position chess.Position
	Parent   NodeID
	// Move is zero at the Root, and for a null move.
	Move chess.Move
	Ply  int
	// Children are the moves from here. The first continues the line, and the others are variations.
	Children   []NodeID
	OnMainLine bool
	// Preface is a comment before the first move of a variation, and Comment one after the move.
	Preface, Comment string
	// NAGs are the numbers of the move's annotations, such as 1 for "!".
	NAGs []uint8
}

// New returns a game without moves or tags.
func New(start chess.Position) *Game {
	return &Game{Result: chess.NoResult, Nodes: []Node{{Position: start, OnMainLine: true}}}
}

// From returns a game whose main line is one that was played.
func From(played *chess.Game) *Game {
	g, at := New(played.Start()), Root
	for _, m := range played.All() {
		at = g.add(at, m)
	}
	return g
}

// Tag returns the value of a tag, or "".
func (g *Game) Tag(name string) string {
	if at := slices.IndexFunc(g.Tags, func(t Tag) bool { return strings.EqualFold(t.Name, name) }); at >= 0 {
		return g.Tags[at].Value
	}
	return ""
}

// Start returns the position in which the game begins.
func (g *Game) Start() chess.Position { return g.Nodes[Root].Position }

// Follow returns the node that a legal move leads to, and adds it as the last variation if it is new.
func (g *Game) Follow(from NodeID, m chess.Move) (to NodeID, added bool) {
	for _, child := range g.Nodes[from].Children {
		if g.Nodes[child].Move == m {
			return child, false
		}
	}
	return g.add(from, m), true
}

func (g *Game) add(from NodeID, m chess.Move) NodeID {
	parent, id := &g.Nodes[from], NodeID(len(g.Nodes))
	node := Node{Parent: from, Move: m, Ply: parent.Ply + 1, OnMainLine: parent.OnMainLine && len(parent.Children) == 0}
	if node.Position = parent.Position.PlayNull(); m != 0 {
		node.Position = parent.Position.Play(m)
	}
	parent.Children = append(slices.Clip(parent.Children), id) // A clone may share the old slice.
	g.Nodes = append(g.Nodes, node)
	return id
}

// Clone returns a game to which moves can be added without changing this one.
func (g *Game) Clone() *Game { return &Game{slices.Clone(g.Tags), g.Result, slices.Clone(g.Nodes)} }

// Line yields the nodes that follow one, along the first of several moves.
func (g *Game) Line(from NodeID) iter.Seq[NodeID] {
	return func(yield func(NodeID) bool) {
		for len(g.Nodes[from].Children) > 0 {
			if from = g.Nodes[from].Children[0]; !yield(from) {
				return
			}
		}
	}
}

// MainLine returns the main line as a game by the rules. That stops short at a null move, and where a rule
// has drawn the game.
func (g *Game) MainLine() *chess.Game {
	played := chess.NewGame(g.Start())
	for id := range g.Line(Root) {
		if played.Play(g.Nodes[id].Move) != nil {
			break
		}
	}
	return played
}

// Numbered writes a node's move with its number and its mark, as "12... Nf6!?".
func (g *Game) Numbered(id NodeID) string {
	node := g.Nodes[id]
	move := g.Nodes[node.Parent].Position.Numbered(node.Move)
	for _, nag := range node.NAGs {
		if 1 <= nag && int(nag) < len(marks) {
			return move + marks[nag]
		}
	}
	return move
}

// marks holds the suffixes that stand for the first NAGs.
var marks = []string{1: "!", "?", "!!", "??", "!?", "?!"}
