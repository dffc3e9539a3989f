package eval

import "chessbot/chess"

// A Score is in hundredths of a pawn, for the side to move.
type Score int

// How the parts of an evaluation are put together. The tuner does the same in real numbers.
const (
	// FullPhase is that of the pieces at the start: 1 for a minor piece, 2 for a rook and 4 for a queen.
	FullPhase = 24
	// FullScale is that of an ending that is not drawish.
	FullScale = 128

	// MiddleDanger divides the square of a king's danger.
	MiddleDanger = 512
	// EndDanger divides the danger itself.
	EndDanger = 8

	// limit keeps the worth of a board full of queens below that of a mate.
	limit = 20_000
)

// An Evaluator remembers pawn structures. Its zero value is ready, for one goroutine.
type Evaluator struct {
	structures [1 << structureBits]structure
}

// A Trace is how an evaluation came about.
type Trace struct {
	Counts       [2][Features]int
	Phase, Scale int
}

// An evaluation is one position being judged. Its arrays of two are indexed by side.
type evaluation struct {
	*Board
	traits *chess.Traits
	// trace is nil unless the tuner asks.
	trace *Trace

	king, mirror [2]chess.Square
	passers      chess.SquareSet
	// What each side attacks: by each role, at all, and more than once.
	attackedBy      [2][chess.King + 1]chess.SquareSet
	attacked, twice [2]chess.SquareSet

	sum [2]pair
	// danger is that to each side's own king.
	danger [2]pair
}

// Evaluate judges a position in which both kings stand.
func (ev *Evaluator) Evaluate(b *Board) Score {
	score, known := knownEnding(b)
	if known {
		return score
	}
	e := evaluation{Board: b, traits: b.Rules().Traits()}
	e.placeKings()
	ev.recallStructure(&e)
	return e.finish()
}

// Explain returns the trace of a position's evaluation. An ending that is known by heart has none.
func Explain(b *Board) (trace *Trace, score Score) {
	score, known := knownEnding(b)
	if known {
		return nil, score
	}
	e := evaluation{Board: b, traits: b.Rules().Traits(), trace: new(Trace)}
	e.placeKings()
	e.judgeStructure()
	return e.trace, e.finish()
}

func (e *evaluation) placeKings() {
	for side := range chess.Color(2) {
		king := e.kingOf(side)
		e.king[side], e.mirror[side] = king, chess.Square(56*int(side)+7*count(king.File() < 4))
	}
}

// finish adds all that the pawn structure does not decide alone.
func (e *evaluation) finish() Score {
	for side := range chess.Color(2) {
		byPawns, byKing := pawnAttacks(side, e.men(side, chess.Pawn)), kingReach[e.king[side]&63]
		e.attackedBy[side][chess.Pawn], e.attackedBy[side][chess.King] = byPawns, byKing
		e.attacked[side], e.twice[side] = byPawns|byKing, byPawns&byKing
	}
	e.judgeOfficers(chess.White)
	e.judgeOfficers(chess.Black)
	for side := range chess.Color(2) {
		e.judgeKing(side)
		e.judgeThreats(side)
		e.judgePassers(side)
	}
	e.add(e.Turn(), tempo, 1)

	total := e.sum[chess.White] - e.sum[chess.Black]
	middle, end := total.middle(), total.end()
	for side, sign := range [...]int{-1, 1} {
		danger := max(e.danger[side].middle(), 0)
		middle += sign * danger * danger / MiddleDanger
		end += sign * max(e.danger[side].end(), 0) / EndDanger
	}
	phase, scale := e.phase(), e.scale(chess.Color(count(end < 0)))
	if e.trace != nil {
		e.trace.Phase, e.trace.Scale = phase, scale
	}
	own := 0
	if !e.traits.AimsAtTheKing() { // No ending is drawish where there is another way to win.
		scale, own = FullScale, e.otherWayToWin(chess.White)-e.otherWayToWin(chess.Black)
	}
	score := own + (middle*phase+end*(FullPhase-phase)*scale/FullScale)/FullPhase
	return Score(min(max(score, -limit), limit) * (1 - 2*int(e.Turn())))
}

func (b *Board) phase() int {
	minors := b.ByRole[chess.Knight] | b.ByRole[chess.Bishop]
	return min(minors.Count()+2*b.ByRole[chess.Rook].Count()+4*b.ByRole[chess.Queen].Count(), FullPhase)
}

// add credits a side with a feature so many times.
func (e *evaluation) add(side chess.Color, f Feature, times int) {
	e.sum[side&1] += packed[f] * pair(times)
	if e.trace != nil {
		e.trace.Counts[side&1][f] += times
	}
}

// endanger is add for the features of an attack on that side's king.
func (e *evaluation) endanger(side chess.Color, f Feature, times int) {
	e.danger[side&1] += packed[f] * pair(times)
	if e.trace != nil {
		e.trace.Counts[side&1][f] += times
	}
}

func (e *evaluation) place(side chess.Color, role chess.Role, square chess.Square) {
	e.add(side, placement+64*int(role-chess.Pawn)+int(square^e.mirror[side&1]), 1)
}
