package study

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/web"
	"chessbot/chess"
	"chessbot/chess/pgn"
)

var (
	// A link may have a player's four extra characters, a colour, and a ply.
	lichessLink = regexp.MustCompile(`^(?i:(?:https?://)?(?:www\.)?lichess\.org)/` +
		`(\w{8})(?:\w{4})?(?:/white|/black)?/?(?:\?[^#]*)?(?:#(\d{0,4})\w*)?$`)
	codeBlock   = regexp.MustCompile("(?s)```(?:[a-z]{3,9}\n)?(.*?)```")
	errChessCom = text.Refuse("study.chess_com")
)

// lichessPages have a name of a game's length, and are none.
var lichessPages = []string{"analysis", "training", "practice", "streamer"}

func readLink(word string) (reference, error) {
	word = strings.Trim(word, "<>|().,!")
	parts := lichessLink.FindStringSubmatch(word)
	switch {
	case parts != nil && !slices.Contains(lichessPages, parts[1]):
		ply, _ := strconv.Atoi(parts[2]) // Without one it is zero.
		return reference{lichessID: parts[1], number: 1, ply: ply}, nil
	case strings.Contains(strings.ToLower(word), "chess.com/"):
		return reference{}, errChessCom
	}
	return reference{}, text.Refuse("study.bad_link", "Word", text.Quote(word))
}

// unwrap takes a game out of the code block, the quotes or the spoiler that it was pasted in.
func unwrap(pasted string) string {
	if block := codeBlock.FindStringSubmatch(pasted); block != nil {
		return strings.TrimSpace(block[1])
	}
	if strings.HasPrefix(pasted, "[") || strings.HasPrefix(pasted, "(") { // These brackets are PGN's own.
		return pasted
	}
	return phrase.Unwrap(pasted)
}

// readPasted reads PGN, bare moves or a position.
func readPasted(pasted string, number int) (source, error) {
	pasted = unwrap(pasted)
	hasMoreThanATag := strings.HasPrefix(pasted, "[") && strings.Index(pasted, "]") < len(pasted)-1
	if !hasMoreThanATag && (phrase.BeginsPosition(pasted) || phrase.IsLink(strings.Fields(pasted + " .")[0])) {
		p, err := chess.ParseFEN(chess.Standard, phrase.FEN(pasted))
		return source{Game: pgn.New(p), number: 1}, err
	}
	return readFile([]byte(pasted), number)
}

// looksLikeAGame tells a message that holds one, perhaps with a bad move, from chat that begins like one.
func looksLikeAGame(content string) bool {
	const enoughMoves = 3
	_, err := readPasted(content, 1)
	if bad, ok := errors.AsType[*pgn.BadMove](err); ok {
		return bad.Read >= enoughMoves || strings.Contains(content, "[Event ") || bad.Read > 0 && strings.HasPrefix(unwrap(content), "1.")
	}
	_, otherRules := errors.AsType[pgn.UnknownRules](err)
	return otherRules || err == nil && strings.ContainsAny(content, "abcdefgh") && strings.ContainsAny(content, "12345678")
}

// A badGame is one of a file that cannot be read.
type badGame struct {
	number int
	error
}

func (e badGame) Unwrap() error { return e.error }

func readFile(file []byte, number int) (source, error) {
	games, err := pgn.Split(file)
	if err != nil {
		return source{}, err
	}
	if number < 1 || number > len(games) {
		return source{}, text.Refuse("study.no_such_game", "Number", number, "N", len(games))
	}
	g, err := pgn.Parse(games[number-1])
	if err != nil {
		return source{}, badGame{number, err}
	}
	return source{Game: g, file: games, number: number}, nil
}

func download(ctx context.Context, client *web.Client, ref reference) (source, error) {
	if ref.lichessID == "" {
		file, err := client.File(ctx, ref.file.URL)
		if err != nil {
			return source{}, text.Refuse("study.file_failed", "Why", whyNotFetched(err))
		}
		return readFile(file, ref.number)
	}
	file, err := client.LichessGame(ctx, ref.lichessID)
	if err != nil {
		return source{}, text.Refuse("study.lichess_failed", "Why", whyNotFetched(err))
	}
	s, err := readFile(file, 1)
	s.ply, s.atLichess = ref.ply, err == nil && s.Result == chess.NoResult
	return s, err
}
