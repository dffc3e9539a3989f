package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"

	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/engine/uci"
	"chessbot/chess"
)

type matchCommand struct {
	First  string      `arg:"" help:"A command line, and after commas its options: 'chessbot uci,Level=3'."`
	Second string      `arg:"" help:"Its opponent, likewise."`
	Games  int         `default:"200" help:"How many. Each opening is played twice, with colours swapped."`
	Limit  string      `default:"nodes 10000" help:"What follows 'go'."`
	Rules  chess.Rules `default:"standard" help:"Any rule set but 960."`
	Seed   uint64      `help:"Another seed gives other openings."`
}

// Run prints the result from the first player's side.
func (c matchCommand) Run() error { //nolint:unparam // kong wants the error
	var mu sync.Mutex
	var losses, draws, wins int
	onEveryCore(c.Games/2, func() func(int) {
		searcher := search.New(1 << 20)
		players := [2]*player{launch(c.First, c.Rules), launch(c.Second, c.Rules)}
		return func(pair int) {
			for white := range 2 {
				searcher.Clear()
				opening := randomOpening(searcher, c.Rules, rand.New(rand.NewPCG(c.Seed, uint64(pair))), 6, 80)
				points := c.play(opening, [2]*player{players[white], players[1-white]})
				mu.Lock()
				*[...]*int{&losses, &draws, &wins}[int(2*math.Abs(float64(white)-points))]++
				mu.Unlock()
			}
		}
	})
	games := float64(wins + draws + losses)
	score := (float64(wins) + float64(draws)/2) / games
	deviation := math.Sqrt(((float64(wins)+float64(draws)/4)/games - score*score) / games)
	fmt.Printf("+%d =%d -%d, %.1f%% ± %.1f\n", wins, draws, losses, 100*score, 196*deviation)
	return nil
}

// play returns White's points.
func (c matchCommand) play(g *chess.Game, sides [2]*player) float64 {
	position := "position startpos moves"
	for p, m := range g.All() {
		position += " " + p.UCI(m)
	}
	for _, side := range sides {
		side.ask("ucinewgame\nisready", "readyok")
	}
	var judge referee
	for !judge.decided(g) {
		p := g.Position()
		mover := sides[p.Turn()]
		answer := mover.ask(position+"\ngo "+c.Limit, "bestmove")
		m, _ := uci.Move(p, answer[1])
		must(g.Play(m))
		if c.Rules.Traits().AimsAtTheKing() { // Under other rules, programs' scores are on scales of their own.
			judge.note(mover.scores[1] * search.Score(1-2*int(p.Turn())))
		}
		position += " " + answer[1]
	}
	return judge.points
}

// A player is a UCI program. It ends when this one does, with its input.
type player struct {
	in    io.Writer
	lines *bufio.Scanner
	// scores are the latest, by the number of their line.
	scores map[int]search.Score
}

func launch(description string, rules chess.Rules) *player {
	options := strings.Split(description, ",")
	words := strings.Fields(options[0])
	cmd := exec.Command(words[0], words[1:]...)
	in, err := cmd.StdinPipe()
	must(err)
	out, err := cmd.StdoutPipe()
	must(err)
	must(cmd.Start())

	const undecided = 100 // A player who gives no scores then plays to the end.
	p := &player{in, bufio.NewScanner(out), map[int]search.Score{1: undecided}}
	p.ask("uci", "uciok")
	if !rules.Traits().OnlyMateWins {
		options = append(options, "UCI_Variant="+rules.Traits().UCIVariant)
	}
	for _, option := range options[1:] {
		p.ask("setoption name "+strings.Replace(option, "=", " value ", 1)+"\nisready", "readyok")
	}
	return p
}

// ask returns the words of the first line that begins with the wanted one.
func (p *player) ask(commands, wanted string) []string {
	_, err := fmt.Fprintln(p.in, commands)
	must(err)
	for p.lines.Scan() {
		words := append(strings.Fields(p.lines.Text()), "", "")
		if words[0] == wanted {
			return words
		}
		if at := slices.Index(words, "score"); at >= 0 {
			n, _ := strconv.Atoi(words[at+2])
			if words[at+1] == "mate" {
				n = min(max(n, -1), 1) * int(search.Won)
			}
			line, _ := strconv.Atoi(words[slices.Index(words, "multipv")+1]) // Without "multipv" this reads "info", and gives zero.
			p.scores[max(line, 1)] = search.Score(n)
		}
	}
	panic("a player has exited")
}
