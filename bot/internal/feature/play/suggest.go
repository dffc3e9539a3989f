package play

import (
	"slices"
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/chess"
)

var moveMarks = strings.NewReplacer(" ", "", "-", "", "x", "", "=", "", "+", "", "#", "", ",", "", "0", "o")

func bareLetters(move string) string { return moveMarks.Replace(strings.ToLower(move)) }

// suggestMoves returns the member's legal moves that fit what they have typed so far, the best fit first.
func suggestMoves(c *command.Call, typed string) []string {
	m, err := c.Tx.Running()
	if err != nil || m.HidesPosition() || m.CheckTurn(c.Member.ID) != nil && !m.MovesOrVotes(c.Member.ID) {
		return nil
	}
	exact, _ := c.Member.Letters.MoveIn(m.Play, typed)
	var first, beginning, containing []string
	p, wanted := m.Play.Position(), bareLetters(typed)
	for _, move := range p.AppendMoves(nil) {
		switch san := spelling(c.Member.Letters, m.Play, move); {
		case move == exact:
			first = append(first, san)
		case strings.HasPrefix(bareLetters(san), wanted):
			beginning = append(beginning, san)
		case strings.Contains(bareLetters(san), wanted) || strings.HasPrefix(p.UCI(move), wanted):
			containing = append(containing, san)
		}
	}
	slices.Sort(beginning)
	slices.Sort(containing)
	return slices.Concat(first, beginning, containing)
}

// spelling writes a move so that it is played when its member sends it back. In their letters a few moves could be
// taken for others, and are given as squares.
func spelling(letters phrase.Letters, g *chess.Game, move chess.Move) string {
	written := letters.Write(g.Position().SAN(move))
	if letters == "" {
		return written
	}
	if read, _ := letters.MoveIn(g, written); read != move {
		return move.From().String() + "-" + move.To().String()
	}
	return written
}
