package search

import (
	"slices"

	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
)

// A picker hands out a position's moves, the likeliest first. It ranks them in
// stages and selects rather than sorts, since most nodes end after a move or two.
type picker struct {
	stage stage
	// noisyOnly leaves out all but captures and promotions to a queen.
	noisyOnly bool
	first     chess.Move

	all     []chess.Move
	waiting []ranked
	// losing holds captures that lose material, which come last.
	losing []chess.Move
	// failed holds those that have been searched.
	failed []chess.Move
}

type ranked struct {
	move chess.Move
	rank int32
}

type stage uint8

const (
	fromTable stage = iota
	rankNoisy
	pickNoisy
	pickQuiet
	pickLosing
)

func isQuiet(b *eval.Board, m chess.Move) bool {
	return b.Victim(m) == 0 && m.Promotion() != chess.Queen
}

func (p *picker) begin(f *frame, first chess.Move, noisyOnly bool) {
	p.stage, p.first, p.noisyOnly = fromTable, first, noisyOnly
	p.losing = p.losing[:0]
	p.failed = p.failed[:0]
	if noisyOnly {
		p.all = f.board.AppendCaptures(p.all[:0])
	} else {
		p.all = f.board.AppendMoves(p.all[:0])
	}
}

// nextMove returns zero when none is left.
func (s *Searcher) nextMove(ply int) chess.Move {
	f := s.frame(ply)
	p := &f.picker
	if p.stage == fromTable {
		p.stage++
		if p.first != 0 && slices.Contains(p.all, p.first) {
			return p.first
		}
	}
	if p.stage == rankNoisy {
		s.rankMoves(ply, false)
	}
	for p.stage == pickNoisy && len(p.waiting) > 0 {
		m := p.takeBest()
		if wins(&f.board, m, -20) {
			return m
		}
		p.losing = append(p.losing, m)
	}
	if p.stage == pickNoisy {
		s.rankMoves(ply, true)
	}
	if p.stage == pickQuiet && len(p.waiting) > 0 && !p.noisyOnly {
		return p.takeBest()
	}
	p.stage = pickLosing
	if len(p.losing) == 0 || p.noisyOnly {
		return 0
	}
	m := p.losing[0]
	p.losing = slices.Delete(p.losing, 0, 1)
	return m
}

// skipQuiet drops the quiet moves that are still to come.
func (p *picker) skipQuiet() {
	if p.stage == pickQuiet {
		p.waiting = p.waiting[:0]
	}
}

// rankMoves begins the stage of the quiet moves, or of the others.
func (s *Searcher) rankMoves(ply int, quiet bool) {
	f := s.frame(ply)
	p, b := &f.picker, &f.board
	p.stage, p.waiting = p.stage+1, p.waiting[:0]
	if quiet && p.noisyOnly {
		return
	}
	for _, m := range p.all {
		switch {
		case m == p.first || isQuiet(b, m) != quiet:
		case !quiet:
			rank := 16*int32(eval.Worth[b.Victim(m)]+eval.Worth[m.Promotion()]) - int32(b.Roles[m.From()])
			p.waiting = append(p.waiting, ranked{m, rank + int32(*s.history.ofCapture(b, m))/8})
		case m == f.killer:
			p.waiting = append(p.waiting, ranked{m, 4 * historyLimit})
		default:
			p.waiting = append(p.waiting, ranked{m, int32(s.quietHistory(ply, m))})
		}
	}
}

func (p *picker) takeBest() chess.Move {
	best, last := 0, len(p.waiting)-1
	top := p.waiting[0].rank
	for i, r := range p.waiting {
		if r.rank > top {
			best, top = i, r.rank
		}
	}
	m := p.waiting[best].move
	p.waiting[best], p.waiting = p.waiting[last], p.waiting[:last]
	return m
}
