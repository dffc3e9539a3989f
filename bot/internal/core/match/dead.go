package match

import "chessbot/chess"

// A Proof says that in one position a side can never mate, however both play.
// The zero Proof proves nothing.
type Proof struct {
	position   chess.Position
	cannotMate [2]bool
}

// mostPositions holds a wall of pawns with a bishop behind it, and keeps a search to milliseconds.
const mostPositions = 30_000

// Examine looks for a Proof. It is too slow for a transaction.
func Examine(p chess.Position) Proof {
	if !p.Rules().Traits().OnlyMateWins {
		return Proof{}
	}
	return Proof{p, [2]bool{neverMates(p, chess.White), neverMates(p, chess.Black)}}
}

// neverMates visits every position that can follow, and gives up if there are too many.
func neverMates(start chess.Position, side chess.Color) bool {
	seen, open := map[uint64]bool{start.Hash(): true}, []chess.Position{start}
	var room [256]chess.Move
	for len(open) > 0 && len(seen) <= mostPositions {
		p := open[len(open)-1]
		open = open[:len(open)-1]
		moves := p.AppendMoves(room[:0])
		if len(moves) == 0 && p.InCheck() && p.Turn() != side {
			return false
		}
		for _, m := range moves {
			if next := p.Play(m); !seen[next.Hash()] && next.CanWin(side) {
				seen[next.Hash()], open = true, append(open, next)
			}
		}
	}
	return len(open) == 0
}

// canWin reports whether a side that is handed the game could have won it on the board.
func (m Match) canWin(side chess.Color) bool {
	p := m.Play.Position()
	return p.CanWin(side) && (m.Proof.position != p || !m.Proof.cannotMate[side])
}
