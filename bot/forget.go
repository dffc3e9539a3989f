package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"time"

	"chessbot/bot/internal/schedule/uptime"
	"chessbot/storage"
)

// Forget removes a member from every server and DM in the database, and writes a line for each of them
// that held something. It aborts the member's running games. The bot must be stopped.
func Forget(ctx context.Context, config Config, member storage.UserID, out io.Writer) (err error) {
	if _, err := os.Stat(config.Database); err != nil {
		return err
	}
	store, err := storage.Open(config.Database)
	if err != nil {
		return err
	}
	clock := uptime.New(store) // No stopwatch is started, so no task is run.
	c := newCore(ctx, config, "", store, clock, slog.New(slog.DiscardHandler))
	defer func() { err = errors.Join(err, c.close(func() {})) }()

	var servers []storage.ServerID
	err = store.View(func(tx *storage.Tx) error {
		servers = tx.Servers()
		clock.Load(tx, 1, servers, time.Second)
		return nil
	})
	if err := errors.Join(err, c.club.Load(servers)); err != nil {
		return err
	}
	var report strings.Builder
	for _, server := range servers {
		topics, err := c.club.ForgetEverywhere(ctx, server, member)
		switch {
		case err != nil:
			return err
		case len(topics) > 0 && server.Direct():
			report.WriteString("Removed their DM with the bot.\n")
		case len(topics) > 0:
			fmt.Fprintf(&report, "Removed them from server %d: %s.\n", server, strings.Trim(fmt.Sprint(topics), "[]"))
		}
	}
	if err := store.Scrub(ctx); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%sOlder backups are deleted within seven backup intervals, once the bot runs again.\n",
		cmp.Or(report.String(), "The database holds nothing about that member.\n"))
	return err
}
