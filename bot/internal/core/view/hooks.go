package view

import (
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
)

// Hooks let a feature add to what the core shows of a game. Either may be nil.
type Hooks struct {
	// Label describes a game that the feature has arranged. It reports false for any other.
	Label func(Scene, match.Match) (Label, bool)
	// ResultButtons returns the buttons that the feature puts under a finished game.
	ResultButtons func(Scene, match.Match) []Button
}

// A Label is what a game's boards and its PGN say of the occasion.
type Label struct {
	// Event and Round are the PGN's tags. The Round is zero if there are none.
	Event string
	Round int
	// Teams are those that White and Black play for, if they do.
	Teams [2]string
	// Title leads the opening board, and Opening ends it.
	Title, Opening []text.Message
	// DrawOffer goes with the offer of a draw, and Result with the result.
	DrawOffer, Result []text.Message
}

// label returns a game's label, if a feature has arranged the game.
func (s Scene) label(m match.Match) (label Label, arranged bool) {
	for _, h := range s.hooks {
		if h.Label != nil && !arranged {
			label, arranged = h.Label(s, m)
		}
	}
	return label, arranged
}
