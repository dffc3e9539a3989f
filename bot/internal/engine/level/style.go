package level

import (
	"math"

	"chessbot/bot/internal/engine/search"
)

// A style is how a level thinks. Nodes limit it, so it is as strong on any machine.
type style struct {
	depth, nodes int
	// misjudgement is the most by which a move is overrated.
	misjudgement search.Score
	// haste is the share of moves that are chosen at a glance.
	haste float64
	// bookPlies is how long it follows the list of openings.
	bookPlies int
	// finishing is its nodes against a bare king, where it makes no errors. It is zero if it has no technique.
	finishing int
}

var numberedStyles = map[Level]style{
	4: {nodes: 8_000, finishing: 100_000},
	5: {nodes: 24_000, finishing: 800_000},
	6: {nodes: 70_000, finishing: 800_000},
	7: {nodes: 220_000, finishing: 800_000},
	8: {nodes: 1_000_000},
}

// A Curve places the ratings on one scale of care. "lab calibrate" fits it to people's games.
type Curve struct {
	// Middle is the rating that looks at half of its moves properly.
	Middle float64
	// Spread is how many points it takes for the misjudgement to shrink by the factor e.
	Spread float64
}

// Fitted is the curve that the bot plays by. People's errors alone would give a
// wider Spread, but then neighbouring ratings would be too alike to be steps.
var Fitted = Curve{Middle: 1300, Spread: 375}

// styleOf returns how a rating plays. Up to the point where errors of judgement have all but vanished it
// looks one move ahead, with the captures that follow. From there on it searches, ever longer.
func (c Curve) styleOf(rating Level) style {
	const searchesFrom, finishesFrom = 2000, 1000
	care := (float64(rating) - c.Middle) / c.Spread
	st := style{
		depth: 1, nodes: 10_000, bookPlies: 6 + int(rating-Weakest)/step,
		misjudgement: search.Score(130 * math.Exp(-care)), haste: 1 / (1 + math.Exp(1.9*care)),
	}
	if rating >= searchesFrom {
		st = style{nodes: int(650 * math.Exp(float64(rating-searchesFrom)/310)), bookPlies: st.bookPlies}
	}
	if rating >= finishesFrom {
		st.finishing = 36_000
	}
	return st
}
