package view

import (
	"fmt"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
	"chessbot/storage"
)

// Promise holds a report's place while it is made.
func (v Formatter) Promise(r club.Report) *Reply {
	if r.Kind == club.Animation {
		return v.Say(text.M("report.animating", "ID", r.Game))
	}
	return v.Say(text.M("report.reviewing", "ID", r.Game))
}

// Animation draws a game move by move. It is slow.
func (v Formatter) Animation(m match.Match) *Reply {
	r := v.Say(text.M("report.animation", "ID", m.ID))
	if m.Play.Plies() > picture.MaxAnimatedPlies {
		r = v.Say(text.M("report.animation_thinned", "ID", m.ID))
	}
	r.files = []file{{fmt.Sprintf("game-%d.gif", m.ID), text.M("report.animation_alt", "ID", m.ID), drawn(picture.GIF(m.Play, captionOf(m)))}}
	return r
}

// captionOf needs no translation, which the pictures' font could not draw.
func captionOf(m match.Match) (c picture.Caption) {
	for side, seat := range m.Seats {
		c.Players[side] = picture.Legible(seat.Name, seat.Username)
		if seat.State == storage.Computer || seat.State == storage.Crowd {
			c.Players[side] = pgnName(seat)
		}
	}
	c.Result = figures(m.Ending.Result)
	return c
}

func figures(r chess.Result) string { return strings.ReplaceAll(string(r), "1/2", "½") }
