package view

import (
	"iter"
	"maps"
	"slices"
	"strconv"
	"time"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

const (
	pageSize        = 10 // entries fit a phone's screen, and Discord's 2,000 characters
	leaderboardSize = 20
)

// A Page is a part of a list.
type Page[T any] struct {
	entries []T
	next    int // the number of the following page, if there is one
}

// PageOf reads no further into a list than a page, which counts from 1.
func PageOf[T any](list iter.Seq[T], number int) (p Page[T], err error) {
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
		return p, Refuse("input.no_page", "Page", number)
	}
	return p, nil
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
		return s.Whisper(text.M("games.none_own"))
	}
	r := s.Whisper(text.M("games.own"))
	for _, m := range p.entries {
		entry := s.gameEntry(m)
		if m.WaitsFor(member) {
			entry = inline(entry, Bold(text.M("games.your_move")))
		}
		r.Lines = append(r.Lines, entry)
	}
	r.Notes = p.pointer("games")
	return r
}

// AllGames lists running games for an admin.
func (s Scene) AllGames(p Page[match.Match]) *Reply {
	if len(p.entries) == 0 {
		return s.Whisper(text.M("games.none_all"))
	}
	r := s.Whisper(text.M("games.all"))
	for _, m := range p.entries {
		r.Lines = append(r.Lines, s.gameEntry(m))
	}
	r.Notes = append(p.pointer("games all"), text.M("games.how_to_end"))
	return r
}

func (s Scene) gameEntry(m match.Match) text.Message {
	parts := []text.Message{text.M("games.entry", "ID", m.ID, "Channel", channelLink(m.Place.Channel),
		"White", s.briefly(m.Seats[chess.White]), "Black", s.briefly(m.Seats[chess.Black]))}
	if before, last, ok := m.Play.Last(); ok {
		parts = append(parts, text.Raw(numbered(before, last)))
	}
	return inline(append(parts, text.M("games.times", "Idle", text.Duration(m.Idle()), "Deadline", s.when(s.tx.Deadline(m))))...)
}

// History lists a member's finished games. The command is the one that gave the list.
func (s Scene) History(p Page[storage.GameID], member storage.UserID, command string) *Reply {
	if len(p.entries) == 0 {
		return s.Say(text.M("history.none", "Player", s.Mention(member)))
	}
	r := s.Say(text.M("history.title", "Player", s.nameOf(member)))
	for _, id := range p.entries {
		if m, err := s.tx.Numbered(id); err == nil {
			r.Lines = append(r.Lines, s.historyEntry(m, member))
		}
	}
	r.Notes = append(p.pointer(command), text.M("history.how", "ID", p.entries[0]))
	return r
}

func (v Voice) historyEntry(m match.Match, member storage.UserID) text.Message {
	side, _ := m.SideOf(member)
	opponent := v.named(m.Seats[side.Other()])
	verdict := text.M(map[chess.Result]text.Key{
		side.Wins(): "history.won", side.Other().Wins(): "history.lost", chess.Draw: "history.drawn", chess.NoResult: "history.aborted",
	}[m.Ending.Result])
	if m.Solo() {
		opponent, verdict = text.M("history.solo"), text.M(resultKeys[m.Ending.Result])
	}
	return text.M("history.entry", "ID", m.ID, "Verdict", verdict, "Opponent", opponent,
		"Options", terms(m.Game), "Date", m.Ending.Date.Format(time.DateOnly))
}

// Ratings gives a member's rating under each rule set.
func (s Scene) Ratings(member storage.UserID) *Reply {
	ratings := s.tx.Member(s.tx.Place.Server, member).Ratings
	if len(ratings) == 0 {
		return s.Say(text.M("rating.none", "Player", s.Mention(member)))
	}
	r := s.Say(text.M("rating.title", "Player", s.nameOf(member)))
	for _, rules := range slices.Sorted(maps.Keys(ratings)) {
		addRating(r, text.Raw(rules.String()), ratings[rules])
	}
	return r
}

// Leaderboard gives the server's best ratings under a rule set.
func (s Scene) Leaderboard(rules chess.Rules) *Reply {
	r, place := s.Say(text.M("rating.leaderboard", "Rules", rules)), 0
	for member, standing := range s.tx.Ranking(s.tx.Place.Server, rules) {
		if place == leaderboardSize {
			break
		}
		place++
		addRating(r, text.Join[any](". ", strconv.Itoa(place), s.nameOf(member)), standing)
	}
	if place == 0 {
		return s.Say(text.M("rating.nobody", "Rules", rules))
	}
	return r
}

func addRating(r *Reply, who text.Message, standing storage.Rating) {
	r.Lines = append(r.Lines, text.M("rating.entry", "Who", who, "Rating", ratingFigure(standing.Value, standing.Provisional),
		"Wins", standing.Wins, "Draws", standing.Draws, "Losses", standing.Losses))
	if standing.Provisional {
		r.Notes = []text.Message{text.M("rating.provisional")}
	}
}
