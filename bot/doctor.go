package bot

import (
	"context"
	"errors"
	"io"
	"time"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/chat/doctor"
)

// Doctor tries what the bot needs, and writes a line for each step that begins with "ok", "warn" or
// "FAIL". It reports whether none failed. Unless the channel's id is zero, it also posts there, and
// deletes what it posted. It changes no stored data, and returns within 30 seconds.
func Doctor(ctx context.Context, load func() (Config, error), channel uint64, out io.Writer) (fit bool) {
	ctx, cancel := context.WithTimeout(ctx, 25*time.Second) // This leaves time to delete the trial's messages.
	defer cancel()
	report := &doctor.Report{Out: out}
	config, err := load()
	if err == nil {
		err = config.validate()
	}
	if !report.Step("settings", "they are valid", err) {
		return false
	}

	visit := doctor.Visit{Report: report, URL: config.APIURL, Token: config.Token, Channel: discord.ID(channel)}
	visit.Shards = func(advised int) (count, first int) {
		s := newShards(config, advised)
		return s.count, s.ids[0]
	}
	if config.Token == "" {
		report.Step("token", "", errors.New("none is set; press Reset Token on the Bot page "+
			"at https://discord.com/developers/applications, and set DISCORD_TOKEN to it"))
	} else {
		visit.Run(ctx)
	}

	report.Database(config.Database, checkNotLost(config))
	report.Backups(config.backupFolder())
	report.Listener(config.HTTPListen, config.Database)
	report.Puzzles(config.Puzzles)
	report.Engine(ctx, config.Engine, config.Engine != defaultConfig().Engine)
	return !report.Failed
}
