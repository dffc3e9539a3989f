// Package miner finds puzzles in games, by Lichess's rules: a real error, after
// which each of the solver's moves is the only good one.
package miner

import (
	"context"
	"slices"
	"strings"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/review"
	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/puzzle"
	"chessbot/chess"
)

// A Miner serves one goroutine. Its searches are limited by nodes, so it always finds the same.
type Miner struct {
	searcher *search.Searcher
	effort   int
}

// Nodes for a look at each position, and for proving each move of a solution.
const (
	glance      = 5_000
	UsualEffort = 100_000
)

// New returns a Miner that spends so many nodes on each move of a solution.
func New(effort int) *Miner { return &Miner{search.New(16 * effort), effort} }

// In chances: what the error must cost, and by how much the solver's move must beat the next.
const swing, margin = 0.30, review.OnlyMoveMargin

const (
	winning search.Score = 250
	// level is the most that a second move may score, since a short search overrates the margin.
	level search.Score = 50
	// behindAMate is that limit beside a mate in one.
	behindAMate search.Score = 250
	// longestSolve is in plies.
	longestSolve = 11
)

// A Find is a puzzle from a game.
type Find struct {
	Puzzle puzzle.Puzzle
	Solver chess.Color
	// Missed is set if the solver moved, and did not find it.
	Missed bool
}

// Mine returns a game's puzzles, earliest first. It calls pause before each position.
func (m *Miner) Mine(ctx context.Context, g *chess.Game, pause func()) (finds []Find) {
	const mostPlies, mostFinds = 300, 3
	var played []chess.Move
	for _, move := range g.All() {
		played = append(played, move)
	}
	sofar := chess.NewGame(g.Start())
	before := m.Glance(ctx, sofar)
	for ply, move := range played[:min(len(played), mostPlies)] {
		pause()
		_ = sofar.Play(move) // It has been played before.
		if _, over := sofar.Outcome(); over || ctx.Err() != nil || len(finds) == mostFinds {
			break
		}
		after := m.Glance(ctx, sofar)
		if solution := m.Punish(ctx, sofar, -before.Score, after.Score); solution != nil && m.Confirm(ctx, sofar, solution, pause) {
			p := sofar.Position()
			missed := ply+1 < len(played) && played[ply+1] != solution[0] && !eval.WinsAtOnce(p, played[ply+1])
			finds = append(finds, Find{m.Describe(ctx, sofar, solution), p.Turn(), missed})
		}
		before = after
	}
	return finds
}

// Glance searches a position briefly.
func (m *Miner) Glance(ctx context.Context, g *chess.Game) search.Line {
	return m.searcher.Search(ctx, g, search.Limits{Nodes: glance}).Lines[0]
}

// Punish returns the solution if the game's last move has left a puzzle. The scores are the
// solver's at a glance, before that move and after it.
func (m *Miner) Punish(ctx context.Context, g *chess.Game, before, after search.Score) []chess.Move {
	newMate := after >= search.Decisive && before < search.Decisive
	if !newMate && (after < winning || review.Chances(after)-review.Chances(before) <= swing) {
		return nil
	}
	// Most candidates fail a cheap search, and are spared the full one.
	if len(g.Position().AppendMoves(nil)) == 1 || m.effort > 4*glance && m.solve(ctx, g, 2*glance) == nil {
		return nil
	}
	solution := m.solve(ctx, g, m.effort)
	if solution == nil || eval.WinsAtOnce(g.Position(), solution[0]) {
		return solution
	}

	// It is no error if the game was as lost before.
	_, blunder, _ := g.Last()
	g.Undo(1)
	best := m.searcher.Search(ctx, g, search.Limits{Nodes: m.effort / 4}).Lines[0]
	_ = g.Play(blunder) // It has just been taken back, so it is legal.
	if best.Moves[0] == blunder || best.Score <= -search.Decisive || !newMate && best.Score <= -winning {
		return nil
	}
	return solution
}

// solve follows the best line for as long as the solver has only one good move. A mate must be so to its end.
func (m *Miner) solve(ctx context.Context, g *chess.Game, nodes int) (solution []chess.Move) {
	start, settled := g.Plies(), 0 // The settled plies reach to the solver's last move that was a choice.
	defer func() { g.Undo(g.Plies() - start) }()
	for len(solution) < longestSolve {
		p := g.Position()
		best, only := m.OnlyMove(ctx, g, nodes)
		switch {
		case only && eval.WinsAtOnce(p, best.Moves[0]):
			return append(solution, best.Moves[0])
		case best.Score < winning || !only && best.Score >= search.Decisive:
			return nil
		case !only:
			return append([]chess.Move(nil), solution[:settled]...)
		case len(p.AppendMoves(nil)) > 1:
			settled = len(solution) + 1
		}

		solution = append(solution, best.Moves[0])
		if !goesOn(g, best.Moves[0]) {
			return nil
		}
		if len(best.Moves) == 1 {
			best.Moves = append(best.Moves, m.Glance(ctx, g).Moves[0])
		}
		solution = append(solution, best.Moves[1])
		if !goesOn(g, best.Moves[1]) {
			return nil
		}
	}
	return nil
}

// goesOn plays a move, and reports whether there is more to play for.
func goesOn(g *chess.Game, m chess.Move) bool {
	err := g.Play(m)
	_, over := g.Outcome()
	_, drawn := g.Claim()
	return err == nil && !over && !drawn
}

// OnlyMove returns the best line, and whether no other move is good. Wins at once count as one move.
func (m *Miner) OnlyMove(ctx context.Context, g *chess.Game, nodes int) (best search.Line, only bool) {
	p := g.Position()
	wins := len(slices.DeleteFunc(p.AppendMoves(nil), func(move chess.Move) bool { return !eval.WinsAtOnce(p, move) }))
	first := max(wins, 1)
	lines := m.searcher.Search(ctx, g, search.Limits{Nodes: nodes, Lines: first + 1}).Lines
	switch {
	case len(lines) <= first:
		return lines[0], true
	case wins > 0:
		return lines[0], lines[first].Score <= behindAMate
	}
	return lines[0], lines[1].Score <= level && review.Chances(lines[0].Score)-review.Chances(lines[1].Score) > margin
}

// Describe makes a puzzle of a solution, with its themes and an estimated rating.
func (m *Miner) Describe(ctx context.Context, g *chess.Game, solution []chess.Move) puzzle.Puzzle {
	p, themes := puzzle.From(g, solution), Themes(g, solution)
	p.Themes, p.Rating = strings.Join(themes, " "), estimate(m.traits(ctx, lineOf(g.Position(), solution), themes))
	return p
}

// secondLook is how many times the usual effort a puzzle must stand up to.
const secondLook = 10

// Confirm gives a solution a second and deeper look, without what the first has learnt. It reports whether
// each of the solver's moves is still the only good one, so that no move is called wrong that wins as well.
func (m *Miner) Confirm(ctx context.Context, g *chess.Game, solution []chess.Move, pause func()) bool {
	g = g.Clone()
	for ply, move := range solution {
		if ply%2 == 0 {
			pause()
			m.searcher.Clear()
			best, only := m.OnlyMove(ctx, g, secondLook*m.effort)
			if !only || best.Moves[0] != move && !eval.WinsAtOnce(g.Position(), move) {
				return false
			}
		}
		_ = g.Play(move) // A search gives only legal ones.
	}
	return true
}
