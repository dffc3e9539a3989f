package miner

import (
	"maps"
	"slices"
	"strconv"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/tactic"
	"chessbot/chess"
)

// A step is one of the solver's moves.
type step struct {
	before, after eval.Board
	move          chess.Move
}

// A line is the solver's moves of a solution.
type line []step

func lineOf(p chess.Position, solution []chess.Move) (l line) {
	for ply, m := range solution {
		if ply%2 == 0 {
			s := step{move: m}
			s.before.Load(p)
			s.after.Load(p.Play(m))
			l = append(l, s)
		}
		p = p.Play(m)
	}
	return l
}

func (s step) wins() bool     { return eval.WinsAtOnce(s.before.Position, s.move) }
func (s step) captures() bool { return s.before.Victim(s.move) != 0 }
func (s step) checks() bool   { return s.wins() || s.after.KingAttacked(s.after.Turn()) }
func (s step) quiet() bool {
	return !s.captures() && !s.checks() && s.move.Promotion() == 0 && !s.before.KingAttacked(s.before.Turn())
}

// checkers returns the pieces that attack the king after a move.
func (s step) checkers() (found chess.SquareSet) {
	for king := range s.after.Pieces(s.after.Turn(), chess.King).All() {
		found = s.after.Attackers(king, s.after.Occupied()) & s.after.Sides[s.before.Turn()]
	}
	return found
}

func (l line) any(holds func(step) bool) bool { return slices.ContainsFunc(l, holds) }
func (l line) mates() bool                    { return l[len(l)-1].wins() }

// sacrifices reports whether the solver is ever more than a pawn down on the start.
func (l line) sacrifices() bool {
	solver := l[0].before.Turn()
	return l.any(func(s step) bool {
		return eval.Lead(s.before.Position, solver) < eval.Lead(l[0].before.Position, solver)-1
	})
}

// Themes returns those of Lichess's themes that can be told for certain of the solution to a game's last move.
func Themes(g *chess.Game, solution []chess.Move) []string {
	l := lineOf(g.Position(), solution)
	start := &l[0].before
	officers := (start.Officers(chess.White) | start.Officers(chess.Black)).Count()
	isOpening := officers > 10 && start.MoveNumber() <= 12
	holds := map[string]bool{
		"mate": l.mates(), "advantage": !l.mates(),
		"oneMove": len(l) == 1, "short": len(l) == 2, "long": len(l) == 3, "veryLong": len(l) > 3,
		"opening": isOpening, "middlegame": officers > 6 && !isOpening, "endgame": officers <= 6,
		"pawnEndgame": officers == 0,
		"rookEndgame": officers > 0 && officers == start.ByRole[chess.Rook].Count(),
		"sacrifice":   l.sacrifices(),
		"quietMove":   l.any(step.quiet),
		"promotion":   l.any(func(s step) bool { return s.move.Promotion() != 0 }),
		"underPromotion": l.any(func(s step) bool {
			return s.move.Promotion() != 0 && s.move.Promotion() != chess.Queen && !s.wins()
		}),
		"discoveredCheck": l.any(func(s step) bool {
			return s.checkers()&s.before.Occupied()&^s.move.Landing().Set() != 0
		}),
		"doubleCheck": l.any(func(s step) bool { return s.checkers().Count() > 1 }),
	}
	holds["mateIn"+strconv.Itoa(len(l))] = l.mates() && start.Rules().Traits().OnlyMateWins
	punishment := tactic.Line{Start: g.Position(), Moves: solution}
	if before, played, moved := g.Last(); moved {
		punishment = tactic.After(before, played, solution)
	}
	for _, t := range tactic.Find(punishment) {
		holds[string(t.Kind)] = true
	}
	maps.DeleteFunc(holds, func(_ string, is bool) bool { return !is })
	return slices.Sorted(maps.Keys(holds))
}
