package uci

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/engine/search"
	"chessbot/chess"
)

// begin starts the search that "go" asks for. Whatever the position, it ends with "bestmove".
func (s *server) begin(ctx context.Context, args []string) {
	if s.game == nil || len(s.game.Position().AppendMoves(nil)) == 0 {
		s.say("bestmove 0000")
		return
	}
	if s.searcher == nil {
		s.searcher = search.New(s.hash << 20)
	}
	limits, infinite := limitsOf(args, s.game.Position().Turn()), slices.Contains(args, "infinite")
	s.unbounded = infinite || limits.Depth+limits.Nodes == 0 && limits.Time == 0
	ctx, stop := context.WithCancel(ctx)
	s.stop = stop
	s.thinking.Go(func() {
		defer stop()
		best := s.think(ctx, limits)
		if infinite {
			<-ctx.Done()
		}
		s.say("bestmove %s", s.game.Position().UCI(best))
	})
}

func (s *server) think(ctx context.Context, limits search.Limits) chess.Move {
	if s.level != 0 {
		// In a channel each move begins afresh.
		turn := level.Turn{Game: s.game, Level: s.level, Vary: !s.fromFEN, Time: limits.Time, Dice: s.dice}
		return turn.Choose(ctx, turn.NewSearcher()).Moves[0]
	}
	began := time.Now()
	limits.Lines = s.lines
	limits.Progress = func(r search.Result) {
		for i, line := range r.Lines {
			s.say("info depth %d multipv %d score %s nodes %d time %d pv %s",
				r.Depth, i+1, scoreText(line.Score), r.Nodes, time.Since(began).Milliseconds(), s.lineText(line))
		}
	}
	return s.searcher.Search(ctx, s.game, limits).Lines[0].Moves[0]
}

func limitsOf(args []string, side chess.Color) search.Limits {
	number := func(name string) (n int, given bool) {
		at := slices.Index(args, name)
		if at < 0 || at+1 == len(args) {
			return 0, false
		}
		parsed, _ := strconv.ParseInt(args[at+1], 10, 32) // too large a number gives the largest
		return max(int(parsed), 1), true
	}
	milliseconds := func(name string) time.Duration {
		n, _ := number(name)
		return time.Duration(n) * time.Millisecond
	}
	var limits search.Limits
	limits.Depth, _ = number("depth")
	limits.Nodes, _ = number("nodes")
	limits.Time = milliseconds("movetime")

	letter := side.String()[:1]
	if left := milliseconds(letter + "time"); left > 0 && limits.Time == 0 {
		const usualMovesLeft = 24
		movesLeft, _ := number("movestogo")
		share := left/time.Duration(cmp.Or(movesLeft, usualMovesLeft)) + milliseconds(letter+"inc")*3/4
		limits.Time = min(3*share, left*2/3)
		limits.Enough = min(share*3/4, limits.Time)
	}
	return limits
}

func scoreText(score search.Score) string {
	switch {
	case score >= search.Decisive:
		return fmt.Sprint("mate ", (search.Won-score+1)/2)
	case score <= -search.Decisive:
		return fmt.Sprint("mate ", -(search.Won+score)/2)
	}
	return fmt.Sprint("cp ", score)
}

func (s *server) lineText(line search.Line) string {
	p, words := s.game.Position(), make([]string, len(line.Moves))
	for i, m := range line.Moves {
		words[i], p = p.UCI(m), p.Play(m)
	}
	return strings.Join(words, " ")
}
