// Package review judges a game's moves from an engine's scores, as Lichess does.
package review

import (
	"cmp"
	"math"
	"slices"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/search"
	"chessbot/chess"
	"chessbot/chess/opening"
)

// A Review judges a finished game.
type Review struct {
	ByProgram bool
	// Chances are White's share of the points, from 0 to 1, at the start and after each ply.
	Chances []float64
	// Accuracy is from 0 to 100 for each side, and 100 for one that never moved.
	Accuracy [2]float64
	// Faults have the costliest first.
	Faults []Fault

	finds [2]Find
}

// A Class is how bad a move is.
type Class string

// The classes.
const (
	Inaccuracy Class = "inaccuracy"
	Mistake    Class = "mistake"
	Blunder    Class = "blunder"
)

// A Fault is a move with a better one.
type Fault struct {
	Ply      int // So many plies were played before it.
	Position chess.Position
	Played   chess.Move
	Class    Class
	// Better begins in the Position. Refutation begins after the move, and may have no moves.
	Better, Refutation search.Line
	// Allowed and Missed are filled in only for the faults that Costliest may return.
	Allowed, Missed Lesson
}

// Chances returns the share of the points that a score is worth. The built-in
// evaluation needs no scaling for it: the factor that fits Stockfish best is 0.9 to 1.
func Chances(s search.Score) float64 { return 1 / (1 + math.Exp(-0.00368208*float64(s))) }

// Before returns the mover's chances with the better move.
func (f Fault) Before() float64 { return Chances(f.Better.Score) }

// After returns those with the move played.
func (f Fault) After() float64 { return Chances(-f.Refutation.Score) }

// Noticeable is the least loss that is worth naming. Below it, engines disagree.
const Noticeable = 0.05

// Costliest returns the faults to name, of one side or both.
func (r Review) Costliest(sides ...chess.Color) []Fault {
	named := slices.DeleteFunc(slices.Clone(r.Faults), func(f Fault) bool {
		return !slices.Contains(sides, f.Position.Turn()) || f.cost() < Noticeable
	})
	return named[:min(len(named), mostNamed)]
}

// Count returns how many faults of a class a side has made.
func (r Review) Count(side chess.Color, class Class) (n int) {
	for _, f := range r.Faults {
		if f.Position.Turn() == side && f.Class == class {
			n++
		}
	}
	return n
}

// An Analyst gives the best line in a game that is not over.
type Analyst func(*chess.Game, Query) (line search.Line, ok bool)

// Of has each position analysed that is not over, with the game up to it. It fails if an analysis does.
func Of(g *chess.Game, analyse Analyst) (r Review, ok bool) {
	sofar := chess.NewGame(g.Start())
	for _, m := range g.All() {
		_ = sofar.Play(m) // It has been played before.
	}
	// From the end, so that a search which remembers knows how each move turned out.
	lines, drawn := make([]search.Line, g.Plies()+1), make([]bool, g.Plies()+1)
	for ply := g.Plies(); ; ply-- {
		outcome, over := sofar.Outcome()
		_, claimable := sofar.Claim()
		if !over {
			lines[ply], ok = analyse(sofar, Query{})
		}
		if !over && !ok {
			return r, false
		}
		if over || claimable { // Whoever stands worse would claim.
			lines[ply].Score = search.Worth(outcome.Result, sofar.Position().Turn(), search.Won)
			drawn[ply] = lines[ply].Score == 0
		}
		if ply == 0 {
			return judge(g, lines, drawn, analyse), true
		}
		sofar.Undo(1)
	}
}

func judge(g *chess.Game, lines []search.Line, drawn []bool, analyse Analyst) (r Review) {
	scores := make([]search.Score, len(lines))
	for ply, line := range lines {
		scores[ply] = line.Score * search.Score(1-2*((int(g.Start().Turn())+ply)%2))
		r.Chances = append(r.Chances, Chances(scores[ply]))
	}
	r.Accuracy = accuracy(g.Start(), scores)

	inBook := map[int]bool{}
	for _, o := range opening.All(g) {
		inBook[o.Ply] = true
	}
	ply := 0
	for p, m := range g.All() {
		f := Fault{Ply: ply, Position: p, Played: m, Better: lines[ply], Refutation: lines[ply+1]}
		ply++
		if !inBook[ply] && f.classify() {
			r.Faults = append(r.Faults, f)
		}
	}
	slices.SortStableFunc(r.Faults, func(a, b Fault) int { return cmp.Compare(b.cost(), a.cost()) })
	var taught [2]int
	for i, f := range r.Faults {
		if side := f.Position.Turn(); taught[side] < mostNamed {
			taught[side]++
			r.Faults[i].teach(g, drawn[f.Ply+1], analyse)
		}
	}
	r.finds = bestFinds(g, lines, analyse)
	return r
}

// cost orders faults. A win at once that went unseen counts as a blunder at least.
func (f Fault) cost() float64 {
	if f.Better.Score == search.Won-1 {
		return max(f.Before()-f.After(), 3*Noticeable)
	}
	return f.Before() - f.After()
}

// classify fills in the Class, or reports that the move is no fault.
func (f *Fault) classify() bool {
	p, before, after := f.Position, f.Better.Score, -f.Refutation.Score
	moves := p.AppendMoves(nil)
	isHopeless := p.Rules().Traits().AimsAtTheKing() && eval.Material(p, p.Turn()) == 0
	if len(moves) == 1 || isHopeless || eval.WinsAtOnce(p, f.Played) {
		return false
	}
	if at := slices.IndexFunc(moves, func(m chess.Move) bool { return eval.WinsAtOnce(p, m) }); at >= 0 {
		f.Better, f.Class = search.Line{Moves: moves[at : at+1], Score: search.Won - 1}, Blunder
		return true
	}
	switch loss := f.Before() - f.After(); {
	case f.Better.Moves[0] == f.Played:
		return false
	case after <= -search.Decisive && before > -search.Decisive:
		f.Class = byWhatIsLeft(-before)
	case before >= search.Decisive && after < search.Decisive:
		f.Class = byWhatIsLeft(after)
	case loss < Noticeable:
		return false
	default:
		f.Class = []Class{Inaccuracy, Mistake, Blunder}[min(int(loss/Noticeable), 3)-1]
	}
	return true
}

// byWhatIsLeft classes a mate that was allowed or lost, by how decided the game is without it.
func byWhatIsLeft(lead search.Score) Class {
	switch {
	case lead > 999:
		return Inaccuracy
	case lead > 700:
		return Mistake
	}
	return Blunder
}

// mostNamed is how many faults a review names.
const mostNamed = 3

// A Query says what is wanted of an Analyst.
type Query struct {
	// Brief asks for a look that costs a small part of the usual.
	Brief bool
	// Moves, unless empty, are the only ones that the line may begin with.
	Moves []chess.Move
}
