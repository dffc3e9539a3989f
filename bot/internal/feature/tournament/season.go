package tournament

import (
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/pairing"
	"chessbot/storage"
)

// seasons holds how many seasons a server has closed.
var seasons = storage.Table[int]{Name: "seasons"}

func currentSeason(tx *club.Tx) int {
	closed, _ := seasons.Get(tx.Tx, tx.Place.Server)
	return closed
}

// A seasonTable ranks members over a season's events. The Player of a row is an index of the entrants.
type seasonTable struct {
	entrants []event.Entrant
	rows     []pairing.Standing
	events   int
}

// readSeason adds up the events that all the channel's readers may see. It reads no game.
func readSeason(c *command.Call) (t seasonTable) {
	season, rowOf := currentSeason(c.Tx), map[storage.UserID]int{}
	for e := range allEvents(c.Tx) {
		_, homeExists := c.BotIn(e.Home)
		if e.Season != season || !e.CountsForSeason() || homeExists && !c.Tx.ReadersMaySee(club.Venue{Channel: e.Home}) {
			continue
		}
		t.events++
		for i, place := range placesOf(c.Tx, e) {
			entrant := e.Entrants[i]
			if place == 0 || entrant.Member == 0 {
				continue
			}
			if _, listed := rowOf[entrant.Member]; !listed { // The newest event comes first, and has the newest name.
				rowOf[entrant.Member] = len(t.rows)
				t.entrants, t.rows = append(t.entrants, entrant), append(t.rows, pairing.Standing{Player: len(t.rows)})
			}
			t.rows[rowOf[entrant.Member]].Points += float64(event.SeasonPoints(place))
		}
	}
	pairing.Ranked(t.rows)
	return t
}

// placesOf works the places out for an event that was stored without them.
func placesOf(tx *club.Tx, e event.Event) []int {
	if e.Places != nil {
		return e.Places
	}
	state := stateOf(tx, e)
	state.Settle()
	return state.Places
}

func (t seasonTable) block(rows []pairing.Standing) text.Message {
	lines := []string{standingsHeading("")}
	for _, row := range rows {
		lines = append(lines, standingsRow(row, t.entrants[row.Player]))
	}
	return text.CodeBlock(strings.Join(lines, "\n"))
}

func showSeason(c *command.Call) (*view.Reply, error) {
	if command.Arg[bool](c, "new") {
		return closeSeason(c)
	}
	t := readSeason(c)
	if len(t.rows) == 0 {
		return c.Scene.Say(text.M("season.empty")), nil
	}
	page, err := view.PageOfSize(slices.Values(t.rows), command.ArgOr(c, "page", 1), rowsOnAPage)
	r := c.Scene.Say(text.M("season.title", "N", t.events), t.block(page.Entries))
	r.AddNotes(page.Pointer("event season")...)
	return r, err
}

// closeSeason answers with the top of the final table, and with all of it as a file.
func closeSeason(c *command.Call) (*view.Reply, error) {
	if !c.Member.Moderator {
		return nil, command.ErrNotAModerator
	}
	t, r := readSeason(c), c.Scene.Say()
	seasons.Put(c.Tx.Tx, currentSeason(c.Tx)+1, c.Place.Server)
	c.Tx.CountAsGame() // Where the table could not be posted, the season is not closed.
	if len(t.rows) > 0 {
		r.AddLines(text.M("season.final", "N", t.events), t.block(view.OnPage(t.rows, 0, rowsOnAPage)))
	}
	if len(t.rows) > 0 && !c.Scene.CannotAttach {
		rows := [][]string{csvHeading}
		for _, row := range t.rows {
			rows = append(rows, csvRow(row, t.entrants[row.Player]))
		}
		r.Attach(view.NewFile("season.csv", text.Message{}, []byte(csvFile(rows))))
	}
	r.AddNotes(text.M("season.begun"))
	return r, nil
}
