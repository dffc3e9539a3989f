package tactic

import "chessbot/chess"

// A Kind is a tactic, spelled as Lichess spells its puzzle theme.
type Kind string

// The tactics that Find knows.
const (
	BackRank   Kind = "backRankMate"
	Hanging    Kind = "hangingPiece"
	Fork       Kind = "fork"
	Skewer     Kind = "skewer"
	Discovered Kind = "discoveredAttack"
	Pin        Kind = "pin"
	Trapped    Kind = "trappedPiece"
)

// A Tactic is one that a line contains, with the pieces that take part in it.
type Tactic struct {
	Kind Kind
	// Ply is the index, in the line, of the move that creates the tactic.
	Ply int
	// By is the attacking piece, on the square that it attacks from.
	By chess.Piece
	// Targets are the pieces that suffer. In a pin and a skewer the nearer one comes first.
	Targets []chess.Piece
}

// A Line is the moves that punish an error. The attacker makes the first of them, and the last.
type Line struct {
	Start chess.Position
	Moves []chess.Move
	// Taken is the piece that the move before the line captured, if that is known. Taking back is no tactic.
	Taken chess.Piece
}

// After returns the line that answers a move.
func After(before chess.Position, played chess.Move, answer []chess.Move) Line {
	l := Line{Start: before.Play(played), Moves: answer}
	if taken := before.At(played.To()); taken.Color != before.Turn() {
		l.Taken = taken
	}
	return l
}

// Find returns the tactics in a line, at most one of each kind.
func Find(l Line) (found []Tactic) {
	if len(l.Moves) == 0 {
		return nil
	}
	r := replay{Line: l, boards: make([]board, len(l.Moves)+1)}
	r.boards[0].Load(l.Start)
	for ply, m := range l.Moves {
		r.boards[ply].PlayInto(&r.boards[ply+1].Board, m)
	}
	for _, find := range []func(ply int) (Tactic, bool){r.backRank, r.hanging, r.fork, r.skewer, r.discovered, r.pin, r.trapped} {
		for ply := 0; ply < len(l.Moves); ply += 2 {
			if t, ok := find(ply); ok {
				found = append(found, t)
				break
			}
		}
	}
	return found
}

// A replay is a line with its positions. The move of each ply is played on the board of the same index.
type replay struct {
	Line
	boards []board
}

// mates reports whether the move of a ply leaves the defender's king attacked and without a way out.
func (r replay) mates(ply int) bool {
	after := &r.boards[ply+1]
	if after.Pieces(after.Turn(), chess.King) == 0 || !after.KingAttacked(after.Turn()) {
		return false
	}
	return len(after.safeMoves()) == 0
}
