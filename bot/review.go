package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/study"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess/pgn"
	"chessbot/storage"
)

// ReviewOptions configure Review.
type ReviewOptions struct {
	// Game counts the file's games from 1.
	Game     int
	Language string
	// Engine is a UCI program. If it is not found, the built-in engine judges.
	Engine string
}

// Review reads a PGN file, and writes the review of one of its games, in the words of the chat's.
func Review(ctx context.Context, options ReviewOptions, in io.Reader, out io.Writer) error {
	if !slices.Contains(text.Languages(), options.Language) {
		return fmt.Errorf("unknown language %q", options.Language)
	}
	file, err := io.ReadAll(io.LimitReader(in, pgn.MaxFileSize+1))
	if err != nil {
		return err
	}
	computer := findEngine(options.Engine, slog.New(slog.DiscardHandler))
	defer computer.Close()
	v := view.Defaults{Language: options.Language}.Formatter(storage.Settings{}, view.Access{Console: true, CannotAttach: true})
	reply, err := study.ReviewFile(ctx, computer, v, file, options.Game)
	if refusal, refused := errors.AsType[text.Refusal](err); refused {
		return errors.New(v.Printer.Print(refusal.Message))
	}
	if err == nil {
		_, err = io.WriteString(out, reply.Terminal(false).Text)
	}
	return err
}
