// Chessbot is a Discord bot in which the members of a server play chess.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"chessbot/bot"
)

// version can be set when building: -ldflags "-X main.version=v1.2.3".
var version string

type cli struct {
	Config  string           `placeholder:"FILE" help:"Settings file (default: config.toml, if present). The environment wins over it."`
	Version kong.VersionFlag `help:"Print the version."`

	Run     runCommand     `cmd:"" default:"1" help:"Connect to Discord and serve games. This is the default."`
	Doctor  doctorCommand  `cmd:"" help:"Try out the set-up, and name the remedy for what fails."`
	Console consoleCommand `cmd:"" help:"Play in this terminal. It needs no token."`
	Review  reviewCommand  `cmd:"" help:"Review a game of a PGN file."`
	Perft   perftCommand   `cmd:"" help:"Count the move paths from a position."`
	Pair    pairCommand    `cmd:"" help:"Pair the next round of a Swiss tournament, from FIDE's TRF."`
	UCI     uciCommand     `cmd:"" name:"uci" help:"Be a chess engine on the Universal Chess Interface."`
	Check   checkCommand   `cmd:"" help:"Verify a database or backup, replaying every game."`
	Forget  forgetCommand  `cmd:"" help:"Remove a member's data from every server and DM. Stop the bot first."`
	Prune   pruneCommand   `cmd:"" help:"Delete the servers outside shard_ids. Stop the bot first."`
}

const setUp = `No Discord token is set. To get one:

  1. Create an application at https://discord.com/developers/applications.
  2. On its Bot page, switch on Message Content Intent.
  3. On the same page press Reset Token, and set DISCORD_TOKEN to what it shows.
  4. Run chessbot doctor. It tries the set-up, and gives the link that invites the bot.

To play here and now, with no token: chessbot console`

func main() {
	var c cli
	parsed := kong.Parse(&c, kong.Name("chessbot"), kong.Description("Chess in Discord channels."),
		kong.Vars{"version": "chessbot " + buildVersion()})
	err := parsed.Run(func() (bot.Config, error) { return bot.LoadConfig(c.Config) })
	if errors.Is(err, bot.ErrNoToken) {
		fmt.Fprintln(os.Stderr, setUp)
		os.Exit(1)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "chessbot:", err)
		os.Exit(1)
	}
}

// loadConfig is called only by the commands that have settings.
type loadConfig = func() (bot.Config, error)

func untilSignalled() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
