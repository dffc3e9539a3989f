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

// begin starts the search that "go" asks for. Whatever the position, it ends with a score and "bestmove".
func (s *server) begin(ctx context.Context, args []string) {
	if s.searcher == nil {
		s.searcher = search.New(s.hash << 20)
	}
	var limits search.Limits
	if s.game != nil {
		limits = limitsOf(args, s.game.Position())
	}
	infinite, pondering := slices.Contains(args, "infinite"), slices.Contains(args, "ponder")
	s.unbounded = infinite || pondering || limits.Depth+limits.Nodes == 0 && limits.Time == 0
	ctx, stop := context.WithCancel(ctx)
	ponder, hit := context.WithCancel(ctx)
	s.stop, s.ponderHit = stop, hit
	s.thinking.Go(func() {
		defer stop()
		if pondering { // The clock starts only with "ponderhit". Until then the search fills the table.
			s.think(ponder, search.Limits{Moves: limits.Moves})
			<-ponder.Done()
		}
		best := s.think(ctx, limits)
		if infinite {
			<-ctx.Done()
		}
		s.say("bestmove %s", best)
	})
}

func limitsOf(args []string, p chess.Position) search.Limits {
	number := func(name string) (n int, given bool) {
		at := slices.Index(args, name)
		if at < 0 || at+1 == len(args) {
			return 0, false
		}
		parsed, _ := strconv.ParseInt(args[at+1], 10, 32) // Too large a number gives the largest.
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

	if at := slices.Index(args, "searchmoves"); at >= 0 {
		for _, word := range args[at+1:] {
			if m, legal := Move(p, word); legal {
				limits.Moves = append(limits.Moves, m)
			}
		}
	}
	letter := p.Turn().String()[:1]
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

// think reports its lines as it finds them, and returns the best move as UCI writes it.
func (s *server) think(ctx context.Context, limits search.Limits) string {
	if s.game == nil {
		s.say("info depth 0 score cp 0")
		return "0000"
	}
	p, began := s.game.Position(), time.Now()
	limits.Lines = s.lines
	limits.Progress = func(r search.Result) {
		for i, line := range r.Lines {
			s.say("info depth %d multipv %d score %s nodes %d time %d pv %s",
				r.Depth, i+1, scoreText(line.Score), r.Nodes, time.Since(began).Milliseconds(), s.lineText(line))
		}
	}
	switch moves := p.AppendMoves(nil); {
	case len(moves) == 0:
		outcome, _ := s.game.Outcome()
		s.say("info depth 0 score %s", scoreText(search.Worth(outcome.Result, p.Turn(), search.Won)))
		return "0000"
	case len(moves) == 1 && limits.Time > 0:
		limits.Depth = 1 // An only move is played at once.
	case s.strength() != 0 && len(limits.Moves) == 0:
		turn := level.Turn{Game: s.game, Level: s.strength(), Vary: !s.fromFEN, Time: limits.Time, Dice: s.dice}
		line := turn.Choose(ctx, turn.NewSearcher()) // In a channel too, each move begins afresh.
		limits.Progress(search.Result{Lines: []search.Line{line}, Depth: 1})
		return p.UCI(line.Moves[0])
	}
	return p.UCI(s.searcher.Search(ctx, s.game, limits).Lines[0].Moves[0])
}
