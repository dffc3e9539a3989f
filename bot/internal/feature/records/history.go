package records

import (
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// historyReply lists a member's finished games. The command is the one that gave the list.
func historyReply(s view.Scene, p view.Page[match.Match], member storage.UserID, command string) *view.Reply {
	if len(p.Entries) == 0 {
		return s.Say(text.M("history.none", "Player", s.Mention(member)))
	}
	r := s.Say(text.M("history.title", "Player", s.NameOf(member)))
	addGames(s, r, p, member, command)
	return r
}

func historyEntry(v view.Formatter, m match.Match, member storage.UserID) text.Message {
	side, _ := m.SideOf(member)
	opponent := v.Name(m.Seats[side.Other()])
	verdict := text.M(map[chess.Result]text.Key{
		side.Wins(): "history.won", side.Other().Wins(): "history.lost", chess.Draw: "history.drawn", chess.NoResult: "history.aborted",
	}[m.Ending.Result])
	if m.Solo() {
		opponent, verdict = text.M("history.solo"), text.M(view.ResultKeys[m.Ending.Result])
	}
	return text.M("history.entry", "ID", m.ID, "Verdict", verdict, "Opponent", opponent,
		"Options", view.Terms(m.Game), "Date", m.Ending.Date.Format(time.DateOnly))
}

// meetingsReply lists the games between two members, under the first one's tally.
func meetingsReply(s view.Scene, p view.Page[match.Match], a, b storage.UserID, record storage.Rating) *view.Reply {
	if len(p.Entries) == 0 {
		return s.Say(text.M("history.never_met", "Player", s.Mention(a), "Opponent", s.Mention(b)))
	}
	r := s.Say(text.M("history.meetings", "Player", s.NameOf(a), "Opponent", s.NameOf(b),
		"Wins", record.Wins, "Draws", record.Draws, "Losses", record.Losses))
	addGames(s, r, p, a, "history @member @member")
	return r
}

// latestReply lists finished games of anybody's.
func latestReply(s view.Scene, p view.Page[match.Match]) *view.Reply {
	if len(p.Entries) == 0 {
		return s.Private(text.M("history.none_all"))
	}
	r := s.Private(text.M("history.all"))
	for _, m := range p.Entries {
		r.AddLines(text.Inline(s.ResultLine(m), view.Terms(m.Game), text.Raw(m.Ending.Date.Format(time.DateOnly))))
	}
	r.AddNotes(append(p.Pointer("history all"), howToLook(p)...)...)
	if p.Next == 0 && p.Entries[len(p.Entries)-1].ID > 1 && s.Tx.ArchiveIsCut() {
		r.AddNotes(text.M("history.cut", "N", club.ArchiveReach))
	}
	return r
}

// howToLook advises commands for the first game of a page on which they work.
func howToLook(p view.Page[match.Match]) []text.Message {
	for _, m := range p.Entries {
		if m.Play.Plies() > 0 {
			return []text.Message{text.M("history.how", "ID", m.ID)}
		}
	}
	return nil
}

func addGames(s view.Scene, r *view.Reply, p view.Page[match.Match], member storage.UserID, command string) {
	for _, m := range p.Entries {
		r.AddLines(historyEntry(s.Formatter, m, member))
	}
	r.AddNotes(p.Pointer(command)...)
	r.AddNotes(howToLook(p)...)
}
