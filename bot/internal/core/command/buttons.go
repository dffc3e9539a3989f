package command

import (
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

// ErrLapsed refuses a button whose occasion has passed.
var ErrLapsed = text.Refuse("button.lapsed")

var lapsedButton = refusing("button", ErrLapsed)

// Press makes a request of a pressed button or a chosen option. One in a thread's parent is a request in
// the thread.
func (r *Request) Press(id, value string) {
	r.Args = Args{"move": value}
	r.Button, r.pressed = view.ButtonID{}, true
	if parsed, readable := view.ParseButtonID(id); readable {
		r.Button = parsed
	}
	if r.Button.Thread != 0 {
		r.PressedIn, r.Place.Channel = r.Place.Channel, r.Button.Thread
	}
}

// Button returns the Spec of a button.
func Button(run Handler) *Spec { return &Spec{Label: "button", Run: run, OwnWords: true} }
