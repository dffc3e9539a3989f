package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"golang.org/x/term"

	"chessbot/bot"
	"chessbot/chess"
	"chessbot/storage"
)

type runCommand struct{}

func (runCommand) Run(load loadConfig) error {
	config, err := load()
	if err != nil {
		return err
	}
	ctx, stop := untilSignalled()
	defer stop()
	if os.Getenv("GOGC") == "" { // The heap is small, and so would be collected several times in a burst of commands.
		debug.SetGCPercent(200)
	}
	return bot.Run(ctx, config, os.Stderr)
}

type doctorCommand struct {
	Channel uint64 `placeholder:"ID" help:"Also try a board, an edit and a thread in this channel."`
}

func (c doctorCommand) Run(load loadConfig) error {
	ctx, stop := untilSignalled()
	defer stop()
	if !bot.Doctor(ctx, load, c.Channel, os.Stdout) {
		return errors.New("mend what failed, and run this again")
	}
	return nil
}

type consoleCommand struct {
	Lang     string `default:"en" help:"Language: en or ko."`
	Board    string `enum:"letters,plain" default:"letters" help:"Board style: letters or plain."`
	Database string `placeholder:"FILE" help:"Keep the game in this file."`
}

func (c consoleCommand) Run(load loadConfig) error {
	config, err := load()
	if err != nil {
		return err
	}
	options := bot.ConsoleOptions{
		Language: c.Lang, Plain: c.Board == "plain", Database: c.Database,
		Engine: config.Engine, Puzzles: config.Puzzles, LichessURL: config.LichessURL,
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		options.Prompt = "chess> "
	}
	ctx, stop := untilSignalled()
	defer stop()
	return bot.RunConsole(ctx, options, os.Stdin, os.Stdout)
}

type perftCommand struct {
	Depth int         `arg:"" help:"How many plies deep."`
	Rules chess.Rules `default:"standard" help:"capture, standard, 960, 3check, hill or antichess."`
	FEN   string      `name:"fen" help:"The position (default: the usual start)."`
}

func (c perftCommand) Run() (err error) {
	// Beyond this a count takes years, and would overflow.
	const deepest = 20
	if c.Depth < 0 || c.Depth > deepest {
		return fmt.Errorf("the depth must be from 0 to %d", deepest)
	}
	p := c.Rules.Start(chess.UsualStart)
	if c.FEN != "" {
		if p, err = chess.ParseFEN(c.Rules, c.FEN); err != nil {
			return err
		}
	}
	if c.Depth == 0 {
		fmt.Println(p.Perft(0))
		return nil
	}
	var total uint64
	for _, m := range p.AppendMoves(nil) {
		paths := p.Play(m).Perft(c.Depth - 1)
		total += paths
		fmt.Printf("%s: %d\n", p.UCI(m), paths)
	}
	fmt.Println(total)
	return nil
}

type pairCommand struct {
	File      *os.File `arg:"" help:"The tournament so far, or - for standard input."`
	Standings bool     `help:"Print the standings instead."`
}

func (c pairCommand) Run() error {
	write := bot.Pair
	if c.Standings {
		write = bot.Standings
	}
	if err := write(c.File, os.Stdout); err != nil {
		return fmt.Errorf("%s: %w", c.File.Name(), err)
	}
	return nil
}

type uciCommand struct{}

func (uciCommand) Run() error { return bot.RunUCI(context.Background(), os.Stdin, os.Stdout) }

type checkCommand struct {
	File string `arg:"" help:"A database that no bot has open, or a backup."`
}

func (c checkCommand) Run() error {
	games, err := bot.Check(c.File)
	if err == nil {
		fmt.Printf("%s is sound. Games replayed: %d\n", c.File, games)
	}
	return err
}

type pruneCommand struct {
	Yes bool `help:"Delete them. Without this they are only listed."`
}

func (c pruneCommand) Run(load loadConfig) error {
	config, err := load()
	if err != nil {
		return err
	}
	servers, err := bot.Prune(config, c.Yes)
	if err != nil {
		return err
	}
	directs := false
	for _, server := range servers {
		if directs = directs || server.Direct(); !server.Direct() {
			fmt.Println("server", server)
		}
	}
	if directs {
		fmt.Println("all direct messages, which belong to shard 0")
	}
	switch {
	case len(servers) == 0:
		fmt.Println("No server is outside shard_ids.")
	case c.Yes:
		fmt.Println("These are deleted.")
	default:
		fmt.Println("Nothing has changed. To delete these, add --yes.")
	}
	return nil
}

type forgetCommand struct {
	UserID storage.UserID `arg:"" name:"user-id" help:"The member's Discord id: a number, from Copy User ID."`
}

func (c forgetCommand) Run(load loadConfig) error {
	if c.UserID == 0 {
		return errors.New("no member has the id 0")
	}
	config, err := load()
	if err != nil {
		return err
	}
	return bot.Forget(context.Background(), config, c.UserID, os.Stdout)
}

type reviewCommand struct {
	File string `arg:"" help:"A PGN file, or - for standard input."`
	Game int    `default:"1" help:"Which of the file's games."`
	Lang string `default:"en" help:"Language: en or ko."`
}

func (c reviewCommand) Run(load loadConfig) error {
	config, err := load()
	if err != nil {
		return err
	}
	in := os.Stdin
	if c.File != "-" {
		if in, err = os.Open(c.File); err != nil {
			return err
		}
		defer func() { _ = in.Close() }() // It was only read.
	}
	ctx, stop := untilSignalled()
	defer stop()
	if err := bot.Review(ctx, bot.ReviewOptions{Game: c.Game, Language: c.Lang, Engine: config.Engine}, in, os.Stdout); err != nil {
		return fmt.Errorf("%s: %w", in.Name(), err)
	}
	return nil
}
