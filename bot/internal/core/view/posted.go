package view

import (
	"regexp"
	"strings"

	"chessbot/bot/internal/core/match"
	"chessbot/storage"
)

// A PostedBoard is what one of the bot's messages tells of the game whose board it shows.
type PostedBoard struct {
	ID       storage.MessageID
	game     storage.GameID // The game is zero if the board has neither menus nor buttons.
	revision int            // The revision is -1 if it has no menus.
	ended    bool
	lastMove string
}

var numberedMove = regexp.MustCompile(`\b\d+\.(?:\.\.)? [A-Za-h][^\s]+(?: [A-Za-h][^\s]+)?`)

// ReadBoard reads a message of the bot's by its text, its first file and the ids of its components.
// It reports false unless that is the board of a game.
func ReadBoard(id storage.MessageID, content, file string, components []string) (b PostedBoard, isBoard bool) {
	b = PostedBoard{ID: id, revision: -1}
	for _, component := range components {
		switch t, _ := ParseButtonID(component); t.Subject {
		case Move:
			b.game, b.revision = t.Game, t.Revision
		case Rematch, Review:
			b.game, b.ended = t.Game, true
		}
	}
	firstLine, _, _ := strings.Cut(content, "\n")
	if moves := numberedMove.FindAllString(firstLine, -1); len(moves) > 0 {
		b.lastMove = moves[len(moves)-1]
	}
	isTrial := b.revision == 0 && b.game == 0
	return b, ShowsBoard(content, file) && DiagramFEN(content) == "" && !isTrial
}

// Fits reports whether a game, as it is now, can have had this board. One that is older than the game fits.
func (b PostedBoard) Fits(m match.Match) bool {
	switch {
	case m.Memo.FirstBoard == 0 || b.ID < m.Memo.FirstBoard:
		return true
	case b.game != 0 && b.game != m.ID, b.revision > m.Revision, b.ended && m.Ending == nil:
		return false
	case b.revision >= 0 && b.revision < m.Revision: // Its move may have been taken back since.
		return true
	}
	return b.lastMove == "" || b.ply(m) > 0
}

// Confirms reports whether the board shows a game's present position.
func (b PostedBoard) Confirms(m match.Match) bool {
	if b.revision >= 0 {
		return b.revision == m.Revision
	}
	return b.ply(m) == m.Play.Plies()
}

// ply returns after how many plies of a game the board's last move was played, or zero if it never was.
func (b PostedBoard) ply(m match.Match) (ply int) {
	previous := ""
	for p, move := range m.Play.All() {
		ply++
		this := p.Numbered(move)
		if b.lastMove == this || b.lastMove == previous+" "+p.SAN(move) {
			return ply
		}
		previous = this
	}
	return 0
}
