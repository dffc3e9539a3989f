package command

import (
	"strconv"
	"strings"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/storage"
)

// A call is one run of a handler, inside a transaction. Handlers must do
// nothing slow: drawing and searching belong in a Reply or a Report.
type call struct {
	*Service
	Request
	tx       *storage.Tx
	cmd      *spec
	args     []string
	settings storage.Settings
	out      Outcome
}

func (c *call) dispatch() (*Reply, error) {
	if c.cmd.needsGame && c.Via == Prefix && c.tx.Game(c.Place) == nil {
		return nil, errIgnored
	}
	if n := len(c.cmd.params); len(c.args) > n && !c.cmd.freeText {
		return nil, c.unknownArgument(c.args[n])
	}
	return c.cmd.run(c)
}

func (c *call) unknownArgument(word string) error {
	return refuse("input.unknown_argument", "Word", text.Quote(word), "Command", c.cmd.name, "Usage", c.cmd.synopsis())
}

// firstArg returns the first argument in lower case, or "".
func (c *call) firstArg() string {
	if len(c.args) == 0 {
		return ""
	}
	return strings.ToLower(c.args[0])
}

// flag reports whether the one argument that a command knows was given.
func (c *call) flag(word string) (bool, error) {
	if len(c.args) > 0 && c.firstArg() != word {
		return false, c.unknownArgument(c.args[0])
	}
	return len(c.args) > 0, nil
}

func (c *call) match(g *storage.Game) match.Match {
	return match.Match{Game: g, Now: c.Uptime, Wall: c.At.UTC()}
}

// running returns the game that runs here.
func (c *call) running() (match.Match, error) {
	g := c.tx.Game(c.Place)
	if g == nil {
		return match.Match{}, refuse("game.none")
	}
	return c.match(g), nil
}

// current returns the game that runs here, else the last one.
func (c *call) current() (match.Match, error) {
	g := c.tx.Game(c.Place)
	if g == nil {
		g = c.tx.LastGame(c.Place)
	}
	if g == nil {
		return match.Match{}, refuse("game.none_yet")
	}
	return c.match(g), nil
}

// chosen returns the game whose id is the argument, else the current one.
func (c *call) chosen() (match.Match, error) {
	if len(c.args) == 0 {
		return c.current()
	}
	id, err := strconv.ParseUint(strings.TrimPrefix(c.args[0], "#"), 10, 63)
	if err != nil {
		return match.Match{}, refuse("game.bad_id", "Word", text.Quote(c.args[0]))
	}
	if g := c.tx.FinishedGame(c.Place.Server, storage.GameID(id)); g != nil {
		return c.match(g), nil
	}
	if g := c.tx.Game(c.Place); g != nil && g.ID == storage.GameID(id) {
		return c.match(g), nil
	}
	return match.Match{}, refuse("game.unknown", "ID", id)
}

// save stores a game, and with a rated one's result the ratings.
func (c *call) save(m match.Match) {
	if m.Ending != nil && m.Rated && m.Full() {
		c.settleRated(m)
	}
	c.tx.PutGame(m.Game)
	c.out.Game = m.Game
}
