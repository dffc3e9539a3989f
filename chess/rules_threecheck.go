package chess

import (
	"slices"
	"strings"
)

// ChecksToWin is how many checks win where they are counted.
const ChecksToWin = 3

// ThreeCheck is FIDE's chess, in which the third check wins too.
var threeCheckTraits = Traits{
	Name: "3check", Aliases: []string{"threecheck", "three-check", "3-check"}, UCIVariant: "3check",
	Variants: []string{"Three-check", "3check"},
	HasCheck: true, HasEnPassant: true, HasDrawRules: true, CountsChecks: true,
	ownWin:   func(p Position, c Color) bool { return p.Checks(c) == ChecksToWin },
	ownCause: ThirdCheck,
	canWin:   func(p Position, c Color) bool { return p.side(c)&^p.kings != 0 },
}

// Checks returns how many a side has given, where they are counted.
func (p Position) Checks(c Color) int { return int(p.checks >> (2 * c) & 3) }

// countCheck credits the side that has just moved, if it gives check. A double check counts once.
func (p *Position) countCheck() {
	if p.checkers() != 0 {
		p.checks += 1 << (2 * p.turn.Other())
	}
}

var checksField = lazyPattern(`^(\+?)([0-3])\+([0-3])$`)

// readChecks takes the counts out of a FEN's fields. They are those given, as in "+2+0", or those left, as in "1+3".
func (p *Position) readChecks(fields []string) (rest []string, err error) {
	at := slices.IndexFunc(fields, func(field string) bool { return strings.Contains(field, "+") })
	if at < 0 {
		return fields, nil
	}
	parts := checksField().FindStringSubmatch(fields[at])
	if parts == nil {
		return nil, &FENError{FENChecks, fields[at]}
	}
	for side, digit := range parts[2:] {
		given := digit[0] - '0'
		if parts[1] == "" {
			given = ChecksToWin - given
		}
		p.checks |= given << (2 * side)
	}
	return slices.Delete(fields, at, at+1), nil
}
