package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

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
}

// Run prints a set in Lichess's format.
func (c puzzlesCommand) Run() error {
	rows := make([]string, c.Games)
	onEveryCore(c.Games-c.Skip, func() func(int) {
		return func(game int) {
			game += c.Skip
			for i, p := range c.mine(rand.New(rand.NewPCG(c.Seed, uint64(game)))) {
				rows[game] += fmt.Sprintf("%c%d-%d,%s,%s,%d,%s\n", c.Rules.String()[0], game, i+1, p.FEN, p.Moves, p.Rating, p.Themes)
			}
		}
	})
	_, err := fmt.Print("PuzzleId,FEN,Moves,Rating,Themes\n" + strings.Join(rows, ""))
	return err
}

// mine plays a sloppy game, and tries at each move the others that look as good at first sight.
// A solution is the only good move mostly where the solver is behind, so it is the leader who errs.
func (c puzzlesCommand) mine(dice *rand.Rand) (found []puzzle.Puzzle) {
	const rest, mostFinds = 10, 3 // plies after a find, so that a game's puzzles differ
	ctx, p := context.Background(), puzzleSearch{search.New(1 << 20), miner.New(8000), miner.New(miner.UsualEffort), dice}
	g, next := randomOpening(p.searcher, c.Rules, dice, 4, 150), 16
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
}

// punish returns the puzzle that a game's last move leaves, if it is to a solver's taste.
func (pr puzzleSearch) punish(g *chess.Game, before search.Score) (p puzzle.Puzzle, ok bool) {
	if _, over := g.Outcome(); over {
		return p, false
	}
	ctx := context.Background()
	after := pr.searcher.Search(ctx, g, search.Limits{Depth: 6}).Lines[0]
	if after.Score == search.Won-1 && pr.dice.IntN(2) > 0 { // wins at once are plentiful
		return p, false
	}
	sketch := pr.hasty.Punish(ctx, g, before, after.Score)
	if !showsItsPoint(g.Position(), sketch) || len(sketch) == 1 && after.Score < search.Decisive && pr.dice.IntN(4) > 0 {
		return p, false
	}
	solution := pr.thorough.Punish(ctx, g, before, after.Score)
	if !showsItsPoint(g.Position(), solution) {
		return p, false
	}
	return pr.thorough.Describe(ctx, g, solution), true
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
