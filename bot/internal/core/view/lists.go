package view

import (
	"fmt"
	"iter"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

const pageSize = 10 // entries fit a phone's screen, and Discord's 2,000 characters

// A Page is a part of a list.
type Page[T any] struct {
	entries []T
	next    int // the number of the following page, if there is one
}

// PageOf reads no further into a list than a page, which counts from 1.
func PageOf[T any](list iter.Seq[T], number int) (Page[T], error) {
	return pageOfSize(list, number, pageSize)
}

func (p Page[T]) pointer(command string) []text.Message {
	if p.next == 0 {
		return nil
	}
	return []text.Message{text.M("games.more", "Command", command, "Page", p.next)}
}

// OwnGames lists a member's running games.
func (s Scene) OwnGames(p Page[match.Match], member storage.UserID) *Reply {
	if len(p.entries) == 0 {
		return s.Private(text.M("games.none_own"))
	}
	r := s.Private(text.M("games.own"))
	for _, m := range p.entries {
		entry := s.gameEntry(m)
		if m.WaitsFor(member) {
			entry = text.Inline(entry, text.Bold(text.M("games.your_move")))
		}
		r.Lines = append(r.Lines, entry)
	}
	r.Notes = p.pointer("games")
	return r
}

// AllGames lists running games for an admin.
func (s Scene) AllGames(p Page[match.Match]) *Reply {
	if len(p.entries) == 0 {
		return s.Private(text.M("games.none_all"))
	}
	r := s.Private(text.M("games.all"))
	for _, m := range p.entries {
		r.Lines = append(r.Lines, s.gameEntry(m))
	}
	r.Notes = append(p.pointer("games all"), text.M("games.how_to_end"))
	return r
}

func (s Scene) gameEntry(m match.Match) text.Message {
	id := ""
	if m.Place.Server == s.Tx.Place.Server { // Each server counts its own games, so another's id would mean a wrong one here.
		id = fmt.Sprintf("#%d ", m.ID)
	}
	parts := []text.Message{text.M("games.entry", "ID", id, "Channel", text.ChannelLink(m.Place.Channel),
		"White", s.ShortName(m.Seats[chess.White]), "Black", s.ShortName(m.Seats[chess.Black]))}
	if before, last, ok := m.Play.Last(); ok {
		parts = append(parts, text.Raw(numbered(before, last)))
	}
	return text.Inline(append(parts, text.M("games.times", "Idle", text.Duration(m.Idle()), "Deadline", s.when(s.Tx.Deadline(m))))...)
}

// History lists a member's finished games. The command is the one that gave the list.
func (s Scene) History(p Page[match.Match], member storage.UserID, command string) *Reply {
	if len(p.entries) == 0 {
		return s.Say(text.M("history.none", "Player", s.Mention(member)))
	}
	r := s.Say(text.M("history.title", "Player", s.nameOf(member)))
	for _, m := range p.entries {
		r.Lines = append(r.Lines, s.historyEntry(m, member))
	}
	r.Notes = append(p.pointer(command), howToLook(p)...)
	return r
}

func (v Formatter) historyEntry(m match.Match, member storage.UserID) text.Message {
	side, _ := m.SideOf(member)
	opponent := v.Name(m.Seats[side.Other()])
	verdict := text.M(map[chess.Result]text.Key{
		side.Wins(): "history.won", side.Other().Wins(): "history.lost", chess.Draw: "history.drawn", chess.NoResult: "history.aborted",
	}[m.Ending.Result])
	if m.Solo() {
		opponent, verdict = text.M("history.solo"), text.M(resultKeys[m.Ending.Result])
	}
	return text.M("history.entry", "ID", m.ID, "Verdict", verdict, "Opponent", opponent,
		"Options", terms(m.Game), "Date", m.Ending.Date.Format(time.DateOnly))
}

// Meetings lists the games between two members, under the first one's tally.
func (s Scene) Meetings(p Page[match.Match], a, b storage.UserID, record storage.Rating) *Reply {
	if len(p.entries) == 0 {
		return s.Say(text.M("history.never_met", "Player", s.Mention(a), "Opponent", s.Mention(b)))
	}
	r := s.History(p, a, "history @member @member")
	r.Lines[0] = text.M("history.meetings", "Player", s.nameOf(a), "Opponent", s.nameOf(b), "Wins", record.Wins, "Draws", record.Draws, "Losses", record.Losses)
	return r
}

// Latest lists finished games of anybody's.
func (s Scene) Latest(p Page[match.Match]) *Reply {
	if len(p.entries) == 0 {
		return s.Private(text.M("history.none_all"))
	}
	r := s.Private(text.M("history.all"))
	for _, m := range p.entries {
		r.Lines = append(r.Lines, text.Inline(s.resultLine(m), terms(m.Game), text.Raw(m.Ending.Date.Format(time.DateOnly))))
	}
	r.Notes = append(p.pointer("history all"), howToLook(p)...)
	if p.next == 0 && p.entries[len(p.entries)-1].ID > 1 && s.Tx.ArchiveIsCut() {
		r.Notes = append(r.Notes, text.M("history.cut", "N", club.ArchiveReach))
	}
	return r
}

func pageOfSize[T any](list iter.Seq[T], number, size int) (p Page[T], err error) {
	seen := 0
	for entry := range list {
		if seen/size >= number {
			p.next = number + 1
			break
		}
		if seen/size == number-1 {
			p.entries = append(p.entries, entry)
		}
		seen++
	}
	if len(p.entries) == 0 && number != 1 {
		return p, text.Refuse("input.no_page", "Page", number)
	}
	return p, nil
}

// howToLook advises commands for the first game of a page on which they work.
func howToLook(p Page[match.Match]) []text.Message {
	for _, m := range p.entries {
		if m.Play.Plies() > 0 {
			return []text.Message{text.M("history.how", "ID", m.ID)}
		}
	}
	return nil
}
