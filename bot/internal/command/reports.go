package command

import (
	"context"
	"fmt"

	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/picture"
	"chessbot/bot/internal/text"
	"chessbot/chess"
)

// finished returns the chosen game if a report can be made of it now.
func (c *call) finished() (match.Match, error) {
	m, err := c.chosen()
	switch {
	case err != nil:
		return m, err
	case m.Ending == nil:
		return m, refuse("game.still_running")
	case m.Play.Plies() == 0:
		return m, refuse("game.no_moves", "ID", m.ID)
	case c.Bot.Busy:
		return m, refuse("fault.busy")
	}
	return m, nil
}

func review(c *call) (*Reply, error) {
	m, err := c.finished()
	if err != nil {
		return nil, err
	}
	c.out.Report = func(ctx context.Context) *Reply {
		judged, err := c.Engine.Review(ctx, m.Play)
		if err != nil {
			return c.refusal(text.M("fault.report_failed"))
		}
		r := c.say(text.M("report.review", "ID", m.ID), text.M("board.seats", "White", c.occupant(m.Seats[chess.White]), "Black", c.occupant(m.Seats[chess.Black])))
		r.lines = append(r.lines, describeReview(judged)...)
		if !c.Bot.CannotAttach {
			var marked []int
			for _, mistake := range judged.Costliest {
				marked = append(marked, mistake.Ply+1)
			}
			r.file = &file{fmt.Sprintf("review-%d.png", m.ID), text.M("report.graph_alt"), picture.Graph(m.Play.Start(), judged.Chances, marked)}
		}
		return r
	}
	return c.say(text.M("report.reviewing", "ID", m.ID)), nil
}

func describeReview(r engine.Review) []text.Message {
	lines := []text.Message{text.M("report.accuracy", "White", rounded(r.Accuracy[chess.White]), "Black", rounded(r.Accuracy[chess.Black]))}
	if len(r.Costliest) == 0 {
		lines = append(lines, text.M("report.flawless"))
	} else {
		lines = append(lines, text.M("report.costliest"))
	}
	for _, m := range r.Costliest {
		lines = append(lines, text.M("report.mistake",
			"Played", bold(text.Raw(numbered(m.Position, m.Played))), "Better", m.Position.SAN(m.Better),
			"Before", rounded(100*r.Chances[m.Ply]), "After", rounded(100*r.Chances[m.Ply+1])))
	}
	if r.ByUCI {
		return append(lines, text.M("report.by_uci"))
	}
	return append(lines, text.M("report.by_built_in"))
}

func animate(c *call) (*Reply, error) {
	m, err := c.finished()
	if err != nil {
		return nil, err
	}
	if c.Bot.CannotAttach {
		return nil, refuse("fault.cannot_attach")
	}
	c.out.Report = func(ctx context.Context) *Reply {
		if ctx.Err() != nil {
			return c.refusal(text.M("fault.report_failed"))
		}
		r := c.say(text.M("report.animation", "ID", m.ID))
		if m.Play.Plies() > picture.MaxAnimatedPlies {
			r = c.say(text.M("report.animation_thinned", "ID", m.ID))
		}
		r.file = &file{fmt.Sprintf("game-%d.gif", m.ID), text.M("report.animation_alt", "ID", m.ID), picture.GIF(m.Play)}
		return r
	}
	return c.say(text.M("report.animating", "ID", m.ID)), nil
}
