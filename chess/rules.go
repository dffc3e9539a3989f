package chess

import (
	"fmt"
	"slices"
	"strings"
)

// Rules names a rule set.
type Rules uint8

// String returns the rule set's name.
func (r Rules) String() string { return r.Traits().Name }

// MarshalText writes what String returns.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a rule set's name or alias, in any letter case.
func (r *Rules) UnmarshalText(text []byte) error {
	word := strings.ToLower(string(text))
	for rules := range ruleSetCount {
		if word == rules.String() || slices.Contains(rules.Traits().Aliases, word) {
			*r = rules
			return nil
		}
	}
	return fmt.Errorf("unknown rules %.20q: use one of %s", text, strings.Join(RulesNames(), ", "))
}

// Start returns the position in which a game begins. Under Chess960, number
// picks one by its standard (Scharnagl) number modulo 960; other rules ignore it.
func (r Rules) Start(number uint) Position {
	if !r.Traits().Shuffled {
		number = UsualStart
	}
	p := Position{rules: r, fullmove: 1}
	for file, role := range backRank(number % 960) {
		p.put(Piece{White, role, squareAt(file, 0)})
		p.put(Piece{White, Pawn, squareAt(file, 1)})
		p.put(Piece{Black, Pawn, squareAt(file, 6)})
		p.put(Piece{Black, role, squareAt(file, 7)})
	}
	if r.Traits().HasCheck {
		p.castlers = p.straight &^ p.diagonal
	}
	return p
}

// These are the rule sets. Keys in the database hold their numbers, so a new one goes last.
const (
	Capture Rules = iota
	Standard
	Chess960
	ThreeCheck
	KingOfTheHill
	Antichess
	ruleSetCount
)

// ruleSets holds each rule set's differences, which a file of its own states.
var ruleSets = [ruleSetCount]Traits{
	Capture: captureTraits, Standard: standardTraits, Chess960: chess960Traits,
	ThreeCheck: threeCheckTraits, KingOfTheHill: hillTraits, Antichess: antichessTraits,
}

// Traits are how a rule set differs from the others. Code elsewhere asks for a trait, and never compares
// with a rule set's name.
type Traits struct {
	// Name is the word for the rule set, by which it is stored too. Aliases are other words for it.
	Name    string
	Aliases []string
	// Variants are the values of PGN's Variant tag that mean it. The first is written, unless it is empty.
	Variants []string
	// UCIVariant is its value of the engine option UCI_Variant.
	UCIVariant string

	// HasCheck is set if no move may leave the own king attacked. Castling goes with that.
	HasCheck bool
	// HasEnPassant is set if a pawn's double step can be answered so.
	HasEnPassant bool
	// HasDrawRules is set if repetition and a run of quiet moves draw a game.
	HasDrawRules bool
	// Shuffled is set if the back rank is one of 960, and castling is written as the king onto its rook.
	Shuffled bool
	// KingIsTaken is set if a game is won by taking the king.
	KingIsTaken bool
	// OnPoints is set if a game that cannot go on, or is stopped, is decided by the scores.
	OnPoints bool
	// OnlyMateWins is set for FIDE's game, which every UCI engine plays and which has dead positions.
	OnlyMateWins bool
	// CountsChecks is set if a position remembers how many checks each side has given.
	CountsChecks bool
	// Goal has the squares on which a king wins.
	Goal SquareSet
	// LosingWins is set if a side wins by having no move. Captures are then compulsory, and a king is a piece like any other.
	LosingWins bool

	// ownWin, if it is set, reports whether a side has won in a way other than mate, which ownCause names.
	ownWin   func(Position, Color) bool
	ownCause Cause
	// canWin, if it is set, takes the place of FIDE's rule on sufficient material.
	canWin func(Position, Color) bool
}

// AllRules returns every rule set.
func AllRules() (all []Rules) {
	for r := range ruleSetCount {
		all = append(all, r)
	}
	return all
}

// RulesNames returns the name of every rule set.
func RulesNames() (names []string) {
	for r := range ruleSetCount {
		names = append(names, r.String())
	}
	return names
}

// Traits returns the rule set's differences. The caller must not change them.
func (r Rules) Traits() *Traits { return &ruleSets[r] }

// UsualStart is the number of the ordinary back rank among the 960.
const UsualStart = 518

// AimsAtTheKing reports whether a game is won only by mating or taking the king. Material and tactics then mean what
// they do in ordinary chess.
func (t *Traits) AimsAtTheKing() bool { return t.OnlyMateWins || t.KingIsTaken }
