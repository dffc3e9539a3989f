package study

import (
	"context"
	"errors"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/web"
	"chessbot/chess"
	"chessbot/chess/pgn"
	"chessbot/storage"
)

// A source is the game that a command is about, wherever it came from.
type source struct {
	*pgn.Game
	// own is set if it is one of this server's games. The tree then has no tags.
	own match.Match
	// file holds the texts of all the games that came with it, and number counts from 1 among them.
	file   []string
	number int
	// ply is where a link has pointed.
	ply int
	// atLichess is set if the game is still being played there.
	atLichess bool
}

type sourceHandler func(*command.Call, source) (*view.Reply, error)

func ownSource(m match.Match) source { return source{Game: pgn.From(m.Play), own: m, number: 1} }

func (s source) isOwn() bool { return s.own.Game != nil }

// checkOver refuses the engine's help with a game that is still being played, whoever asks.
func (s source) checkOver() error {
	if s.atLichess || s.isOwn() && s.own.Ending == nil {
		return text.Refuse("game.still_running")
	}
	return nil
}

// A reference is what a request says of its source. At most one of file, lichessID, viewer and text is set.
type reference struct {
	file      command.Attachment
	lichessID string
	viewer    viewerID
	text      string
	// number picks one of several games, and ply a position.
	number, ply int
}

var (
	gameNumber = regexp.MustCompile(`(?i)^(?:game ?#?)?(\d{1,6})$`)
	gameID     = regexp.MustCompile(`^#?(\d{1,18})$`)
)

// withSource is the one reader of sources. What was typed or attached comes first, then the message that
// is replied to, and then the channel's game.
func withSource(use sourceHandler) command.Handler {
	return func(c *command.Call) (*view.Reply, error) {
		ref, err := referenceOf(c)
		switch {
		case err != nil:
			return nil, err
		case ref.file.Size > web.MaxSize:
			return nil, text.Refuse("study.too_large")
		case ref.file.URL != "" || ref.lichessID != "":
			return nil, c.Later(func(ctx context.Context, w *worker.Worker) command.Handler {
				s, err := download(ctx, w.Web, ref)
				return func(c *command.Call) (*view.Reply, error) { return useUnless(c, s, err, use) }
			})
		}
		s, err := resolve(c, ref)
		return useUnless(c, s, err, use)
	}
}

func useUnless(c *command.Call, s source, err error, use sourceHandler) (*view.Reply, error) {
	if err != nil {
		return nil, explain(c.Scene.Formatter, err)
	}
	return use(c, s)
}

func referenceOf(c *command.Call) (ref reference, err error) {
	typed := c.Rest()
	if c.Slash != "" {
		typed = command.Arg[string](c, "game")
	}
	picked := gameNumber.FindStringSubmatch(typed)
	switch {
	case len(c.Files) > 0 && typed != "" && picked == nil:
		return ref, text.Refuse("study.two_sources", "Word", text.Quote(typed))
	case len(c.Files) > 0:
		ref.file = c.Files[max(slices.IndexFunc(c.Files, mayBePGN), 0)]
	case typed != "" && picked == nil:
		return readTyped(typed)
	default:
		if ref, err = readQuoted(c); ref == (reference{}) {
			return reference{text: typed}, err
		}
	}
	if ref.number = 1; picked != nil {
		ref.number, _ = strconv.Atoi(picked[1]) // Six digits always fit.
	}
	return ref, nil
}

func mayBePGN(file command.Attachment) bool {
	return slices.Contains([]string{".pgn", ".txt", ""}, strings.ToLower(path.Ext(file.Name)))
}

func readTyped(typed string) (reference, error) {
	if word := strings.Fields(typed)[0]; phrase.IsLink(word) && phrase.FEN(word) == "" {
		return readLink(word)
	}
	return reference{text: typed, number: 1}, nil
}

// readQuoted returns the zero reference for a message that holds no game.
func readQuoted(c *command.Call) (ref reference, err error) {
	q, content := c.RepliesTo, command.Normalise(c.RepliesTo.Content)
	if at := slices.IndexFunc(q.Buttons, func(id view.ButtonID) bool { return id.Subject == flipButton }); at >= 0 {
		return reference{viewer: viewerID(q.Buttons[at].Game)}, nil
	}
	if at := slices.IndexFunc(q.Files, mayBePGN); at >= 0 {
		return reference{file: q.Files[at]}, nil
	}
	if looksLikeAGame(content) || gameID.MatchString(content) && content[0] == '#' {
		return reference{text: content}, nil
	}
	for word := range strings.FieldsSeq(content) {
		if ref, err := readLink(word); err == nil || errors.Is(err, errChessCom) {
			return ref, err
		}
	}
	switch {
	case q.ID != 0 && c.Slash != "":
		return ref, text.Refuse("study.no_game_there")
	case q.ID != 0 && c.Access.Address != "" && content == "" && len(q.Files) == 0:
		return ref, text.Refuse("study.unreadable_message")
	}
	return ref, nil
}

// resolve finds a source that needs no download.
func resolve(c *command.Call, ref reference) (source, error) {
	id := gameID.FindStringSubmatch(ref.text)
	switch {
	case ref.viewer != 0:
		open, err := loadViewer(c.Tx, ref.viewer)
		return open.source, err
	case id != nil:
		number, _ := strconv.ParseUint(id[1], 10, 64) // Eighteen digits always fit.
		m, err := c.ReadableGame(storage.GameID(number))
		if err != nil {
			return source{}, err
		}
		return ownSource(m), nil
	case ref.text != "":
		s, err := readPasted(ref.text, ref.number)
		if bad, ok := errors.AsType[*pgn.BadMove](err); ok && bad.Text == ref.text {
			return s, text.Refuse("study.no_source", "Word", text.Quote(ref.text))
		}
		return s, err
	}
	m, err := c.Tx.Current()
	switch {
	case err == nil:
		return ownSource(m), nil
	case c.Spec.Name == "study":
		return source{Game: pgn.New(chess.Standard.Start(chess.UsualStart)), number: 1}, nil
	}
	return source{}, err
}

// checkVisible refuses to draw a blindfold game that is being played: by its id, or from a copy of its moves in its channel.
func checkVisible(c *command.Call, s source) error {
	if s.isOwn() {
		return s.own.CheckVisible()
	}
	m, err := c.Tx.Running()
	if err == nil && m.Play.Plies() > 0 && slices.ContainsFunc(s.Nodes, func(n pgn.Node) bool { return n.Position == m.Play.Position() }) {
		return m.CheckVisible()
	}
	return nil
}
