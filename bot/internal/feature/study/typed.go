package study

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/chess/pgn"
)

var moveNumber = regexp.MustCompile(`^(\d{1,4}) ?(\.?|\.\.\.?)$`)

// replyToViewer takes the owner's moves, move numbers and arrows. All else is chat.
func replyToViewer(c *command.Call) (*view.Reply, error) {
	take := readStep(c.Member.Letters, c.Text)
	if take == nil {
		return nil, command.ErrIgnored
	}
	v, err := loadViewer(c.Tx, viewerID(c.Button.Game))
	if err == nil && v.Owner != c.Member.ID {
		return nil, command.ErrIgnored
	}
	if err == nil {
		err = take(&v)
	}
	if err != nil {
		return nil, err
	}
	saveViewer(c.Tx, &v.viewer)
	reply := viewerReply(c.Scene, v)
	reply.Replace(view.Edit{Message: c.RepliesTo.ID, Series: uint64(v.ID)})
	return reply, nil
}

// readStep returns what a reply asks for, or nil.
func readStep(letters phrase.Letters, typed string) func(*openedViewer) error {
	words, line := strings.Fields(typed), phrase.Line(typed)
	isChat := func(text string) bool {
		_, err := letters.ReadMove(text, phrase.Short)
		return phrase.Unreadable(err)
	}
	isLine := len(line) > 1 && !slices.ContainsFunc(line, isChat)
	switch number := moveNumber.FindStringSubmatch(typed); {
	case number != nil:
		n, _ := strconv.Atoi(number[1]) // Four digits always fit.
		return func(v *openedViewer) error { return v.goToMove(n, len(number[2]) > 1) }
	case len(words) > 0 && strings.TrimSuffix(strings.ToLower(words[0]), "s") == "arrow":
		return func(v *openedViewer) error { return v.draw(words[1:]) }
	case isLine:
		return func(v *openedViewer) error {
			if !isChat(typed) && v.play(letters, typed) == nil { // It was one move, as "e2 e4" is.
				return nil
			}
			return v.playLine(letters, line)
		}
	case !isChat(typed):
		return func(v *openedViewer) error { return v.play(letters, typed) }
	}
	return nil
}

func (v *openedViewer) playLine(letters phrase.Letters, line []string) error {
	for i, word := range line {
		if err := v.play(letters, word); err != nil {
			return match.BadLine{Word: word, Number: i + 1, Cause: err}
		}
	}
	return nil
}

// goToMove goes to the position after a move of the main line.
func (v *openedViewer) goToMove(number int, ofBlack bool) error {
	g := v.source.Game
	for id := range g.Line(pgn.Root) {
		if before := g.Nodes[g.Nodes[id].Parent].Position; before.MoveNumber() == number && (before.Turn() == chess.Black) == ofBlack {
			v.goTo(id)
			return nil
		}
	}
	return text.Refuse("study.no_such_move", "Number", number)
}

// draw replaces the arrows and rings that the owner has drawn on the position.
func (v *openedViewer) draw(words []string) error {
	const mostDrawn = 16
	v.Shapes = nil
	for _, word := range words[:min(len(words), mostDrawn)] {
		shape, ok := pgn.ParseShape(strings.NewReplacer("-", "", ",", "").Replace(word))
		if !ok {
			return text.Refuse("study.bad_arrow", "Word", text.Quote(word))
		}
		v.Shapes = append(v.Shapes, shape)
	}
	return nil
}
