package club

import (
	"slices"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// freePlies is how long a game counts as being in its opening, which everybody may look up.
const freePlies = 10

// CheckEngineHelp is the one rule on what the engine may tell a member. It refuses if one of the
// positions is that of a rated or event game that they are playing, in any server, or of a puzzle that
// they have open. Only the pieces are compared, since rules, rights and the turn are easily changed in
// a copy. The positions one move further count too, since their evaluation would rate that move.
func (tx *Tx) CheckEngineHelp(member storage.UserID, positions ...chess.Position) error {
	for _, game := range tx.club.Index.everywhere(func(l Listing) bool { return l.AtStake && l.Has(member) }) {
		g := tx.Game(game)
		if g == nil || g.Play.Plies() < freePlies {
			continue
		}
		now := g.Play.Position()
		guarded := []chess.Position{now}
		for _, m := range now.AppendMoves(nil) {
			guarded = append(guarded, now.Play(m))
		}
		if Overlap(guarded, positions) {
			return text.Refuse(PositionAtStake)
		}
	}
	return tx.checkSecret(member, positions...)
}

// checkPractice is asked whenever a member brings a solo or computer game to a position. The computer
// must not move in one that is at stake. An open puzzle must not be copied at all, since a game's menus
// and lists of moves mark a mate.
func (tx *Tx) checkPractice(m match.Match, member storage.UserID, p chess.Position) error {
	switch {
	case m.Ending != nil || !m.Alone():
		return nil
	case m.Seats[p.Turn()].State == storage.Computer:
		return tx.CheckEngineHelp(member, p)
	}
	return tx.checkSecret(member, p)
}

// Overlap reports whether two lists of positions have one in common.
func Overlap(a, b []chess.Position) bool {
	return slices.ContainsFunc(a, func(p chess.Position) bool {
		return slices.ContainsFunc(b, func(q chess.Position) bool { return p.Placement() == q.Placement() })
	})
}
