package review

import (
	"slices"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/engine/tactic"
	"chessbot/chess"
)

// A Gain is what a line achieves for the side that begins it.
type Gain string

// These are the gains. The zero Gain is none that a player could point to.
const (
	Mate      Gain = "mate"
	King      Gain = "king" // The king is taken, under rules that have no mate.
	Win       Gain = "win"  // The game is won in a way of the rules' own.
	Material  Gain = "material"
	Promotion Gain = "promotion"
	Draw      Gain = "draw"
)

// A Lesson is what a line shows.
type Lesson struct {
	Gain Gain
	// Line is cut where the gain is plain.
	Line tactic.Line
	// MovesToWin is set for a Mate, a King and a Win.
	MovesToWin int
	// Won is the best piece that is won, on the square where it is taken. Given is the best that goes in return.
	Won, Given chess.Piece
	Tactics    []tactic.Tactic
}

// lessonOf reads a line, whose score is that of the side which begins it.
func lessonOf(line tactic.Line, score search.Score) Lesson {
	if score >= search.Decisive {
		return winningLesson(line, score)
	}
	if line.Start.Rules().Traits().LosingWins {
		return Lesson{Line: line}
	}
	const aTacticPays = 2
	for _, pawns := range []int{aTacticPays, 1} {
		if l, found := materialLesson(line, pawns); found {
			// An undefended piece is worth naming even if the other side gets something back later.
			if pawns == aTacticPays || takesHanging(l.Line) {
				l.Tactics = tactic.Find(l.Line)
			}
			return l
		}
	}
	return Lesson{Line: line}
}

func winningLesson(line tactic.Line, score search.Score) Lesson {
	l := Lesson{Gain: Win, Line: line, MovesToWin: search.MateIn(score)}
	switch traits := line.Start.Rules().Traits(); {
	case traits.KingIsTaken:
		l.Gain = King
	case traits.OnlyMateWins:
		l.Gain = Mate
	default:
		return l
	}
	l.Line.Moves = line.Moves[:min(len(line.Moves), longestTactic)]
	l.Tactics = tactic.Find(l.Line)
	return l
}

// materialLesson cuts a line at the first of its maker's moves after which so many pawns' worth stay won.
func materialLesson(line tactic.Line, pawns int) (l Lesson, found bool) {
	side, p := line.Start.Turn(), line.Start
	base := eval.Lead(p, side) + eval.Pawns(line.Taken.Role)
	var gains []int // The gain after each ply is at its index.
	for _, m := range Settled(p, line.Moves, longestTactic+1) {
		p = p.Play(m)
		gains = append(gains, eval.Lead(p, side)-base)
	}
	for ply := 0; ply < min(len(gains), longestTactic); ply += 2 {
		// Later exchanges may dip below the gain, so only this exchange's end and the line's end count.
		exchange := len(Settled(line.Start, line.Moves[:len(gains)], ply+1))
		kept := min(gains[ply], gains[min(ply+1, len(gains)-1)], gains[exchange-1], gains[len(gains)-1])
		if kept < pawns {
			continue
		}
		l = Lesson{Gain: Material, Line: line}
		l.Line.Moves = line.Moves[:min(max(ply+1, 3), len(line.Moves))]
		if ply == 0 && takesHanging(line) {
			l.Line.Moves, exchange = line.Moves[:1], 1 // What follows the capture of an undefended piece is beside the point.
		}
		if l.Won, l.Given = tally(line, exchange); l.Won.Role == 0 {
			l.Gain = Promotion
		}
		return l, true
	}
	return l, false
}

// tally returns the best piece that each side takes in the first plies of a line, even trades aside.
func tally(line tactic.Line, plies int) (won, given chess.Piece) {
	var taken [2][]chess.Piece // The first list has what the line's maker takes.
	if line.Taken.Role != 0 {
		taken[1] = append(taken[1], line.Taken)
	}
	var b eval.Board
	b.Load(line.Start)
	for ply, m := range line.Moves[:plies] {
		if role := b.Victim(m); role != 0 {
			victim := chess.Piece{Color: b.Turn().Other(), Role: role, Square: m.To()}
			if b.At(m.To()).Role == 0 { // It is taken en passant.
				victim.Square = m.From()&^7 | m.To()&7
			}
			taken[ply%2] = append(taken[ply%2], victim)
		}
		b.Load(b.Play(m))
	}
	for _, piece := range slices.Backward(taken[0]) { // Of two alike, the later is the one that was traded.
		even := slices.IndexFunc(taken[1], func(other chess.Piece) bool { return eval.Pawns(other.Role) == eval.Pawns(piece.Role) })
		if even >= 0 {
			taken[1] = slices.Delete(taken[1], even, even+1)
		} else if piece.Role >= won.Role {
			won = piece
		}
	}
	for _, piece := range taken[1] {
		if piece.Role > given.Role {
			given = piece
		}
	}
	return won, given
}

// teach fills in what a fault allows and what it misses. A side that was lost anyway can miss nothing,
// and one that is still winning has allowed nothing that matters.
func (f *Fault) teach(g *chess.Game, draws bool, analyse Analyst) {
	const anAdvantage search.Score = 130
	f.Better.Moves = lengthen(g, f.Ply, f.Better.Moves, analyse)
	f.Refutation.Moves = lengthen(g, f.Ply+1, f.Refutation.Moves, analyse)
	allowed := lessonOf(tactic.After(f.Position, f.Played, f.Refutation.Moves), f.Refutation.Score)
	missed := lessonOf(lineAt(g, f.Ply, f.Better.Moves), f.Better.Score)
	switch {
	case draws:
		f.Allowed = Lesson{Gain: Draw}
	case f.Refutation.Score > -anAdvantage || missed.Gain == "":
		f.Allowed = allowed
	}
	// A pawn is not worth naming beside a loss, and nor is the piece that the move itself has taken.
	trifling := missed.Gain == Material && (missed.Won.Role == chess.Pawn && f.Allowed.Gain != "" || missed.Won.Square == f.Played.To())
	if !trifling && (f.Better.Score >= anAdvantage || f.Allowed.Gain == "") {
		f.Missed = missed
	}
	// A tactic that leads to no advantage is doubtful, but an undefended piece is plain to see.
	if f.Missed.Tactics != nil && f.Missed.MovesToWin == 0 && f.Better.Score < anAdvantage && !takesHanging(f.Missed.Line) {
		f.Missed.Tactics = nil
	}
}

// lineAt returns a line that begins after so many plies of a game.
func lineAt(g *chess.Game, ply int, moves []chess.Move) tactic.Line {
	if before, played, moved := upTo(g, ply).Last(); moved {
		return tactic.After(before, played, moves)
	}
	return tactic.Line{Start: g.Start(), Moves: moves}
}

// takesHanging reports whether a line begins by taking an undefended piece.
func takesHanging(line tactic.Line) bool {
	line.Moves = line.Moves[:1]
	return slices.ContainsFunc(tactic.Find(line), func(t tactic.Tactic) bool { return t.Kind == tactic.Hanging })
}
