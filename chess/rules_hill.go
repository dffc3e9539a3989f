package chess

// hill is d4, e4, d5 and e5.
const hill SquareSet = 0x0000001818000000

// KingOfTheHill is FIDE's chess, in which a king that reaches the centre wins too.
var hillTraits = Traits{
	Name: "hill", Aliases: []string{"koth", "kingofthehill"}, UCIVariant: "kingofthehill",
	Variants: []string{"King of the Hill", "KOTH"},
	HasCheck: true, HasEnPassant: true, HasDrawRules: true, Goal: hill,
	ownWin:   func(p Position, c Color) bool { return p.kings&p.side(c)&hill != 0 },
	ownCause: KingOnTheHill,
	canWin:   func(Position, Color) bool { return true },
}
