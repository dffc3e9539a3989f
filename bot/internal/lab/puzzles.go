package main

import (
	"context"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/puzzle/miner"
	"chessbot/chess"
)

type puzzlesCommand struct {
	Rules chess.Rules `arg:"" help:"capture or standard."`
	Games int         `arg:"" help:"How many games to play and mine."`
	Skip  int         `help:"Leave out the first so many, to add to a set."`
	Seed  uint64      `help:"Another seed gives other games."`
	Mates bool        `help:"Look only for back-rank mates, in one move too. They are rare in the engine's games."`
}

// Run prints a set in Lichess's format. Each row is printed when it is found, so the run can be stopped at any time.
func (c puzzlesCommand) Run() error { //nolint:unparam // kong wants the error
	rows := log.New(os.Stdout, "", 0) // A logger keeps the workers' lines whole.
	rows.Print("PuzzleId,FEN,Moves,Rating,Themes")
	onEveryCore(c.Games-c.Skip, func() func(int) {
		p := puzzleSearch{searcher: search.New(1 << 19), hasty: miner.New(5000), thorough: miner.New(60_000), mates: c.Mates}
		return func(game int) {
			game += c.Skip
			p.dice = rand.New(rand.NewPCG(c.Seed, uint64(game)))
			for i, find := range p.mine(c.Rules) {
				rows.Printf("%c%d-%d,%s,%s,%d,%s", c.Rules.String()[0], game, i+1, find.FEN, find.Moves, find.Rating, find.Themes)
			}
		}
	})
	return nil
}

// mine plays a sloppy game, and tries at each move the others that look as good at first sight.
// A solution is the only good move mostly where the solver is behind, so it is the leader who errs.
func (p puzzleSearch) mine(rules chess.Rules) (found []puzzle.Puzzle) {
	const rest, mostFinds = 10, 3 // A few plies pass after a find, so that a game's puzzles differ.
	ctx, dice := context.Background(), p.dice
	g, next := randomOpening(p.searcher, rules, dice, 4, 150), 16
	for judge := new(referee); !judge.decided(g) && g.Plies() < 100 && len(found) < mostFinds; {
		lines := p.searcher.Search(ctx, g, search.Limits{Depth: 1, Lines: 12}).Lines
		best := lines[0].Score
		judge.note(best * search.Score(1-2*int(g.Position().Turn())))
		lines = slices.DeleteFunc(lines, func(l search.Line) bool { return l.Score < best-120 })
		for _, tried := range lines[:min(len(lines), 4)] {
			if g.Plies() < next || best < 0 || best > 900 {
				break
			}
			must(g.Play(tried.Moves[0]))
			if find, ok := p.punish(g, -best); ok {
				found, next = append(found, find), g.Plies()+rest
			}
			g.Undo(1)
		}
		// The side that trails plays better, and so gets its counterplay.
		played := lines[dice.IntN(len(lines))]
		if best < -100 {
			played = p.searcher.Search(ctx, g, search.Limits{Depth: 4}).Lines[0]
		}
		must(g.Play(played.Moves[0]))
	}
	return found
}

// A puzzleSearch has what mining one game takes.
type puzzleSearch struct {
	searcher        *search.Searcher
	hasty, thorough *miner.Miner
	dice            *rand.Rand
	mates           bool
}

// punish returns the puzzle that a game's last move leaves, if it is to a solver's taste. Each search costs
// more than the one before, so the plentiful kinds are dropped as early as they can be told.
func (p puzzleSearch) punish(g *chess.Game, before search.Score) (found puzzle.Puzzle, ok bool) {
	if _, over := g.Outcome(); over {
		return found, false
	}
	ctx := context.Background()
	limits := search.Limits{Depth: 5, Nodes: 2500}
	if p.mates {
		limits.Depth = 3
	}
	after := p.searcher.Search(ctx, g, limits).Lines[0]
	if p.mates && !slices.Contains(miner.Themes(g, after.Moves), "backRankMate") || !p.mates && after.Score == search.Won-1 {
		return found, false
	}
	sketch := p.hasty.Punish(ctx, g, before, after.Score)
	if !showsItsPoint(g.Position(), sketch) || isPlentiful(g, sketch) && p.dice.IntN(2) > 0 {
		return found, false
	}
	solution := p.thorough.Punish(ctx, g, before, after.Score)
	if !showsItsPoint(g.Position(), solution) {
		return found, false
	}
	return p.thorough.Describe(ctx, g, solution), true
}

// showsItsPoint reports whether a solution ends with a mate, or with material won.
func showsItsPoint(start chess.Position, solution []chess.Move) bool {
	p := start
	for _, m := range solution {
		if eval.WinsAtOnce(p, m) {
			return true
		}
		p = p.Play(m)
	}
	return eval.Lead(p, start.Turn()) >= max(eval.Lead(start, start.Turn())+2, 1)
}

// isPlentiful reports whether a solution is short, and has none of the themes that are hard to come by.
func isPlentiful(g *chess.Game, solution []chess.Move) bool {
	scarce := []string{"long", "veryLong", "quietMove", "pin", "discoveredAttack", "backRankMate", "hangingPiece", "trappedPiece"}
	return !slices.ContainsFunc(miner.Themes(g, solution), func(theme string) bool { return slices.Contains(scarce, theme) })
}
