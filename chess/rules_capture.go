package chess

// Capture is chess without check, castling or en passant. Taking the king wins.
var captureTraits = Traits{
	Name: "capture", Variants: []string{"King capture"}, UCIVariant: "capture",
	KingIsTaken: true, OnPoints: true,
	canWin: func(Position, Color) bool { return true },
}
