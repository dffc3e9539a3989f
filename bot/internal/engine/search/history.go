package search

import (
	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
)

// A history scores moves by how often they have refuted something.
type history struct {
	// losing serves searchLosing alone. It is indexed by side, origin and target.
	losing [2][64][64]int32
	// quiets is keyed by side, origin and target.
	quiets [2][64][64]int16
	// continuations scores a move by the one before it: that one's man and target.
	continuations [men][64]moveScores
	// none follows a pass, and what came before the root.
	none moveScores
	// captures is keyed by man, target and victim.
	captures [men][64][chess.King + 1]int16
}

const historyLimit = 1 << 14

// men counts the roles of both sides, with room for the zero Role.
const men = 16

// moveScores is indexed by a move's man and target.
type moveScores [men][64]int16

func manOf(b *eval.Board, m chess.Move) int { return (8*int(b.Turn()) + int(b.Roles[m.From()])) % men }

func (h *history) ofCapture(b *eval.Board, m chess.Move) *int16 {
	return &h.captures[manOf(b, m)][m.To()][b.Victim(m)]
}

func (s *Searcher) quietHistory(ply int, m chess.Move) int {
	b := &s.frame(ply).board
	score := int(s.history.quiets[b.Turn()&1][m.From()][m.To()])
	man := manOf(b, m)
	return score + int(s.frame(ply - 1).follows[man][m.To()]) + int(s.frame(ply - 2).follows[man][m.To()])
}

// learnCutoff rewards the move that refuted a position, and blames those tried before it.
func (s *Searcher) learnCutoff(n *node) {
	b, bonus := &n.board, min(220*n.depth-100, 1800)
	quietCutoff := isQuiet(b, n.bestMove)
	if quietCutoff {
		n.killer = n.bestMove
	}
	for _, m := range n.picker.failed {
		change := -bonus
		if m == n.bestMove {
			change = bonus
		}
		switch {
		case !isQuiet(b, m):
			nudge(s.history.ofCapture(b, m), change)
		case quietCutoff:
			nudge(&s.history.quiets[b.Turn()&1][m.From()][m.To()], change)
			nudge(&s.frame(n.ply - 1).follows[manOf(b, m)][m.To()], change)
			nudge(&s.frame(n.ply - 2).follows[manOf(b, m)][m.To()], change)
		}
	}
}

// nudge changes a score the less the nearer it is to its limit, so that old lessons fade.
func nudge(score *int16, change int) {
	*score += int16(change - int(*score)*max(change, -change)/historyLimit)
}
