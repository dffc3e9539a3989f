package chess

// Standard is FIDE's chess.
var standardTraits = Traits{
	Name: "standard", Variants: []string{"", "Standard", "Chess", "Normal", "From Position"}, UCIVariant: "chess",
	HasCheck: true, HasEnPassant: true, HasDrawRules: true, OnlyMateWins: true,
}
