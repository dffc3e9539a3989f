package bot

import (
	"context"
	"io"

	"chessbot/bot/internal/engine/uci"
)

// RunUCI offers the built-in engine on the Universal Chess Interface, until
// "quit" or the end of the input.
func RunUCI(ctx context.Context, in io.Reader, out io.Writer) error { return uci.Serve(ctx, in, out) }
