package engine

import (
	"context"
	"math/bits"
	"slices"

	"chessbot/chess"
)

const maxPly = 64

// A search is alpha-beta with quiescence. It is limited by nodes, not by time,
// so that it plays the same on every machine.
type search struct {
	ctx      context.Context
	budget   int  // nodes left
	careless bool // skips quiescence, and so overlooks recaptures

	path    []uint64 // hashes of the game's positions and then of the line being searched
	table   []entry
	killers [maxPly]chess.Move
	history [64][64]int32
}

// An entry remembers a searched position.
type entry struct {
	hash         uint64
	move         chess.Move
	lower, upper int16 // bounds on its score
	depth        int8
}

func newSearch(ctx context.Context, nodes int, past []uint64) *search {
	return &search{ctx: ctx, budget: nodes, path: slices.Clone(past), table: make([]entry, 1<<min(bits.Len(uint(nodes)), 17))}
}

func (s *search) exhausted() bool {
	if s.budget%1024 == 0 && s.ctx.Err() != nil {
		s.budget = 0
	}
	return s.budget <= 0
}

// best deepens until the depth or the budget is reached. Each move is seen as
// better than it is by its bias, which is how a level errs and varies.
func (s *search) best(p chess.Position, maxDepth int, bias func() Score) (chess.Move, Score) {
	type candidate struct {
		move chess.Move
		bias Score
	}
	var candidates []candidate
	for _, m := range p.AppendMoves(nil) {
		candidates = append(candidates, candidate{m, bias()})
	}
	s.path = append(s.path, p.Hash())
	var bestScore Score
	for depth := 1; depth <= maxDepth && max(bestScore, -bestScore) < decisive; depth++ {
		alpha := -2 * won
		for i, c := range candidates {
			next := p.Play(c.move)
			if i > 0 && -s.alphaBeta(&next, depth-1, 1, c.bias-alpha-1, c.bias-alpha)+c.bias <= alpha {
				continue
			}
			score := -s.alphaBeta(&next, depth-1, 1, -2*won, c.bias-alpha)
			if s.exhausted() {
				return candidates[0].move, bestScore
			}
			if max(score, -score) >= decisive {
				c.bias = 0 // no whim prefers a slower win
			}
			if score+c.bias > alpha {
				alpha, bestScore = score+c.bias, score
				copy(candidates[1:], candidates[:i])
				candidates[0] = c
			}
		}
	}
	return candidates[0].move, bestScore
}

func (s *search) alphaBeta(p *chess.Position, depth, ply int, alpha, beta Score) Score {
	if s.exhausted() {
		return 0
	}
	hash := p.Hash()
	if p.Pieces(p.Turn(), chess.King) == 0 {
		return Score(ply) - won
	}
	if s.drawn(p, hash) {
		return 0
	}
	inCheck := p.InCheck()
	if inCheck && !s.careless {
		depth++
	}
	if depth <= 0 || ply >= maxPly {
		return s.quiesce(p, ply, alpha, beta)
	}
	s.budget--
	known := &s.table[hash&uint64(len(s.table)-1)]
	var hint chess.Move
	if known.hash == hash {
		hint = known.move
		if int(known.depth) >= depth && Score(known.lower) >= beta {
			return Score(known.lower)
		}
		if int(known.depth) >= depth && Score(known.upper) <= alpha {
			return Score(known.upper)
		}
	}
	// Far above beta, a shallow search will not come down. Under Capture a king
	// may be hanging that nothing here knows of.
	if depth <= 3 && !inCheck && beta-alpha == 1 && p.Rules() != chess.Capture {
		if floor := evaluate(p) - Score(110*depth); floor >= beta && beta > -decisive {
			return floor
		}
	}
	s.path = append(s.path, hash)
	move, score := s.tryMoves(p, hint, depth, ply, alpha, beta)
	s.path = s.path[:len(s.path)-1]
	if !s.exhausted() {
		*known = remember(hash, move, depth, score, alpha, beta)
	}
	return score
}

