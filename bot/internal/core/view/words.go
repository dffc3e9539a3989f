package view

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

func asIs(m text.Message) text.Message { return m }

// RulesName names a rule set in the reader's language.
func RulesName(r chess.Rules) text.Message { return text.For("rules.", rulesKey(r.String())) }

// SideName is "White" or "Black".
func SideName(c chess.Color) text.Message {
	return text.M([...]text.Key{"side.white", "side.black"}[c])
}

// RoleName names a kind of piece in the reader's language.
func RoleName(r chess.Role) text.Message {
	return text.M([...]text.Key{"piece.none", "piece.pawn", "piece.knight", "piece.bishop", "piece.rook", "piece.queen", "piece.king"}[r])
}

// ResultKeys holds the words for each result.
var ResultKeys = map[chess.Result]text.Key{
	chess.WhiteWins: "result.white", chess.BlackWins: "result.black", chess.Draw: "result.draw", chess.NoResult: "result.aborted",
}

// Movetext writes moves from a position as PGN does: "3... a6", "4. Ba4", "Nf6".
func Movetext(from chess.Position, moves []chess.Move) (tokens []string) {
	for _, m := range moves {
		if from.Turn() == chess.White || len(tokens) == 0 {
			tokens = append(tokens, from.Numbered(m))
		} else {
			tokens = append(tokens, from.SAN(m))
		}
		from = from.Play(m)
	}
	return tokens
}

// LastMoves is the movetext of a game's last plies.
func LastMoves(g *chess.Game, plies int) []string {
	var from chess.Position
	var moves []chess.Move
	ply := 0
	for p, m := range g.All() {
		ply++
		if ply <= g.Plies()-plies {
			continue
		}
		if moves == nil {
			from = p
		}
		moves = append(moves, m)
	}
	return Movetext(from, moves)
}

func clockFace(left time.Duration) text.Message {
	switch seconds := int(left.Round(time.Second).Seconds()); {
	case seconds < 3600:
		return text.Raw(fmt.Sprintf("%d:%02d", seconds/60, seconds%60))
	case seconds < 48*3600:
		return text.M("time.hours_minutes", "Hours", seconds/3600, "Minutes", seconds/60%60)
	default:
		return text.M("time.days_hours", "Days", seconds/86400, "Hours", seconds/3600%24)
	}
}

// Terms names a game's rules and clock, and whether it is rated.
func Terms(g *storage.Game) text.Message { return TermsOf(g.Play.Start().Rules(), g.Clock, g.Rated) }

// TermsOf is Terms for a game that does not exist yet.
func TermsOf(rules chess.Rules, clock storage.Clock, rated bool) text.Message {
	parts := []text.Message{RulesName(rules)}
	switch {
	case clock.PerMove:
		parts = append(parts, text.M("time.per_move", "Time", text.Exact(clock.Time)))
	case clock.Increment > 0:
		parts = append(parts, text.M("time.increment", "Time", text.Exact(clock.Time), "Increment", text.Exact(clock.Increment)))
	case clock.Time > 0:
		parts = append(parts, text.Exact(clock.Time))
	}
	if rated {
		parts = append(parts, text.M("guide.rated"))
	}
	return text.Join(", ", parts...)
}

// RatingFigure writes a rating, with a question mark if it is provisional.
func RatingFigure(value float64, provisional bool) string {
	if provisional {
		return strconv.Itoa(Rounded(value)) + "?"
	}
	return strconv.Itoa(Rounded(value))
}

// Rounded returns the nearest whole number.
func Rounded(value float64) int { return int(math.Round(value)) }

// A rulesKey is a rule set's name as the last part of a catalogue key.
type rulesKey string
