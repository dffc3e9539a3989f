// Package puzzle is what a puzzle is, how an answer is judged, and the sets to draw from.
package puzzle

import (
	"errors"
	"hash/fnv"
	"slices"
	"strings"

	"chessbot/chess"
)

// A Puzzle is a row of Lichess's file.
type Puzzle struct {
	Rules chess.Rules `json:"rules"`
	FEN   string      `json:"fen"`
	// Moves are in UCI: the opponent's error, or NoMove, and then the solution with the opponent's answers.
	Moves string `json:"moves"`
	// Also are other first moves that solve it.
	Also string `json:"also,omitzero"`

	Rating int    `json:"rating,omitzero"`
	Themes string `json:"themes,omitzero"`
	URL    string `json:"url,omitzero"`
}

// NoMove leads the Moves of a puzzle that no move leads to.
const NoMove = "0000"

// Key is the same for a puzzle in any set.
func (p Puzzle) Key() uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(p.Rules.String() + p.FEN + p.Moves)) // A hash never fails.
	return hash.Sum64()
}

var errNoSolution = errors.New("the line does not end with a move of the solver's")

// Replay returns the game up to the solver's first move, and the moves from there.
func (p Puzzle) Replay() (g *chess.Game, solution []chess.Move, err error) {
	start, err := chess.ParseFEN(p.Rules, p.FEN)
	if err != nil {
		return nil, nil, err
	}
	words := strings.Fields(p.Moves)
	if len(words) == 0 || len(words)%2 == 1 {
		return nil, nil, errNoSolution
	}
	g = chess.NewGame(start)
	for i, word := range words {
		if i == 0 && word == NoMove {
			continue
		}
		m, err := play(g, word)
		if err != nil {
			return nil, nil, err
		}
		if i > 0 {
			solution = append(solution, m)
		}
	}
	g.Undo(len(solution))
	return g, solution, nil
}

func play(g *chess.Game, uci string) (chess.Move, error) {
	notation, err := chess.ParseMove(uci)
	if err != nil {
		return 0, err
	}
	m, err := g.Resolve(notation)
	if err != nil {
		return 0, err
	}
	return m, g.Play(m)
}

// From returns the puzzle that begins where a game stands.
func From(g *chess.Game, solution []chess.Move) Puzzle {
	p, words := g.Position(), []string{NoMove}
	first, blunder, moved := g.Last()
	if moved {
		words[0] = first.UCI(blunder)
	} else {
		first = p
	}
	for _, m := range solution {
		words, p = append(words, p.UCI(m)), p.Play(m)
	}
	return Puzzle{Rules: p.Rules(), FEN: first.FEN(), Moves: strings.Join(words, " ")}
}

// Has reports whether the puzzle has a theme.
func (p Puzzle) Has(theme string) bool { return slices.Contains(strings.Fields(p.Themes), theme) }
