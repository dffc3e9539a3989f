package study

import (
	"fmt"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
)

// promiseReply holds a report's place while it is made.
func promiseReply(v view.Formatter, kind reportKind, s subject) *view.Reply {
	if kind == animation {
		return v.Say(s.say("report.animating", "study.animating"))
	}
	return v.Say(s.say("report.reviewing", "study.reviewing"))
}

// animationReply draws a game move by move. It is slow.
func animationReply(v view.Formatter, s subject) *view.Reply {
	r := v.Say(s.say("report.animation", "study.animation"))
	if s.Play.Plies() > picture.MaxAnimatedPlies {
		r = v.Say(s.say("report.animation_thinned", "study.animation_thinned"))
	}
	r.Attach(view.NewFile(s.fileName("game", ".gif"), s.say("report.animation_alt", "study.animation"), picture.GIF(s.Play, s.caption())))
	s.addCount(v, r)
	return r
}

// addCount says how many games the file has, if there are several.
func (s subject) addCount(v view.Formatter, r *view.Reply) {
	if s.Count <= 1 {
		return
	}
	option := fmt.Sprint("game ", s.Number%s.Count+1)
	if v.Console {
		option = "--" + option
	}
	r.AddNotes(text.M("study.one_of", "Number", s.Number, "Count", s.Count, "Option", option))
}
