package command

import (
	"slices"
	"strings"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

func move(c *call) (*Reply, error) {
	m, err := c.running()
	if err != nil {
		return nil, err
	}
	if len(c.args) == 0 {
		return nil, refuse("move.missing")
	}
	wasFull := m.Full()
	notation, err := m.Move(c.Member.Player, strings.Join(c.args, " "))
	if err != nil {
		return nil, err
	}
	if !wasFull && m.Full() {
		if err := c.admit(m); err != nil {
			return nil, err
		}
	}
	r := c.handOver(m)
	if _, played, _ := m.Play.Last(); played.Promotion() != 0 && !notation.NamesPromotion() {
		r.notes = append(r.notes, text.M("board.queen_by_default", "Squares", played.From().String()+" "+played.To().String()))
	}
	return r, nil
}

func join(c *call) (*Reply, error) {
	m, err := c.running()
	if err != nil {
		return nil, err
	}
	side, _ := m.Waiting()
	// A challenged member whose turn it is has been pinged for that already.
	pinged := m.Seats[side].State == storage.Invited && side == m.Turn()
	if err := m.Join(c.Member.Player); err != nil {
		return nil, err
	}
	if err := c.admit(m); err != nil {
		return nil, err
	}
	r := c.handOver(m, text.M("guide.joined", "Player", c.mention(c.Member.ID), "Side", sideName(side)))
	if pinged {
		r.Pings = nil
	}
	return r, nil
}

// admit applies the limits to a member who has just taken the second seat.
func (c *call) admit(m match.Match) error {
	if err := c.checkGameLimit(); err != nil || !m.Rated {
		return err
	}
	return c.countRated(m.Seats[0].Member, m.Seats[1].Member)
}

const maxRunningGames = 20

func (c *call) checkGameLimit() error {
	count := 0
	for g := range c.tx.RunningGames(c.Place.Server, c.Member.ID) {
		if c.match(g).Plays(c.Member.ID) {
			count++
		}
	}
	if count >= maxRunningGames {
		return refuse("start.too_many", "Limit", maxRunningGames)
	}
	return nil
}

func listMoves(c *call) (*Reply, error) {
	from, oneSquare := chess.ParseSquare(c.firstArg())
	if len(c.args) > 0 && !oneSquare {
		return nil, refuse("moves.bad_square", "Word", text.Quote(c.args[0]))
	}
	m, err := c.running()
	if err != nil {
		return nil, err
	}
	p := m.Play.Position()
	var sans []string
	for _, legal := range p.AppendMoves(nil) {
		if !oneSquare || legal.From() == from {
			sans = append(sans, p.SAN(legal))
		}
	}
	if len(sans) == 0 {
		return nil, refuse("moves.none", "Side", sideName(p.Turn()), "Square", from)
	}
	slices.Sort(sans)
	title := text.M("moves.all", "Side", sideName(p.Turn()))
	if oneSquare {
		title = text.M("moves.from", "Square", from)
	}
	return c.say(title, codeBlock(strings.Join(sans, " "))), nil
}
