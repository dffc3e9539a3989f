package engine

import (
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os/exec"
	"testing"
	"time"

	"chessbot/chess"
)

var (
	matchGames = flag.Int("games", 0, "games in each match of TestStrength, which is skipped without any")
	matchElo   = flag.Int("elo", 1800, "UCI_Elo of the stockfish that level 4 meets in TestStrength")
)

type player func(g *chess.Game, dice *rand.Rand) chess.Move

func builtIn(t testing.TB, level Level) player {
	return func(g *chess.Game, dice *rand.Rand) chess.Move { return builtInMove(t.Context(), g, level, dice) }
}

// playMatch returns the share of the points that a takes. Colours alternate,
// game n is seeded with n, and a draw is claimed as soon as it can be.
func playMatch(t *testing.T, rules chess.Rules, games int, a, b player) float64 {
	t.Helper()
	tally := map[Score]int{}
	var slowest time.Duration
	for n := range games {
		side, dice := chess.Color(n%2), rand.New(rand.NewPCG(uint64(n), 0))
		g := chess.NewGame(rules.Start(dice.Uint()))
		for {
			outcome, over := g.Outcome()
			if _, claimed := g.Claim(); over || claimed {
				tally[scoreOf(outcome.Result, side, 1)]++
				break
			}
			var m chess.Move
			if began := time.Now(); g.Position().Turn() == side {
				m = a(g, dice)
				slowest = max(slowest, time.Since(began))
			} else {
				m = b(g, dice)
			}
			if err := g.Play(m); err != nil {
				t.Fatalf("%s in %s: %v", g.Position().UCI(m), g.Position().FEN(), err)
			}
		}
	}
	share := (float64(tally[1]) + float64(tally[0])/2) / float64(games)
	t.Logf("+%d =%d -%d, %.1f%%; slowest move %v", tally[1], tally[0], tally[-1], 100*share, slowest.Round(time.Millisecond))
	return share
}

// TestStrength plays the matches that docs/performance.md reports.
func TestStrength(t *testing.T) {
	if *matchGames == 0 {
		t.Skip("long matches: run with -games 100")
	}
	for _, rules := range []chess.Rules{chess.Standard, chess.Capture} {
		for level := MinLevel + 1; level <= MaxBuiltIn; level++ {
			t.Run(fmt.Sprintf("%v/%d-against-%d", rules, level, level-1), func(t *testing.T) {
				if playMatch(t, rules, *matchGames, builtIn(t, level), builtIn(t, level-1)) < 0.7 {
					t.Error("want at least 70%")
				}
			})
		}
	}
	t.Run("stockfish", func(t *testing.T) {
		program, err := exec.LookPath("stockfish")
		if err != nil {
			t.Skip(err)
		}
		e := New(program, slog.New(slog.DiscardHandler))
		defer e.Close()
		playMatch(t, chess.Standard, *matchGames, builtIn(t, MaxBuiltIn), func(g *chess.Game, _ *rand.Rand) chess.Move {
			found, ok := e.ask(t.Context(), g, uciLimit{elo: *matchElo, time: 100 * time.Millisecond})
			if !ok {
				t.Fatal("stockfish failed")
			}
			return found.move
		})
	})
}
