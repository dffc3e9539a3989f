package review

import (
	"cmp"
	"slices"

	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/engine/tactic"
	"chessbot/chess"
)

// OnlyMoveMargin is by how much, in chances, a move must beat every other to be the only good one. Puzzles use it too.
const OnlyMoveMargin = 0.35

// A Find is a move that was played, and was the only good one.
type Find struct {
	Position chess.Position
	Played   chess.Move
	Lesson   Lesson

	merit float64
}

// BestFind returns the best of one side's finds or of both, if there is one.
func (r Review) BestFind(sides ...chess.Color) (best Find, found bool) {
	for _, side := range sides {
		if r.finds[side].merit > best.merit {
			best, found = r.finds[side], true
		}
	}
	return best, found
}

// bestFinds returns each side's best find. A brief look picks the candidates, and a full one confirms them.
func bestFinds(g *chess.Game, lines []search.Line, analyse Analyst) (best [2]Find) {
	const mostConfirmed = 2
	lead := func(ply int, played chess.Move, brief bool) float64 {
		sofar := upTo(g, ply)
		others := slices.DeleteFunc(sofar.Position().AppendMoves(nil), func(m chess.Move) bool { return m == played })
		if second, ok := analyse(sofar, Query{Brief: brief, Moves: others}); ok {
			return Chances(min(lines[ply].Score, -lines[ply+1].Score)) - Chances(second.Score)
		}
		return 0
	}
	type candidate struct {
		Find
		ply int
	}
	var candidates []candidate
	ply := -1
	for p, m := range g.All() {
		ply++
		line := lineAt(g, ply, lines[ply].Moves)
		isRecapture := line.Taken.Role != 0 && line.Taken.Square == m.To()
		if line.Moves[0] != m || isRecapture || len(p.AppendMoves(nil)) == 1 || Chances(lines[ply].Score) < OnlyMoveMargin {
			continue
		}
		if margin := lead(ply, m, true); margin > OnlyMoveMargin {
			lesson := lessonOf(line, lines[ply].Score)
			candidates = append(candidates, candidate{Find{p, m, lesson, margin + lesson.difficulty()}, ply})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.merit, a.merit) })
	var tried [2]int
	for _, c := range candidates {
		if side := c.Position.Turn(); best[side].merit == 0 && tried[side] < mostConfirmed {
			if tried[side]++; lead(c.ply, c.Played, false) > OnlyMoveMargin {
				best[side] = c.Find
			}
		}
	}
	return best
}

// difficulty ranks a combination above a piece that was there for the taking, and that above a mere escape.
func (l Lesson) difficulty() float64 {
	switch {
	case l.MovesToWin > 1 || slices.ContainsFunc(l.Tactics, func(t tactic.Tactic) bool { return t.Kind != tactic.Hanging }):
		return 2
	case l.Gain != "":
		return 1
	}
	return 0
}
