package search

import (
	"slices"

	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
)

// nearsWin reports whether a move gives a check that counts, or takes the king next to its goal. Such a move is
// never pruned.
func (s *Searcher) nearsWin(b *eval.Board, m chess.Move) bool {
	if s.traits.CountsChecks {
		return b.Play(m).Checks(b.Turn()) > b.Checks(b.Turn())
	}
	return b.Roles[m.From()] == chess.King && s.touchesGoal(m.Landing())
}

func (s *Searcher) touchesGoal(king chess.Square) bool {
	return chess.Piece{Role: chess.King, Square: king}.Attacks(0)&s.traits.Goal != 0
}

// otherEnding scores a leaf in which the last move has won other than by mate, or the next one does.
func (s *Searcher) otherEnding(f *frame, ply int) (score Score, decided bool) {
	b := &f.board
	if b.HasLostOtherwise() {
		return Score(ply) - Won, true
	}
	near := b.Checks(b.Turn()) == chess.ChecksToWin-1
	for king := range b.Pieces(b.Turn(), chess.King).All() {
		near = near || s.touchesGoal(king)
	}
	if !near {
		return 0, false
	}
	f.picker.all = b.AppendMoves(f.picker.all[:0])
	return Won - Score(ply+1), slices.ContainsFunc(f.picker.all, func(m chess.Move) bool { return b.Play(m).HasLostOtherwise() })
}
