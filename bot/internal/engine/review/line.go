package review

import (
	"slices"

	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
)

// longestTactic is the most plies that a tactic may take to pay. Beyond it an engine's line has left the point.
const longestTactic = 7

// lengthen continues a line from a game's ply until it is long enough to show a tactic, and has got past
// its captures. Else a capture would count without its recapture.
func lengthen(g *chess.Game, ply int, line []chess.Move, analyse Analyst) []chess.Move {
	const mostSearches = 4
	g = upTo(g, ply)
	start := g.Position()
	for range mostSearches {
		if len(Settled(start, line, longestTactic)) < len(line) {
			break
		}
		for _, m := range line[g.Plies()-ply:] {
			_ = g.Play(m) // A search gives only legal moves.
		}
		if _, over := g.Outcome(); over {
			break
		}
		rest, ok := analyse(g, Query{Brief: true})
		if !ok {
			break
		}
		line = slices.Concat(line, rest.Moves)
	}
	return line
}

// upTo returns a copy of a game's first plies.
func upTo(g *chess.Game, plies int) *chess.Game {
	g = g.Clone()
	g.Undo(g.Plies() - plies)
	return g
}

// Settled returns the first plies of a line, and as many more as it takes to finish an exchange.
func Settled(p chess.Position, line []chess.Move, plies int) []chess.Move {
	for ply, m := range line {
		next := p.Play(m)
		if ply >= plies && eval.Lead(next, chess.White) == eval.Lead(p, chess.White) && !p.InCheck() {
			return line[:ply]
		}
		p = next
	}
	return line
}
