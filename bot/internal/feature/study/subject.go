package study

import (
	"fmt"
	"strings"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
	"chessbot/chess/opening"
)

// A subject is the one line of play that a report or a list of moves is about.
type subject struct {
	Play   *chess.Game  `json:"play"`
	Names  [2]string    `json:"names"`
	Result chess.Result `json:"result"`
	// Number and Count give its place in a file.
	Number int `json:"number,omitzero"`
	Count  int `json:"count,omitzero"`
	// Viewer keeps the whole of a game from elsewhere.
	Viewer viewerID `json:"viewer,omitzero"`

	own match.Match // It is set for one of the server's games.
}

func subjectOf(s source) subject {
	if s.isOwn() {
		return ownSubject(s.own)
	}
	return subject{Play: s.MainLine(), Names: namesOf(s.Game), Result: s.Result, Number: s.number, Count: len(s.file)}
}

func ownSubject(m match.Match) subject { return subject{Play: m.Play, own: m} }

func (s subject) isOwn() bool { return s.own.Game != nil }

// say chooses between the message that gives a game's id, and the one that gives its players.
func (s subject) say(ofOwn, ofOutside text.Key) text.Message {
	switch {
	case s.isOwn():
		return text.M(ofOwn, "ID", s.own.ID, "N", uint64(s.own.ID))
	case s.Names == [2]string{}:
		return text.M(ofOutside, "Game", text.M("study.this_game"))
	}
	return text.M(ofOutside, "Game", pairOf(s.Names))
}

func (s subject) fileName(stem, suffix string) string {
	if s.isOwn() {
		return fmt.Sprint(stem, "-", s.own.ID, suffix)
	}
	return stem + suffix
}

// addOpening adds the opening's name to a reply's last line.
func (s subject) addOpening(r *view.Reply) {
	if o, named := opening.Last(s.Play); named && (!s.isOwn() || !s.own.FromFEN) {
		r.ExtendLine(" · ", text.Raw(o.Name))
	}
}

func (s subject) caption() picture.Caption {
	if s.isOwn() {
		return view.CaptionOf(s.own)
	}
	return picture.Caption{Players: s.Names, Result: strings.Trim(view.ResultFigures(s.Result), "*")}
}

// offersRetry reports whether a fault of the game can be tried again as a puzzle.
func (s subject) offersRetry() bool { return s.isOwn() && s.own.Rules().Traits().AimsAtTheKing() }
