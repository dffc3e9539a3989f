package command

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"time"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

// pageSize entries fit a phone's screen, and Discord's 2,000 characters.
const pageSize = 10

// A page is a part of a list.
type page[T any] struct {
	entries []T
	next    int // the number of the following page, if there is one
}

// pageOf reads no further into a list than the page that the words name.
func pageOf[T any](c *call, words []string, list iter.Seq[T]) (p page[T], err error) {
	number := 1
	if len(words) > 1 {
		return p, c.unknownArgument(words[1])
	}
	if len(words) == 1 {
		if number, err = strconv.Atoi(words[0]); err != nil {
			return p, c.unknownArgument(words[0])
		}
	}
	seen := 0
	for entry := range list {
		if seen/pageSize >= number {
			p.next = number + 1
			break
		}
		if seen/pageSize == number-1 {
			p.entries = append(p.entries, entry)
		}
		seen++
	}
	if len(p.entries) == 0 && number != 1 {
		return p, refuse("input.no_page", "Page", number)
	}
	return p, nil
}

func (p page[T]) pointer(command string) []text.Message {
	if p.next == 0 {
		return nil
	}
	return []text.Message{text.M("games.more", "Command", command, "Page", p.next)}
}

func listGames(c *call) (*Reply, error) {
	if c.firstArg() != "all" {
		return c.gameList(c.Member.ID, c.args, "games", "games.own", "games.none_own")
	}
	if !c.Member.Admin {
		return nil, refuse("games.admins_only")
	}
	r, err := c.gameList(0, c.args[1:], "games all", "games.all", "games.none_all")
	if err == nil && len(r.lines) > 1 {
		r.notes = append(r.notes, text.M("games.how_to_end"))
	}
	return r, err
}

// gameList lists a member's running games, or for member 0 all that the author can view.
func (c *call) gameList(member storage.UserID, words []string, command, title, none string) (*Reply, error) {
	var games []match.Match
	for g := range c.tx.RunningGames(c.Place.Server, member) {
		if member != 0 || g.Place == c.Place || c.Member.CanView(g.Place.Channel, g.Parent) {
			games = append(games, c.match(g))
		}
	}
	waitsForMember := func(m match.Match) bool {
		return member != 0 && (m.Seats[m.Turn()].Member == member || !m.Plays(member))
	}
	slices.SortStableFunc(games, func(a, b match.Match) int {
		if waitsForMember(a) == waitsForMember(b) {
			return cmp.Compare(a.TurnBegan, b.TurnBegan)
		}
		if waitsForMember(a) {
			return -1
		}
		return 1
	})
	p, err := pageOf(c, words, slices.Values(games))
	if err != nil {
		return nil, err
	}
	if len(games) == 0 {
		return c.whisper(text.M(none)), nil
	}
	r := c.whisper(text.M(title))
	for _, m := range p.entries {
		entry := text.M("games.entry", "Channel", channelLink(m.Place.Channel), "Idle", text.Duration(m.Idle()),
			"White", c.occupant(m.Seats[chess.White]), "Black", c.occupant(m.Seats[chess.Black]))
		if waitsForMember(m) {
			entry = inline(entry, bold(text.M("games.your_move")))
		}
		r.lines = append(r.lines, entry)
	}
	r.notes = p.pointer(command)
	return r, nil
}

func history(c *call) (*Reply, error) {
	member, words := c.subject()
	p, err := pageOf(c, words, c.tx.History(c.Place.Server, member))
	if err != nil {
		return nil, err
	}
	if len(p.entries) == 0 {
		return c.say(text.M("history.none", "Player", c.mention(member))), nil
	}
	r := c.say(text.M("history.title", "Player", c.mention(member)))
	for _, id := range p.entries {
		r.lines = append(r.lines, c.historyEntry(c.match(c.tx.FinishedGame(c.Place.Server, id)), member))
	}
	command := "history"
	if member != c.Member.ID {
		command += " @member"
	}
	r.notes = append(p.pointer(command), text.M("history.how", "ID", p.entries[0]))
	return r, nil
}

func (c *call) historyEntry(m match.Match, member storage.UserID) text.Message {
	side, _ := m.SideOf(member)
	opponent := c.occupant(m.Seats[side.Other()])
	verdict := text.M(map[chess.Result]string{
		side.Wins(): "history.won", side.Other().Wins(): "history.lost", chess.Draw: "history.drawn", chess.NoResult: "history.aborted",
	}[m.Ending.Result])
	if m.Solo() {
		opponent, verdict = text.M("history.solo"), text.M(resultKeys[m.Ending.Result])
	}
	return text.M("history.entry", "ID", m.ID, "Verdict", verdict, "Opponent", opponent,
		"Options", describeOptions(m.Game), "Date", m.Ending.Date.Format(time.DateOnly))
}
