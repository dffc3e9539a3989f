package command

import (
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/phrase"
)

// Suggest returns the member's legal moves that fit what they have typed so
// far, the best fit first. It reads a snapshot, and never waits for a write.
func (s *Service) Suggest(req Request, typed string) (moves []string) {
	var g match.Match
	var err error
	s.look(req, func(tx *club.Tx) { g, err = tx.Running() })
	if err != nil || g.Game == nil || g.CheckTurn(req.Member.ID) != nil && !g.MovesOrVotes(req.Member.ID) {
		return nil
	}
	typed = Normalise(typed)
	exact, _ := phrase.MoveIn(g.Play, typed)
	var first, beginning, containing []string
	p, wanted := g.Play.Position(), bareLetters(typed)
	for _, m := range p.AppendMoves(nil) {
		switch san := p.SAN(m); {
		case m == exact:
			first = append(first, san)
		case strings.HasPrefix(bareLetters(san), wanted):
			beginning = append(beginning, san)
		case strings.Contains(bareLetters(san), wanted) || strings.HasPrefix(p.UCI(m), wanted):
			containing = append(containing, san)
		}
	}
	slices.Sort(beginning)
	slices.Sort(containing)
	return slices.Concat(first, beginning, containing)
}

var moveMarks = strings.NewReplacer(" ", "", "-", "", "x", "", "=", "", "+", "", "#", "", ",", "", "0", "o")

func bareLetters(move string) string { return moveMarks.Replace(strings.ToLower(move)) }
