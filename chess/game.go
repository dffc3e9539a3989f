package chess

import (
	"errors"
	"iter"
	"slices"
)

// A Game is a start position and the moves played from it. Use it through the
// pointer that [NewGame] returns; a copy would share its moves.
type Game struct {
	start             Position
	moves             []Move
	previous, current Position

	// No position before the checkpoint can occur again, so counting repetitions
	// and loading a stored game begin there: at most 150 plies back.
	checkpoint    Position
	checkpointPly int
}

// NewGame begins a game. Its Outcome tells whether the position is over already.
func NewGame(start Position) *Game {
	return &Game{start: start, current: start, checkpoint: start}
}

// Start returns the position in which the game began.
func (g *Game) Start() Position { return g.start }

// Position returns the current position.
func (g *Game) Position() Position { return g.current }

// Plies counts the moves of both sides.
func (g *Game) Plies() int { return len(g.moves) }

// Last returns the latest move and the position that it was played in.
func (g *Game) Last() (before Position, m Move, ok bool) {
	if len(g.moves) == 0 {
		return Position{}, 0, false
	}
	return g.previous, g.moves[len(g.moves)-1], true
}

// All yields each move with the position that it was played in.
func (g *Game) All() iter.Seq2[Position, Move] {
	return func(yield func(Position, Move) bool) {
		p := g.start
		for _, m := range g.moves {
			if !yield(p, m) {
				return
			}
			p = p.Play(m)
		}
	}
}

// Resolve returns the one legal move that a notation can mean, or a
// [*MoveError]. It never chooses between two. A promotion that names no piece
// gives a queen.
func (g *Game) Resolve(n Notation) (Move, error) {
	m, err := g.current.resolve(n)
	switch {
	case err == nil:
		return m, nil
	case err.Reason == NoCastlingRight:
		return 0, g.lostRight(err.Target)
	}
	return 0, err
}

// Play makes a move. It fails, changing nothing, if the move is not legal or the game is over.
func (g *Game) Play(m Move) error {
	if _, over := g.Outcome(); over {
		return errors.New("the game is over")
	}
	var room [256]Move
	if !slices.Contains(g.current.AppendMoves(room[:0]), m) {
		return errors.New("not a legal move here")
	}
	g.advance(m)
	return nil
}

func (g *Game) advance(m Move) {
	g.previous, g.current = g.current, g.current.Play(m)
	if g.current.quiet == 0 || !g.current.rules.Traits().HasDrawRules {
		g.checkpoint, g.checkpointPly = g.previous, len(g.moves)
	}
	g.moves = append(g.moves, m)
}

// Undo takes back so many plies, or all if there are fewer.
func (g *Game) Undo(plies int) {
	kept := g.moves[:len(g.moves)-min(max(plies, 0), len(g.moves))]
	*g = *NewGame(g.start)
	for _, m := range kept {
		g.advance(m)
	}
}

// Clone returns a game that changes independently.
func (g *Game) Clone() *Game {
	c := *g
	c.moves = append(make([]Move, 0, len(g.moves)+1), g.moves...)
	return &c
}

// Positions returns every position of the game, from its start to the current one.
func (g *Game) Positions() []Position {
	all := make([]Position, 0, len(g.moves)+1)
	for p := range g.All() {
		all = append(all, p)
	}
	return append(all, g.current)
}
