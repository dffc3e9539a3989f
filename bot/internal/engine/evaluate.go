package engine

import "chessbot/chess"

// A Score is in hundredths of a pawn, for the side to move.
type Score int32

const (
	won      Score = 30000 // less the plies that it takes
	decisive Score = won - 2*maxPly
)

var material = [...]Score{chess.Pawn: 100, chess.Knight: 320, chess.Bishop: 330, chess.Rook: 510, chess.Queen: 950, chess.King: 2000}

// A term is worth one amount with all pieces on the board and another with none.
type term struct{ middle, end Score }

func (t *term) add(u term) { t.middle, t.end = t.middle+u.middle, t.end+u.end }

// placement values a piece on a square, seen from White's side.
var placement = func() (table [chess.King + 1][64]term) {
	for role := chess.Pawn; role <= chess.King; role++ {
		for s := range chess.Square(64) {
			table[role][s] = placementOf(role, s.File(), s.Rank())
		}
	}
	return table
}()

func placementOf(role chess.Role, file, rank int) term {
	inward := min(file, 7-file) // 0 at the edge, 3 in the centre
	central := Score(inward + min(rank, 7-rank))
	var undeveloped Score
	if rank == 0 {
		undeveloped = 12
	}
	switch role {
	case chess.Pawn:
		advance := Score(min(max(rank-1, 0), 3))
		return term{advance*[...]Score{0, -1, 5, 13}[inward] - [...]Score{0, 0, 0, 12}[inward], Score(rank * rank)}
	case chess.Knight:
		return term{11*central - 40 - undeveloped, 8*central - 35}
	case chess.Bishop:
		return term{5*central - 10 - undeveloped, 4*central - 12}
	case chess.Rook:
		return term{Score(4*inward) + [8]Score{6: 20}[rank] - 15, 25 + [8]Score{6: 12}[rank]}
	case chess.Queen:
		return term{central - Score(min(rank, 2)*3), 6 * central}
	default:
		return term{[...]Score{15, 35, 12, -8}[inward] - Score(25*min(rank, 4)), 12*central - 35}
	}
}

const fileA chess.SquareSet = 0x0101010101010101

func neighbours(file int) (set chess.SquareSet) {
	if file > 0 {
		set |= fileA << (file - 1)
	}
	if file < 7 {
		set |= fileA << (file + 1)
	}
	return set
}

// ahead returns the ranks in front of a square, up to so many.
func ahead(c chess.Color, s chess.Square, ranks int) chess.SquareSet {
	band := chess.SquareSet(1)<<(8*ranks) - 1
	if c == chess.White {
		return band << (8 * (s.Rank() + 1))
	}
	return band << (64 - 8*ranks) >> (8 * (8 - s.Rank()))
}

// fullPhase is the weight of the pieces at the start: 1 for a minor, 2 for a rook, 4 for a queen.
const fullPhase = 24

func evaluate(p *chess.Position) Score {
	us := p.Turn()
	ours, ourPhase := evaluateSide(p, us)
	theirs, theirPhase := evaluateSide(p, us.Other())
	phase := min(ourPhase+theirPhase, fullPhase)
	score := ((ours.middle-theirs.middle)*phase + (ours.end-theirs.end)*(fullPhase-phase)) / fullPhase

	// A side that is far ahead in an ending must bring its king up to finish.
	if ourPhase == 0 && score < -400 || theirPhase == 0 && score > 400 {
		approach := 8 * (14 - kingDistance(p))
		if score < 0 {
			approach = -approach
		}
		score += approach
	}
	const tempo = 10
	return score + tempo
}

func kingDistance(p *chess.Position) (distance Score) {
	for white := range p.Pieces(chess.White, chess.King).All() {
		for black := range p.Pieces(chess.Black, chess.King).All() {
			files, ranks := white.File()-black.File(), white.Rank()-black.Rank()
			distance = Score(max(files, -files) + max(ranks, -ranks))
		}
	}
	return distance
}

func evaluateSide(p *chess.Position, c chess.Color) (total term, phase Score) {
	mirror := chess.Square(56 * c)
	pawns, enemyPawns := p.Pieces(c, chess.Pawn), p.Pieces(c.Other(), chess.Pawn)
	for role := chess.Pawn; role <= chess.King; role++ {
		for s := range p.Pieces(c, role).All() {
			total.add(term{material[role], material[role]})
			total.add(placement[role][s^mirror])
			total.add(amongPawns(chess.Piece{Color: c, Role: role, Square: s}, pawns, enemyPawns))
			phase += [chess.King + 1]Score{chess.Knight: 1, chess.Bishop: 1, chess.Rook: 2, chess.Queen: 4}[role]
		}
	}
	if p.Pieces(c, chess.Bishop).Count() > 1 {
		total.add(term{25, 45})
	}
	return total, phase
}

// amongPawns values what the pawns mean for a piece: structure, open files and shelter.
func amongPawns(piece chess.Piece, own, enemy chess.SquareSet) (t term) {
	s := piece.Square
	file := fileA << s.File()
	switch piece.Role {
	case chess.Pawn:
		front := ahead(piece.Color, s, 7)
		if own&file&front != 0 {
			t.add(term{-12, -22})
		} else if enemy&(file|neighbours(s.File()))&front == 0 {
			rank := Score((s ^ chess.Square(56*piece.Color)).Rank())
			t.add(term{rank * rank, 3 * rank * rank})
		}
		if own&neighbours(s.File()) == 0 {
			t.add(term{-12, -10})
		}
	case chess.Rook:
		if own&file == 0 {
			t.add(term{14, 6})
		}
		if (own|enemy)&file == 0 {
			t.add(term{16, 2})
		}
	case chess.King:
		shelter := own & (file | neighbours(s.File())) & ahead(piece.Color, s, 2)
		t.middle = 14 * Score(min(shelter.Count(), 3))
	}
	return t
}
