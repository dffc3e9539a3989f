package study

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/chess/pgn"
)

// askForBestMove answers at once, and has the engine's lines edited in when it has them.
func askForBestMove(c *command.Call, v *openedViewer) ([]text.Message, error) {
	p := v.position()
	if err := cmp.Or(v.source.checkOver(), c.Tx.CheckEngineHelp(c.Member.ID, p)); err != nil {
		return nil, err
	}
	g := chess.NewGame(p)
	if _, over := g.Outcome(); over {
		return nil, text.Refuse("study.game_over")
	}
	id, steps, turn := v.ID, v.Steps+1, task.Task{Place: c.Place, Member: c.Member.ID}
	return []text.Message{text.M("study.thinking")}, c.Later(func(ctx context.Context, w *worker.Worker) command.Handler {
		var lines []search.Line
		_ = w.Searches.Do(ctx, turn, func() error { // If the bot stops first, there are no lines.
			lines = w.Engine.Analyse(ctx, g)
			return nil
		})
		return func(c *command.Call) (*view.Reply, error) {
			v, err := loadViewer(c.Tx, id)
			if err != nil || v.Steps != steps || len(lines) == 0 { // A later step must not be taken back.
				return nil, command.ErrIgnored
			}
			best := lines[0].Moves[0]
			v.Shapes = append(v.Shapes, pgn.Shape{From: best.From(), To: best.Landing(), Colour: 'B'})
			reply := viewerReply(c.Scene, v, analysisLines(p, lines)...)
			reply.Replace(view.Edit{Series: uint64(id)})
			return reply, nil
		}
	})
}

func analysisLines(p chess.Position, lines []search.Line) (worded []text.Message) {
	const shownPlies = 6
	for _, line := range lines {
		moves := view.Movetext(p, line.Moves[:min(len(line.Moves), shownPlies)])
		worded = append(worded, text.Join[any](" ", "•", text.Bold(evaluation(p, line.Score)), strings.Join(moves, " ")))
	}
	return worded
}

// evaluation words a score of the side to move, from White's side.
func evaluation(p chess.Position, score search.Score) text.Message {
	leader := p.Turn()
	if score < 0 {
		leader = leader.Other()
	}
	switch size := max(score, -score); {
	case size >= search.Decisive && p.Rules().Traits().OnlyMateWins:
		return text.M("study.mate_in", "N", search.MateIn(score), "Side", view.SideName(leader))
	case size >= search.Decisive:
		return text.M("study.win_in", "N", search.MateIn(score), "Side", view.SideName(leader))
	case leader == chess.Black && size >= 5:
		return text.Raw(fmt.Sprintf("-%.1f", float64(size)/100))
	default:
		return text.Raw(fmt.Sprintf("+%.1f", float64(size)/100))
	}
}
