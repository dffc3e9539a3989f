package eval

// A Feature is something that can be counted in a position. It indexes the weights.
type Feature = int

// A Group is a run of features of one kind.
type Group struct {
	Name       string
	First      Feature
	Size, Wide int // Wide of them make a row in weights.go
}

// The first feature of each group. The comments say what indexes the rest, and
// ranks and squares are as the owner sees them.
const (
	material       = 0                  // Its weights go by role.
	placement      = material + 5       // Its weights go by role, square; mirrored to have the own king on the right.
	mobility       = placement + 6*64   // Its weights go by officer, safe squares that it reaches.
	doubled        = mobility + 4*28    // Its weights go by file from the edge.
	isolated       = doubled + 4        // Its weights go by file from the edge.
	backward       = isolated + 4       // Its weights go by on an open file or not.
	phalanx        = backward + 2       // Its weights go by rank.
	supported      = phalanx + 8        // Its weights go by rank.
	candidate      = supported + 8      // Its weights go by rank.
	passer         = candidate + 8      // Its weights go by rank.
	passerOwnKing  = passer + 8         // Its weights go by distance.
	passerFoeKing  = passerOwnKing + 8  // Its weights go by distance.
	passerBlocked  = passerFoeKing + 8  // Its weights go by rank.
	passerSafeStep = passerBlocked + 8  // Its weights go by rank.
	passerSafePath = passerSafeStep + 8 // Its weights go by rank.
	passerEscorted = passerSafePath + 8 // Its weights go by rank.
	passerRunsAway = passerEscorted + 8
	shelter        = passerRunsAway + 1 // Its weights go by file from the edge, rank of the own pawn.
	storm          = shelter + 4*8      // Its weights go by file from the edge, rank of the enemy pawn.
	blockedStorm   = storm + 4*8        // Its weights go by rank.
	bishopPair     = blockedStorm + 8
	bishopPawns    = bishopPair + 1 // Its weights go by free or blocked.
	longDiagonal   = bishopPawns + 2
	outpost        = longDiagonal + 1 // Its weights go by knight or bishop, defended by a pawn or not.
	behindPawn     = outpost + 4      // Its weights go by knight or bishop.
	nearOwnKing    = behindPawn + 2   // Its weights go by officer.
	nearFoeKing    = nearOwnKing + 4  // Its weights go by officer.
	withPawns      = nearFoeKing + 4  // Its weights go by officer.
	rookFile       = withPawns + 4    // Its weights go by half open or open.
	threat         = rookFile + 2     // Its weights go by on move or not, attacker, defended or not, victim.
	pushThreat     = threat + 2*6*2*5 // Its weights go by on move or not.
	restricted     = pushThreat + 2
	space          = restricted + 1
	tempo          = space + 1

	// FirstDanger begins the features of an attack on the king. Their sum counts by its square.
	FirstDanger  = tempo + 1
	kingAttacker = FirstDanger      // Its weights go by officer.
	kingAttacks  = kingAttacker + 4 // Its weights go by officer.
	safeCheck    = kingAttacks + 4  // Its weights go by officer.
	unsafeCheck  = safeCheck + 4
	weakSquare   = unsafeCheck + 1
	openLines    = weakSquare + 1
	kingGuard    = openLines + 1 // Its weights go by pawn or minor piece.
	noQueen      = kingGuard + 2
	baseDanger   = noQueen + 1

	// Features is how many there are.
	Features = baseDanger + 1
)

// Groups lists the features in order, for the tuner to lay the weights out by.
func Groups() []Group {
	groups := []Group{
		{"material", material, 0, 5}, {"placement", placement, 0, 8}, {"mobility", mobility, 0, 7},
		{"doubled", doubled, 0, 4}, {"isolated", isolated, 0, 4}, {"backward", backward, 0, 2},
		{"phalanx", phalanx, 0, 8}, {"supported", supported, 0, 8}, {"candidate", candidate, 0, 8},
		{"passer", passer, 0, 8}, {"passerOwnKing", passerOwnKing, 0, 8}, {"passerFoeKing", passerFoeKing, 0, 8},
		{"passerBlocked", passerBlocked, 0, 8}, {"passerSafeStep", passerSafeStep, 0, 8},
		{"passerSafePath", passerSafePath, 0, 8}, {"passerEscorted", passerEscorted, 0, 8}, {"passerRunsAway", passerRunsAway, 0, 1},
		{"shelter", shelter, 0, 8}, {"storm", storm, 0, 8}, {"blockedStorm", blockedStorm, 0, 8},
		{"bishopPair", bishopPair, 0, 1}, {"bishopPawns", bishopPawns, 0, 2}, {"longDiagonal", longDiagonal, 0, 1},
		{"outpost", outpost, 0, 4}, {"behindPawn", behindPawn, 0, 2}, {"nearOwnKing", nearOwnKing, 0, 4},
		{"nearFoeKing", nearFoeKing, 0, 4}, {"withPawns", withPawns, 0, 4}, {"rookFile", rookFile, 0, 2},
		{"threat", threat, 0, 5}, {"pushThreat", pushThreat, 0, 2}, {"restricted", restricted, 0, 1},
		{"space", space, 0, 1}, {"tempo", tempo, 0, 1},
		{"kingAttacker", kingAttacker, 0, 4}, {"kingAttacks", kingAttacks, 0, 4}, {"safeCheck", safeCheck, 0, 4},
		{"unsafeCheck", unsafeCheck, 0, 1}, {"weakSquare", weakSquare, 0, 1}, {"openLines", openLines, 0, 1},
		{"kingGuard", kingGuard, 0, 2}, {"noQueen", noQueen, 0, 1}, {"baseDanger", baseDanger, 0, 1},
	}
	end := Features
	for i := len(groups) - 1; i >= 0; i-- {
		groups[i].Size, end = end-groups[i].First, groups[i].First
	}
	return groups
}

// A Weight is what a feature is worth with all officers on the board, and with none.
type Weight struct{ Middle, End int }

// Weights returns those in use.
func Weights() [Features]Weight { return weights }

// Untuned returns the weights from which tuning begins: the textbook's values
// of the men, and enough of a push for the rest to be learnt from games.
func Untuned() (w [Features]Weight) {
	copy(w[material:], []Weight{{90, 110}, {320, 320}, {330, 330}, {470, 540}, {950, 1000}})
	for officer := range 4 {
		for squares := range 28 {
			w[mobility+28*officer+squares] = Weight{2 * min(squares-4, 8), 2 * min(squares-4, 8)}
		}
		w[kingAttacker+officer], w[safeCheck+officer] = Weight{20, 10}, Weight{50, 10}
	}
	for rank := range 8 {
		w[passer+rank] = Weight{rank * rank / 2, 2 * rank * rank}
	}
	return w
}

// A pair is both halves of a weight in one number, so that one addition adds both.
type pair int64

func (p pair) middle() int { return int(int32(p)) }
func (p pair) end() int    { return int((p + 1<<31) >> 32) }

var packed = func() (pairs [Features]pair) {
	for f, w := range weights {
		pairs[f] = pair(w.End)<<32 + pair(w.Middle)
	}
	return pairs
}()
