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

	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/engine/uci"
	"chessbot/chess"
)

// patience is how long a program may take over a position, starting included.
var patience = 6 * time.Second

// A process is one of a UCI program, started by its first analysis.
type process struct {
	program string
	cmd     *exec.Cmd
	input   io.Writer
	output  io.Closer
	lines   *bufio.Scanner
}

// Try has a program search one position, and returns why it could not.
func Try(ctx context.Context, program string) error {
	p := &process{program: program}
	defer p.stop()
	if _, err := p.analyse(ctx, chess.NewGame(chess.Standard.Start(0)), "depth 1"); err != nil {
		return fmt.Errorf("%s gave no move: %w", program, err)
	}
	return nil
}

func (u *process) start() error {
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
func (u *process) interrupt() {
	_ = u.cmd.Process.Kill()
	_ = u.output.Close()
}

func (u *process) stop() {
	if u.cmd != nil {
		u.interrupt()
		_ = u.cmd.Wait() // The error only reports the kill.
	}
}

// analyse searches a position, within a limit as "go" takes it.
func (u *process) analyse(ctx context.Context, g *chess.Game, limit string) (line search.Line, err error) {
	fresh := u.cmd == nil
	if fresh {
		if err := u.start(); err != nil {
			return line, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	defer context.AfterFunc(ctx, u.interrupt)()
	if fresh {
		if _, err := u.exchange("uci\n", "uciok", nil); err != nil {
			return line, cmp.Or(ctx.Err(), err)
		}
	}

	var variation []string
	answer, err := u.exchange(searchCommands(g, limit), "bestmove", func(info []string) {
		if score, ok := reportedScore(info); ok {
			line.Score, variation = score, info[slices.Index(info, "pv")+1:]
		}
	})
	if err != nil {
		return line, cmp.Or(ctx.Err(), err)
	}
	if best := answer[1:min(len(answer), 2)]; len(variation) == 0 || !slices.Equal(variation[:1], best) {
		variation = best
	}
	line.Moves = legalPart(g.Position(), variation)
	if len(line.Moves) == 0 {
		return line, fmt.Errorf("not a legal move: %.40q", strings.Join(answer, " "))
	}
	return line, nil
}

func legalPart(p chess.Position, variation []string) (moves []chess.Move) {
	for _, word := range variation {
		m, legal := uci.Move(p, word)
		if !legal {
			break
		}
		moves, p = append(moves, m), p.Play(m)
	}
	return moves
}

// exchange sends commands and returns the words of the first line that begins with last.
func (u *process) exchange(commands, last string, meanwhile func(words []string)) ([]string, error) {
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

// searchCommands begins afresh each time, so that no answer depends on what the process did before.
func searchCommands(g *chess.Game, limit string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "setoption name UCI_Chess960 value %t\n", g.Start().Rules().Traits().Shuffled)
	fmt.Fprintf(&b, "ucinewgame\nisready\nposition fen %s moves", g.Start().FEN())
	for p, m := range g.All() {
		b.WriteString(" " + p.UCI(m))
	}
	return b.String() + "\ngo " + limit + "\n"
}

// reportedScore reads "score cp 31" or "score mate -2" from an info line.
func reportedScore(info []string) (search.Score, bool) {
	at := slices.Index(info, "score")
	if at < 0 || at+2 >= len(info) {
		return 0, false
	}
	n, err := strconv.Atoi(info[at+2])
	switch {
	case info[at+1] != "mate":
		return search.Score(min(max(n, -20_000), 20_000)), err == nil
	case n > 0:
		return max(search.Won-search.Score(2*min(n, 1000)-1), search.Decisive), err == nil
	}
	return -max(search.Won+search.Score(2*max(n, -1000)), search.Decisive), err == nil
}

// searchMoves returns the end of a "go" command that allows only some moves, or "" for none.
func searchMoves(p chess.Position, moves []chess.Move) string {
	if len(moves) == 0 {
		return ""
	}
	words := []string{" searchmoves"}
	for _, m := range moves {
		words = append(words, p.UCI(m))
	}
	return strings.Join(words, " ")
}
