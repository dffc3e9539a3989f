package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"

	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/engine/review"
	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/engine/uci"
	"chessbot/chess"
)

type calibrateCommand struct {
	File      *os.File `arg:"" help:"Rated games, a JSON object on each line. docs/engine.md has the fields."`
	Engine    string   `arg:"" help:"The command line of the UCI program that judges."`
	Speed     string   `default:"blitz" help:"Only games of this speed count. Those that name none always do."`
	Positions int      `default:"1500" help:"The most that are tried for each rating."`
	Fit       bool     `help:"Look for a better curve on half of the games, and show it on the other half."`
}

// A band is the positions of games whose players had about one rating.
type band struct {
	rating level.Level
	spots  []spot
}

// A spot is a position within five pawns of level, with what a person played there.
type spot struct {
	game   *chess.Game
	played chess.Move
	// losses are the moves that have been judged, with the points of chances that each loses.
	losses map[chess.Move]float64
	score  search.Score
}

// Run prints, for each band of 200 points, how much people lose with a move and how much the computer does.
func (c calibrateCommand) Run() error {
	halves, err := c.readGames()
	if err != nil {
		return err
	}
	judges, curve := make(chan *player, runtime.GOMAXPROCS(0)), level.Fitted
	for range cap(judges) {
		judges <- launch(c.Engine+",Hash=1", chess.Standard)
	}
	if c.Fit {
		curve = fitCurve(judges, c.bands(judges, halves[0]))
	} else {
		halves[1] = append(halves[0], halves[1]...)
	}
	fmt.Printf("%+v\nrating  positions  loss  people's  blunders  people's  same move\n", curve)
	for _, b := range c.bands(judges, halves[1]) {
		own, people := b.measure(judges, b.computer(curve)), b.measure(judges, spot.person)
		fmt.Printf("%6d %10d %5.1f %9.1f %8.1f%% %8.1f%% %9.1f%%\n",
			b.rating, len(b.spots), own.loss, people.loss, own.blunders, people.blunders, own.sameMove)
	}
	return nil
}

type ratedGame struct {
	White, Black int
	Speed, UCI   string
}

// readGames deals the games into two halves.
func (c calibrateCommand) readGames() (halves [2][]ratedGame, err error) {
	for in, read := json.NewDecoder(c.File), 0; in.More(); read++ {
		var g ratedGame
		if err := in.Decode(&g); err != nil {
			return halves, fmt.Errorf("game %d: %w", read+1, err)
		}
		if g.Speed == "" || g.Speed == c.Speed {
			halves[read%2] = append(halves[read%2], g)
		}
	}
	return halves, nil
}

// bands sorts positions from the games' middle part by rating, and has them judged.
func (c calibrateCommand) bands(judges chan *player, games []ratedGame) (bands []band) {
	const firstPly, lastPly, width, decided = 10, 79, 200, 500
	spots := map[level.Level][]spot{}
	for _, rated := range games {
		middle, g := level.Level((rated.White+rated.Black)/2/width*width+width/2), chess.NewGame(chess.Standard.Start(0))
		for ply, word := range strings.Fields(rated.UCI) {
			m, legal := uci.Move(g.Position(), word)
			if legal && ply >= firstPly {
				spots[middle] = append(spots[middle], spot{game: g.Clone(), played: m})
			}
			if !legal || g.Play(m) != nil || ply == lastPly {
				break
			}
		}
	}
	for rating := level.Weakest + width/2; rating < level.Strongest; rating += width {
		all := spots[rating]
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		all = all[:min(len(all), c.Positions)]
		withJudges(judges, len(all), func(judge *player, i int) {
			best, score := judge.judge(all[i].game.Position())
			all[i].score, all[i].losses = score, map[chess.Move]float64{best: 0}
		})
		if all = slices.DeleteFunc(all, func(s spot) bool { return max(s.score, -s.score) > decided }); len(all) > 0 {
			bands = append(bands, band{rating, all})
		}
	}
	return bands
}

func withJudges(judges chan *player, count int, do func(judge *player, job int)) {
	onEveryCore(count, func() func(int) {
		return func(job int) {
			judge := <-judges
			do(judge, job)
			judges <- judge
		}
	})
}

// judge returns the best move and its score at depth 7, with nothing remembered from before.
func (p *player) judge(position chess.Position) (chess.Move, search.Score) {
	if outcome, over := chess.NewGame(position).Outcome(); over {
		return 0, search.Worth(outcome.Result, position.Turn(), search.Won)
	}
	best, _ := uci.Move(position, p.ask("ucinewgame\nposition fen "+position.FEN()+"\ngo depth 7", "bestmove")[1])
	return best, p.scores[1]
}

func (s spot) person() chess.Move { return s.played }

// computer returns a player at the band's rating, who always chooses the same in the same position.
func (b band) computer(curve level.Curve) func(spot) chess.Move {
	return func(s spot) chess.Move {
		turn := level.Turn{Game: s.game, Level: b.rating, Curve: curve, Dice: rand.New(rand.NewPCG(s.game.Position().Hash(), 0))}
		return turn.Choose(context.Background(), turn.NewSearcher()).Moves[0]
	}
}

// A record is the mean loss of a player's moves, and the percentages that are blunders and that a person chose too.
type record struct{ loss, blunders, sameMove float64 }

func (b band) measure(judges chan *player, choose func(spot) chess.Move) (r record) {
	const aBlunder = 15
	chances := func(s search.Score) float64 { return 100 * review.Chances(min(max(s, -1000), 1000)) }
	chosen, share := make([]chess.Move, len(b.spots)), 1/float64(len(b.spots))
	withJudges(judges, len(b.spots), func(judge *player, i int) {
		s := b.spots[i]
		chosen[i] = choose(s)
		if _, judged := s.losses[chosen[i]]; !judged {
			_, answer := judge.judge(s.game.Position().Play(chosen[i]))
			s.losses[chosen[i]] = max(chances(s.score)-chances(-answer), 0)
		}
	})
	for i, s := range b.spots {
		r.loss += share * s.losses[chosen[i]]
		if s.losses[chosen[i]] >= aBlunder {
			r.blunders += 100 * share
		}
		if chosen[i] == s.played {
			r.sameMove += 100 * share
		}
	}
	return r
}

// fitCurve walks from the present curve for as long as a step brings the computer's errors nearer to people's.
func fitCurve(judges chan *player, bands []band) level.Curve {
	misfit := func(curve level.Curve) (sum float64) {
		for _, b := range bands {
			own, people := b.measure(judges, b.computer(curve)), b.measure(judges, spot.person)
			sum += math.Pow(math.Log(own.loss/people.loss), 2) + math.Pow(math.Log((own.blunders+1)/(people.blunders+1)), 2)
		}
		return sum
	}
	best, least := level.Fitted, misfit(level.Fitted)
	for improved := true; improved; {
		improved = false
		for _, step := range []level.Curve{{Middle: 50}, {Middle: -50}, {Spread: 50}, {Spread: -50}} {
			next := level.Curve{Middle: best.Middle + step.Middle, Spread: best.Spread + step.Spread}
			if m := misfit(next); m < least {
				best, least, improved = next, m, true
			}
		}
	}
	return best
}
