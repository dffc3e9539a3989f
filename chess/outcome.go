package chess

// A Result is spelled as in PGN.
type Result string

// The results of a game.
const (
	NoResult  Result = "*"
	WhiteWins Result = "1-0"
	BlackWins Result = "0-1"
	Draw      Result = "1/2-1/2"
)

// Wins returns the result in which this side has won.
func (c Color) Wins() Result { return [...]Result{WhiteWins, BlackWins}[c&1] }

// A Cause says what ended a game. Its text is stable, and fit to be stored.
// Callers add their own for what happens off the board.
type Cause string

// The causes that the rules know.
const (
	KingCaptured Cause = "king_captured"
	// NoMoves is for rules that decide such a game on points.
	NoMoves              Cause = "no_moves"
	Checkmate            Cause = "checkmate"
	ThirdCheck           Cause = "third_check"
	KingOnTheHill        Cause = "king_on_the_hill"
	NoPiecesLeft         Cause = "no_pieces_left"
	CannotMove           Cause = "cannot_move" // This wins where losing does.
	Stalemate            Cause = "stalemate"
	InsufficientMaterial Cause = "insufficient_material"
	FivefoldRepetition   Cause = "fivefold_repetition"
	SeventyFiveMoves     Cause = "seventy_five_moves"
	PlyLimit             Cause = "ply_limit" // 2,000 plies; under Capture, decided on points

	// These two end a game only when a player claims them.
	ThreefoldRepetition Cause = "threefold_repetition"
	FiftyMoves          Cause = "fifty_moves"
)

const maxPlies = 2000

// An Outcome is how a game ended.
type Outcome struct {
	Result Result `json:"result"`
	Cause  Cause  `json:"cause"`
}

// Outcome reports whether the rules have ended the game, and how.
func (g *Game) Outcome() (outcome Outcome, over bool) {
	p := &g.current
	if outcome, over := p.Outcome(); over {
		return outcome, true
	}
	switch traits := p.rules.Traits(); {
	case traits.OnPoints && len(g.moves) >= maxPlies:
		return Outcome{p.OnPoints(), PlyLimit}, true
	case !traits.HasDrawRules:
	case !p.CanWin(White) && !p.CanWin(Black):
		return Outcome{Draw, InsufficientMaterial}, true
	case g.occurrences() >= 5:
		return Outcome{Draw, FivefoldRepetition}, true
	case p.quiet >= 2*75:
		return Outcome{Draw, SeventyFiveMoves}, true
	case len(g.moves) >= maxPlies:
		return Outcome{Draw, PlyLimit}, true
	}
	return Outcome{Result: NoResult}, false
}

// Claim reports whether either player may claim a draw now, and on what ground.
func (g *Game) Claim() (ground Cause, ok bool) {
	switch {
	case !g.current.rules.Traits().HasDrawRules:
	case g.occurrences() >= 3:
		return ThreefoldRepetition, true
	case g.current.quiet >= 2*50:
		return FiftyMoves, true
	}
	return "", false
}

// occurrences counts how often the current position has stood on the board.
func (g *Game) occurrences() int {
	count, now, p := 1, g.current.identity(), g.checkpoint
	for _, m := range g.moves[g.checkpointPly:] {
		if p.us == now.us && p.identity() == now {
			count++
		}
		p = p.Play(m)
	}
	return count
}

// Outcome reports whether the position has no legal move, and what that means.
func (p Position) Outcome() (outcome Outcome, over bool) {
	if p.hasMove() {
		return Outcome{Result: NoResult}, false
	}
	ordinary := p
	ordinary.rules = Standard // A move that mates as well as wins otherwise counts as mate.
	switch traits := p.rules.Traits(); {
	case traits.LosingWins && p.us == 0:
		return Outcome{p.turn.Wins(), NoPiecesLeft}, true
	case traits.LosingWins:
		return Outcome{p.turn.Wins(), CannotMove}, true
	case p.kings&p.us == 0:
		return Outcome{p.turn.Other().Wins(), KingCaptured}, true
	case traits.OnPoints:
		return Outcome{p.OnPoints(), NoMoves}, true
	case p.InCheck() && !ordinary.hasMove():
		return Outcome{p.turn.Other().Wins(), Checkmate}, true
	case p.ownWinner() != NoResult:
		return Outcome{p.ownWinner(), traits.ownCause}, true
	}
	return Outcome{Draw, Stalemate}, true
}

// ownWinner returns who has won in the rule set's own way, if anybody has.
func (p *Position) ownWinner() Result {
	switch won := p.rules.Traits().ownWin; {
	case won == nil:
	case won(*p, p.turn.Other()):
		return p.turn.Other().Wins()
	case won(*p, p.turn):
		return p.turn.Wins()
	}
	return NoResult
}

// HasLostOtherwise reports whether the last move has won in the rule set's own way. It is quicker than Outcome.
func (p Position) HasLostOtherwise() bool { return p.ownWinner() == p.turn.Other().Wins() }
