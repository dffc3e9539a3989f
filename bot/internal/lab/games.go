package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/search"
	"chessbot/chess"
)

type gamesCommand struct {
	Count int    `arg:"" help:"How many games."`
	Nodes int    `default:"3000" help:"Nodes for each move."`
	Seed  uint64 `help:"Another seed gives other games."`
}

// Run prints a line for each position: its FEN, White's score and White's points.
func (c gamesCommand) Run() error { //nolint:unparam // kong wants the error
	onEveryCore(c.Count, func() func(int) {
		searcher := search.New(1 << 20)
		return func(game int) {
			searcher.Clear()
			fmt.Print(c.play(searcher, rand.New(rand.NewPCG(c.Seed, uint64(game)))))
		}
	})
	return nil
}

func (c gamesCommand) play(searcher *search.Searcher, dice *rand.Rand) string {
	g := randomOpening(searcher, chess.Standard, dice, 8+dice.IntN(2), 300)
	var positions []string
	var judge referee
	for !judge.decided(g) {
		p := g.Position()
		best := searcher.Search(context.Background(), g, search.Limits{Nodes: c.Nodes}).Lines[0]
		forWhite := best.Score * search.Score(1-2*int(p.Turn()))
		judge.note(forWhite)
		// The evaluation is asked only of quiet positions, so it is tuned on those.
		var b eval.Board
		b.Load(p)
		if m := best.Moves[0]; !p.InCheck() && b.Victim(m) == 0 && m.Promotion() == 0 && max(forWhite, -forWhite) < 1500 {
			positions = append(positions, fmt.Sprintf("%s;%d;", p.FEN(), forWhite))
		}
		must(g.Play(best.Moves[0]))
	}
	return strings.Join(append(positions, ""), fmt.Sprintln(judge.points))
}

// randomOpening plays random moves until it has a position that is within so much of level.
func randomOpening(searcher *search.Searcher, rules chess.Rules, dice *rand.Rand, plies int, within search.Score) *chess.Game {
	for {
		g := chess.NewGame(rules.Start(dice.Uint()))
		for moves := g.Position().AppendMoves(nil); len(moves) > 0 && g.Plies() < plies; moves = g.Position().AppendMoves(nil) {
			must(g.Play(moves[dice.IntN(len(moves))]))
		}
		lines := searcher.Search(context.Background(), g, search.Limits{Nodes: 2000}).Lines
		if len(lines) > 0 && max(lines[0].Score, -lines[0].Score) <= within {
			return g
		}
	}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// A referee ends a game by the rules, or once the players' scores leave no doubt.
type referee struct {
	ahead, level int // These count the plies running in which White was far ahead (negative if behind), and in which neither was.
	points       float64
}

func (r *referee) note(forWhite search.Score) {
	const far, near = 900, 10
	switch {
	case forWhite >= far:
		r.ahead, r.level = max(r.ahead, 0)+1, 0
	case forWhite <= -far:
		r.ahead, r.level = min(r.ahead, 0)-1, 0
	case max(forWhite, -forWhite) <= near:
		r.ahead, r.level = 0, r.level+1
	default:
		r.ahead, r.level = 0, 0
	}
}

// decided sets White's points if the game is over.
func (r *referee) decided(g *chess.Game) bool {
	outcome, over := g.Outcome()
	_, claimable := g.Claim()
	switch {
	case outcome.Result == chess.WhiteWins || r.ahead >= 4:
		r.points = 1
	case outcome.Result == chess.BlackWins || r.ahead <= -4:
		r.points = 0
	case over || claimable || r.level >= 12 && g.Plies() > 70 || g.Plies() >= 400:
		r.points = 0.5
	default:
		return false
	}
	return true
}
