package command

import (
	"iter"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// ChosenGame returns the game whose id is the argument, or else the channel's current one.
func ChosenGame(c *Call) (match.Match, error) {
	if Arg[string](c, "game") == "" {
		return c.Tx.Current()
	}
	id, err := gameID(c)
	if err != nil {
		return match.Match{}, err
	}
	return c.ReadableGame(id)
}

func gameID(c *Call) (storage.GameID, error) {
	typed := Arg[string](c, "game")
	id, err := strconv.ParseUint(strings.TrimPrefix(typed, "#"), 10, 63)
	if err != nil {
		return 0, text.Refuse("game.bad_id", "Word", text.Quote(typed))
	}
	return storage.GameID(id), nil
}

// VisibleGame returns the game whose id is the argument. One that the asker cannot view is unknown.
func VisibleGame(c *Call) (match.Match, error) {
	id, err := gameID(c)
	if err != nil {
		return match.Match{}, err
	}
	m, err := c.Tx.Anywhere(id)
	if err != nil || !c.CanView(club.VenueOf(m)) {
		return match.Match{}, text.Refuse("order.unknown_game", "ID", id)
	}
	return m, nil
}

// Where yields the elements for which a condition holds.
func Where[T any](all iter.Seq[T], holds func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for one := range all {
			if holds(one) && !yield(one) {
				return
			}
		}
	}
}

// RefuseWithoutMember refuses a command that needs a member's mention and has none.
func RefuseWithoutMember(c *Call) error {
	return text.Refuse("order.name_a_member", "Usage", c.Spec.Synopsis())
}

// These serve the commands by which admins decide a game.
var (
	Rulings          = map[string]chess.Result{"white": chess.WhiteWins, "black": chess.BlackWins, "draw": chess.Draw}
	ErrNotAModerator = text.Refuse("order.moderators_only")
)

// ReadableGame returns the game with an id. One that the author may not read is unknown.
func (c *Call) ReadableGame(id storage.GameID) (match.Match, error) {
	m, err := c.Tx.Anywhere(id)
	if err == nil && !c.mayRead(m) {
		return match.Match{}, text.Refuse(club.UnknownGame, "N", uint64(id))
	}
	return m, err
}
