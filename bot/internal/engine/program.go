package engine

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"chessbot/chess"
)

// uciPatience is how long a program may take beyond its time, starting included.
var uciPatience = 5 * time.Second

// A uciLimit holds a UCI program back. An elo of zero is its full strength.
type uciLimit struct {
	elo  int
	time time.Duration
}

// An analysis is the best move in a position, and what the position is worth.
type analysis struct {
	move  chess.Move
	score Score
}

// A uci is one process of a UCI program, started by its first analysis.
type uci struct {
	program string
	cmd     *exec.Cmd
	input   io.Writer
	output  io.Closer
	lines   *bufio.Scanner
}

func (u *uci) start() error {
	cmd := exec.Command(u.program)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "DISCORD_TOKEN=") })
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := cmp.Or(inputErr, outputErr); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	u.cmd, u.input, u.output, u.lines = cmd, input, output, bufio.NewScanner(output)
	return nil
}

// interrupt ends any read or write. A wrapper script's children may outlive it
// with the pipe open, so killing it is not enough.
func (u *uci) interrupt() {
	_ = u.cmd.Process.Kill()
	_ = u.output.Close()
}

func (u *uci) stop() {
	if u.cmd != nil {
		u.interrupt()
		_ = u.cmd.Wait() // it reports the kill
	}
}

func (u *uci) analyse(ctx context.Context, g *chess.Game, limit uciLimit) (analysis, error) {
	fresh := u.cmd == nil
	if fresh {
		if err := u.start(); err != nil {
			return analysis{}, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, limit.time+uciPatience)
	defer cancel()
	defer context.AfterFunc(ctx, u.interrupt)()

	if fresh {
		if _, err := u.exchange("uci\n", "uciok", nil); err != nil {
			return analysis{}, cmp.Or(ctx.Err(), err)
		}
	}
	var found analysis
	answer, err := u.exchange(searchCommands(g, limit), "bestmove", func(info []string) {
		if score, ok := reportedScore(info); ok {
			found.score = score
		}
	})
	if err != nil {
		return analysis{}, cmp.Or(ctx.Err(), err)
	}
	p := g.Position()
	for _, found.move = range p.AppendMoves(nil) {
		if len(answer) > 1 && answer[1] == p.UCI(found.move) {
			return found, nil
		}
	}
	return analysis{}, fmt.Errorf("not a legal move: %.40q", strings.Join(answer, " "))
}

// exchange sends commands and returns the words of the first line that begins with last.
func (u *uci) exchange(commands, last string, meanwhile func(words []string)) ([]string, error) {
	if _, err := io.WriteString(u.input, commands); err != nil {
		return nil, err
	}
	for u.lines.Scan() {
		words := strings.Fields(u.lines.Text())
		if len(words) > 0 && words[0] == last {
			return words, nil
		}
		if meanwhile != nil {
			meanwhile(words)
		}
	}
	return nil, cmp.Or(u.lines.Err(), errors.New("it exited"))
}

// searchCommands sets every option each time, since a process serves many games in turn.
func searchCommands(g *chess.Game, limit uciLimit) string {
	var b strings.Builder
	fmt.Fprintf(&b, "setoption name UCI_Chess960 value %t\n", g.Start().Rules() == chess.Chess960)
	fmt.Fprintf(&b, "setoption name UCI_LimitStrength value %t\n", limit.elo > 0)
	if limit.elo > 0 {
		fmt.Fprintf(&b, "setoption name UCI_Elo value %d\n", limit.elo)
	}
	fmt.Fprintf(&b, "isready\nposition fen %s moves", g.Start().FEN())
	for p, m := range g.All() {
		b.WriteString(" " + p.UCI(m))
	}
	fmt.Fprintf(&b, "\ngo movetime %d\n", limit.time.Milliseconds())
	return b.String()
}

// reportedScore reads "score cp 31" or "score mate -2" from an info line.
func reportedScore(info []string) (Score, bool) {
	at := slices.Index(info, "score")
	if at < 0 || at+2 >= len(info) {
		return 0, false
	}
	n, err := strconv.ParseInt(info[at+2], 10, 16)
	switch {
	case info[at+1] != "mate":
		return Score(n), err == nil
	case n > 0:
		return won, err == nil
	}
	return -won, err == nil
}
