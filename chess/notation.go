package chess

import (
	"regexp"
	"strings"
	"sync"
)

// A Notation is a move as someone typed it, not yet matched against a position.
type Notation struct {
	castling, kingside bool

	// role is zero where squares alone were given.
	role Role
	// origins is what the text allows.
	origins SquareSet
	// origin is the file, the rank or both, as typed.
	origin    string
	to        Square
	capture   bool
	promotion Role
	b         bReading
	// foreign is the piece that a capital file letter stands for in other languages, as in "Cxd5".
	foreign Role
	// notAPawn is set for such a letter straight before a square, as in "Cc3". No language writes a pawn so.
	notAPawn bool
}

// A leading b can be a file or a bishop.
type bReading uint8

const (
	bSettled bReading = iota
	// bPawnOrBishop is as in "bxc4".
	bPawnOrBishop
	// bSquareOrBishop is as in "B2c3".
	bSquareOrBishop
)

// NamesPromotion reports whether the text says what a pawn is to become.
func (n Notation) NamesPromotion() bool { return n.promotion != 0 }

// maxNotation is far above any real spelling, and keeps nonsense from the patterns.
const maxNotation = 64

var (
	typography = strings.NewReplacer(
		"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "P",
		"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "P", "\ufe0f", "", "\ufe0e", "",
		"‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-", "→", "-", "×", "x", "…", "...",
	)

	// The patterns are compiled on first use, which keeps them out of start-up.
	decorated = lazyPattern(`^(\d+ ?\.+|\.{2,})? ?(.*?)[ +#!?.]*(?:(?i:e\.? ?p)[ +#!?.]*)?$`)
	castles   = lazyPattern(`^(?:o[ -]*o|[o0][ -]+[o0])([ -]*o|[ -]+0)?$`)
	// Piece, file, rank, joint, target, promotion.
	algebraic = lazyPattern(`^([pnbrqk]??) ?([a-z]?)(\d{0,2})( ?(?:to|->|[-,x:]) ?| )?([a-z]\d{1,2})` +
		`(?: ?[=/(]? ?([pnbrqk]|queen|rook|bishop|knight|king|pawn)\)?)?$`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// ParseMove reads a move given as squares ("b2 b3", "e7e8n") or in SAN ("Nf3",
// "exd5", "O-O"), with the liberties that people and phones take. It fails with
// a [*MoveError].
func ParseMove(text string) (Notation, error) {
	if len(text) > maxNotation {
		return Notation{}, &MoveError{Reason: Unreadable}
	}
	parts := decorated().FindStringSubmatch(strings.Join(strings.Fields(typography.Replace(text)), " "))
	numbered, move := parts[1] != "", strings.ToLower(parts[2])
	if move == "--" || move == "-" || move == "0000" || move == "z0" || move == "pass" {
		return Notation{}, &MoveError{Reason: NullMove}
	}
	if match := castles().FindStringSubmatch(move); match != nil {
		return Notation{castling: true, kingside: match[1] == ""}, nil
	}
	match := algebraic().FindStringSubmatch(move)
	if match == nil {
		return Notation{}, &MoveError{Reason: Unreadable}
	}
	s := spelling{match[1], match[2], match[3], match[4], match[5], match[6], parts[2][0] != move[0]}
	if numbered && s.joint == " " && s.rank != "" {
		return Notation{}, &MoveError{Reason: Unreadable} // "1. e4 e5" is two moves.
	}
	return s.notation()
}

// A spelling is a move cut into its parts, all in lower case.
type spelling struct {
	piece, file, rank, joint, target, promotion string
	capital                                     bool // The first letter was typed as a capital.
}

func (s spelling) notation() (Notation, error) {
	n := Notation{b: s.settleFirstLetter(), origins: allSquares}
	n.origin, n.capture = s.file+s.rank, strings.ContainsAny(s.joint, "x:")

	if _, ok := ParseSquare(n.origin); !ok && s.file != "" && s.rank != "" {
		return Notation{}, &MoveError{Reason: OffBoard, Text: n.origin}
	}
	if s.file > "h" || len(s.rank) > 1 || s.rank == "0" || s.rank == "9" || s.piece+s.file == "" && s.rank+s.joint != "" {
		return Notation{}, &MoveError{Reason: Unreadable}
	}
	var ok bool
	if n.to, ok = ParseSquare(s.target); !ok {
		return Notation{}, &MoveError{Reason: OffBoard, Text: s.target}
	}
	if s.file != "" {
		n.origins &= fileSet(int(s.file[0] - 'a'))
	}
	if s.rank != "" {
		n.origins &= rankSet(int(s.rank[0] - '1'))
	}
	switch {
	case s.piece != "":
		n.role = roleOf(s.piece[0])
	case s.rank == "":
		n.role = Pawn
	}
	if s.piece == "" && s.rank == "" && s.file != "" && n.b == bSettled {
		if s.capital {
			n.foreign = foreignPieces[s.file]
		}
		n.notAPawn = s.joint == "" && (s.capital || s.file == s.target[:1])
	}
	if n.role == Pawn && n.origin == "" && !n.capture {
		n.origins, n.origin = fileSet(n.to.File()), s.target[:1]
	}
	if s.promotion != "" {
		n.promotion = roleOf(strings.Replace(s.promotion, "knight", "n", 1)[0])
		if n.promotion == Pawn {
			return Notation{}, &MoveError{Reason: BadPromotion}
		}
	}
	return n, nil
}

// settleFirstLetter makes a piece of a first letter that the pattern took for a
// file, and says what doubt remains.
func (s *spelling) settleFirstLetter() bReading {
	if s.rank != "" && s.joint != "" && s.joint != "x" {
		return bSettled // "r2 e4" is a slip for "e2 e4", not a rook's move.
	}
	if s.piece == "" && s.file == "b" {
		switch {
		case s.rank != "" && s.capital:
			return bSquareOrBishop
		case s.rank != "":
			return bSettled
		case !s.capital:
			return bPawnOrBishop
		}
	}
	if s.piece == "" && s.file != "" && roleOf(s.file[0]) != 0 {
		s.piece, s.file = s.file, ""
	}
	if s.file == "x" && s.rank+s.joint == "" {
		s.file, s.joint = "", "x"
	}
	return bSettled
}

// foreignPieces are the files whose letters name a piece in Spanish, French, German and others.
var foreignPieces = map[string]Role{"a": Bishop, "c": Knight, "d": Queen, "f": Bishop}

// By returns the notation of a piece's move with another piece in its place. It serves letters other than English.
func (n Notation) By(role Role) Notation {
	n.role = role
	return n
}
