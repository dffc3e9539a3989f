package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
)

// What a Discord message holds.
const (
	menuSize      = 25
	rowsInMessage = 5
	buttonsInRow  = 5
)

// A Menu has a ButtonID for its ID.
type Menu struct {
	ID, Placeholder string
	Options         []Option
}

// An Option is a move. Its Value is the SAN.
type Option struct{ Label, Value, Description string }

// moveMenus offer the legal moves of a position.
type moveMenus struct {
	position chess.Position
	moves    []chess.Move
	id       ButtonID
	rows     int
	// unmarked is set if nothing tells of a check or a mate.
	unmarked bool
}

// AddMenus comes after the buttons that may need a row of their own.
func (r *Reply) AddMenus(p chess.Position, t ButtonID) {
	buttonRows := (len(r.buttons) + buttonsInRow - 1) / buttonsInRow
	if p.Rules() == club.DefaultRules && t.Revision == 0 {
		buttonRows = 1 // The Ordinary button may follow.
	}
	r.menus = &moveMenus{position: p, moves: p.AppendMoves(nil), id: t, rows: rowsInMessage - buttonRows}
	if len(r.menus.moves) > r.menus.rows*menuSize {
		r.AddNotes(text.M("menu.rest"))
	}
}

// render leaves room for so many buttons.
func (mm *moveMenus) render(printer text.Printer, buttons int) (menus []Menu) {
	p, id := mm.position, mm.id.String()
	packed := pack(groupByPiece(p, mm.moves))
	for i, moves := range packed[:min(len(packed), mm.rows, rowsInMessage-(buttons+buttonsInRow-1)/buttonsInRow)] {
		menu := Menu{ID: id + "/" + strconv.Itoa(i), Options: make([]Option, len(moves))}
		var pieces []text.Message
		for j, m := range moves {
			san := p.SAN(m)
			if mm.unmarked {
				san = unmarked(san)
			}
			menu.Options[j] = Option{san, san, FactsOf(p, m, san).description(printer.Language)}
			if role := p.At(m.From()).Role; j == 0 || role != p.At(moves[j-1].From()).Role {
				pieces = append(pieces, RoleName(role))
			}
		}
		menu.Placeholder = printer.Print(text.M("menu.title", "Pieces", text.Join(", ", pieces...)))
		menus = append(menus, menu)
	}
	return menus
}

// Capitalised gives a text a capital if it begins with an ASCII letter.
func Capitalised(s string) string {
	if 'a' <= s[0] && s[0] <= 'z' {
		return string(s[0]-'a'+'A') + s[1:]
	}
	return s
}

// MoveFacts are what there is to say of a move.
type MoveFacts struct {
	kind            text.Key
	role, promotion chess.Role
	from, to        chess.Square
}

// FactsOf describes a move, whose SAN the caller has already.
func FactsOf(p chess.Position, m chess.Move, san string) MoveFacts {
	g := MoveFacts{"menu.step", p.At(m.From()).Role, m.Promotion(), m.From(), m.Landing()}
	switch {
	case san[0] == 'O':
		g.kind = "menu.castle"
	case strings.Contains(san, "x"):
		g.kind = "menu.capture"
	}
	return g
}

// InWords is "knight g1 to f3".
func (g MoveFacts) InWords() text.Message {
	words := text.M(g.kind, "Piece", RoleName(g.role), "From", g.from.String(), "To", g.to.String())
	if g.promotion != 0 {
		return text.M("menu.promotion", "Move", words, "Piece", RoleName(g.promotion))
	}
	return words
}

// descriptions holds the words for the moves that have been offered, some thousands at most. Wording them afresh would
// take as long as drawing the board.
var descriptions sync.Map

func (g MoveFacts) description(language string) string {
	key := struct {
		MoveFacts
		language string
	}{g, language}
	known, _ := descriptions.Load(key)
	if description, ok := known.(string); ok {
		return description
	}
	description := Capitalised(text.Printer{Language: language}.Print(g.InWords()))
	descriptions.Store(key, description)
	return description
}

// groupByPiece orders pawns first and then from the a-file. No group is longer than a menu.
func groupByPiece(p chess.Position, moves []chess.Move) (groups [][]chess.Move) {
	byFile := func(s chess.Square) int { return 8*s.File() + s.Rank() }
	slices.SortFunc(moves, func(a, b chess.Move) int {
		return cmp.Or(cmp.Compare(p.At(a.From()).Role, p.At(b.From()).Role), cmp.Compare(byFile(a.From()), byFile(b.From())),
			cmp.Compare(byFile(a.To()), byFile(b.To())), cmp.Compare(b.Promotion(), a.Promotion()))
	})
	for i, m := range moves {
		if i == 0 || m.From() != moves[i-1].From() || len(groups[len(groups)-1]) == menuSize {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], m)
	}
	return groups
}

// pack puts groups into the fewest menus: whole and in order if they fit so, else
// whole, else cut where a menu is full.
func pack[T any](groups [][]T) [][]T {
	all := slices.Concat(groups...)
	menus := make([][]T, (len(all)+menuSize-1)/menuSize)
	tries := 20_000 // This is ample for any position with fewer than five queens.
	var place func(rest [][]T, current int) bool
	place = func(rest [][]T, current int) bool {
		if len(rest) == 0 {
			return true
		}
		for step := 0; step < len(menus) && tries > 0; step++ {
			tries--
			i := (current + step) % len(menus)
			before := menus[i]
			menus[i] = append(before, rest[0]...) // The old slice is kept, to take this step back.
			if len(menus[i]) <= menuSize && place(rest[1:], i) {
				return true
			}
			menus[i] = before
		}
		return false
	}
	if place(groups, 0) {
		return menus
	}
	return slices.Collect(slices.Chunk(all, menuSize))
}

// unmarked takes the sign of check or mate off a move, which in a puzzle would give the answer away.
func unmarked(san string) string { return strings.TrimRight(san, "+#") }