func (s *search) tryMoves(p *chess.Position, hint chess.Move, depth, ply int, alpha, beta Score) (best chess.Move, bestScore Score) {
	var room [128]chess.Move
	var ranks [128]int32
	moves := s.order(p, p.AppendMoves(room[:0]), ranks[:0], hint, s.killers[ply])
	if len(moves.moves) == 0 {
		return 0, stuck(p, ply)
	}
	bestScore = -2 * won
	for tried := 0; len(moves.moves) > 0 && alpha < beta; tried++ {
		m, quiet := moves.next()
		next := p.Play(m)
		// Later moves are first shown to be no better, cheaply, which most are.
		score := alpha + 1
		if tried >= 3 && depth >= 3 && quiet {
			score = -s.alphaBeta(&next, depth-2-min(tried/10, depth/5), ply+1, -alpha-1, -alpha)
		}
		if score > alpha && tried > 0 && beta-alpha > 1 {
			score = -s.alphaBeta(&next, depth-1, ply+1, -alpha-1, -alpha)
		}
		if score > alpha {
			score = -s.alphaBeta(&next, depth-1, ply+1, -beta, -alpha)
		}
		if score > bestScore {
			best, bestScore, alpha = m, score, max(alpha, score)
		}
		if score >= beta && quiet {
			s.killers[ply] = m
			s.history[m.From()][m.To()] += int32(depth * depth)
		}
	}
	return best, bestScore
}

// quiesce plays out the captures, so that no position is judged in mid-exchange.
func (s *search) quiesce(p *chess.Position, ply int, alpha, beta Score) Score {
	s.budget--
	var room [64]chess.Move
	var ranks [64]int32
	var list []chess.Move
	standing, inCheck := -2*won, p.InCheck()
	if inCheck {
		if list = p.AppendMoves(room[:0]); len(list) == 0 {
			return stuck(p, ply)
		}
	}
	if s.careless || ply >= maxPly {
		return evaluate(p)
	}
	if !inCheck {
		if standing = evaluate(p); standing >= beta && p.Rules() != chess.Capture {
			return standing
		}
		list = p.AppendCaptures(room[:0])
	}
	best := standing
	for moves := s.order(p, list, ranks[:0], 0, 0); len(moves.moves) > 0; {
		m, _ := moves.next()
		victim := p.At(m.To()).Role
		if victim == chess.King {
			return won - Score(ply+1)
		}
		if best >= beta || s.exhausted() {
			break
		}
		const margin = 200
		if !inCheck && m.Promotion() != chess.Queen && (m.Promotion() != 0 || standing+material[victim]+margin < alpha) {
			continue
		}
		next := p.Play(m)
		best = max(best, -s.quiesce(&next, ply+1, -beta, -max(alpha, best)))
	}
	return best
}

// drawn treats the first repetition as a draw: what can be repeated once can be again.
func (s *search) drawn(p *chess.Position, hash uint64) bool {
	quiet := p.QuietPlies()
	if slices.Contains(s.path[max(0, len(s.path)-quiet):], hash) {
		return true
	}
	return p.Rules() != chess.Capture && (quiet > 100 || quiet == 0 && !p.CanWin(chess.White) && !p.CanWin(chess.Black))
}

// stuck scores a position without a move.
func stuck(p *chess.Position, ply int) Score {
	if p.InCheck() {
		return Score(ply) - won
	}
	if p.Rules() == chess.Capture {
		return scoreOf(p.OnPoints(), p.Turn(), won-Score(ply))
	}
	return 0
}

func scoreOf(result chess.Result, c chess.Color, win Score) Score {
	switch result {
	case c.Wins():
		return win
	case c.Other().Wins():
		return -win
	}
	return 0
}

// remember keeps a decisive score only as a bound, since its distance depends on the path.
func remember(hash uint64, move chess.Move, depth int, score, alpha, beta Score) entry {
	e := entry{hash: hash, move: move, depth: int8(depth), lower: int16(-won), upper: int16(won)}
	if score > alpha && score > -decisive {
		e.lower = int16(min(score, decisive-1))
	}
	if score < beta && score < decisive {
		e.upper = int16(max(score, 1-decisive))
	}
	return e
}
