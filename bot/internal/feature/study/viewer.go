package study

import (
	"cmp"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/chess/pgn"
	"chessbot/storage"
)

// These are the subjects of a viewer's buttons and menus, whose ids hold the viewer's in place of a game's.
const (
	firstButton    view.Subject = "view-first"
	backButton     view.Subject = "view-back"
	nextButton     view.Subject = "view-next"
	lastButton     view.Subject = "view-last"
	flipButton     view.Subject = "view-flip"
	mainLineButton view.Subject = "view-main"
	nextGameButton view.Subject = "view-game"
	bestButton     view.Subject = "view-best"
	moveMenu       view.Subject = "view-move"
	reviewButton   view.Subject = "view-review"
	playButton     view.Subject = "view-play"
	reopenButton   view.Subject = "view-open"
)

// A step changes what a viewer shows. It may return lines to show with that.
type step func(*command.Call, *openedViewer) ([]text.Message, error)

var steps = map[view.Subject]step{
	firstButton: goingTo(func(*pgn.Game, pgn.NodeID) pgn.NodeID { return pgn.Root }),
	backButton:  goingTo(func(g *pgn.Game, at pgn.NodeID) pgn.NodeID { return g.Nodes[at].Parent }),
	nextButton:  goingTo(func(g *pgn.Game, at pgn.NodeID) pgn.NodeID { return ahead(g, at, 1) }),
	lastButton:  goingTo(func(g *pgn.Game, at pgn.NodeID) pgn.NodeID { return ahead(g, at, pgn.MaxLinePlies) }),
	mainLineButton: goingTo(func(g *pgn.Game, at pgn.NodeID) pgn.NodeID {
		for !g.Nodes[at].OnMainLine {
			at = g.Nodes[at].Parent
		}
		return at
	}),
	flipButton: func(_ *command.Call, v *openedViewer) ([]text.Message, error) {
		v.Flipped = !v.Flipped
		return nil, nil
	},
	moveMenu: func(c *command.Call, v *openedViewer) ([]text.Message, error) {
		return nil, v.play(c.Member.Letters, command.Arg[string](c, "move"))
	},
	nextGameButton: nextGame,
	bestButton:     askForBestMove,
}

func goingTo(target func(*pgn.Game, pgn.NodeID) pgn.NodeID) step {
	return func(_ *command.Call, v *openedViewer) ([]text.Message, error) {
		v.goTo(target(v.source.Game, v.At))
		return nil, nil
	}
}

// ahead returns the node so many plies along a line, or the line's last.
func ahead(g *pgn.Game, at pgn.NodeID, plies int) pgn.NodeID {
	for next := range g.Line(at) {
		if plies--; plies < 0 {
			break
		}
		at = next
	}
	return at
}

func (v *openedViewer) goTo(at pgn.NodeID) { v.At, v.Shapes = at, nil }

func (v *openedViewer) position() chess.Position { return v.source.Nodes[v.At].Position }

// play follows a typed move where the game has it, and else adds it as a variation.
func (v *openedViewer) play(letters phrase.Letters, typed string) error {
	m, err := letters.MoveIn(chess.NewGame(v.position()), typed)
	if err != nil {
		return view.OutsideAGame(err)
	}
	g := v.source.Clone() // The tree may be the cache's.
	to, added := g.Follow(v.At, m)
	if added && (len(v.Added) == mostAddedMoves || g.Nodes[to].Ply > pgn.MaxLinePlies) {
		return text.Refuse("study.viewer_full")
	}
	if added {
		v.Added, v.source.Game = append(v.Added, addedMove{v.At, m}), g
	}
	v.goTo(to)
	return nil
}

// nextGame passes over a few games that cannot be read, and goes from the file's last to its first.
func nextGame(c *command.Call, v *openedViewer) (skipped []text.Message, err error) {
	const mostSkipped = 10
	for range mostSkipped {
		v.Number = v.Number%v.Count + 1
		if v.source.Game, err = club.Memory[gameCache](c.Tx.Club()).get(c.Tx, v.File, v.Number); err == nil {
			v.Added = nil
			v.goTo(pgn.Root)
			return skipped, nil
		}
		skipped = append(skipped, text.M("study.skipped", "Number", v.Number))
	}
	return nil, explain(c.Scene.Formatter, err)
}

// openViewer answers with a new viewer, which is the author's.
func openViewer(c *command.Call, s source) (*view.Reply, error) {
	if err := checkVisible(c, s); err != nil {
		return nil, err
	}
	v := newViewer(c.Tx, s)
	addViewer(c.Tx, &v.viewer, c.Member.ID)
	v, err := loadViewer(c.Tx, v.ID) // Its nodes are numbered as its stored text has them.
	if err != nil {
		return nil, err
	}
	v.At = ahead(v.source.Game, pgn.Root, s.ply)
	saveViewer(c.Tx, &v.viewer)
	return viewerReply(c.Scene, v), nil
}

// reopen answers with a new viewer of the game that another one has.
func reopen(c *command.Call) (*view.Reply, error) {
	v, err := loadViewer(c.Tx, viewerID(c.Button.Game))
	if err != nil {
		return nil, err
	}
	v.goTo(pgn.Root)
	v.Private = false
	addViewer(c.Tx, &v.viewer, c.Member.ID)
	return viewerReply(c.Scene, v), nil
}

// pressStep takes a step in the presser's own viewer. Anybody else gets a private one, with the step taken.
func pressStep(take step) command.Handler {
	return func(c *command.Call) (*view.Reply, error) {
		v, err := loadViewer(c.Tx, viewerID(c.Button.Game))
		if err != nil {
			return nil, err
		}
		isOwner := v.Owner == c.Member.ID
		if !isOwner {
			v.Private = true
			addViewer(c.Tx, &v.viewer, c.Member.ID)
		}
		lines, err := take(c, &v)
		if err != nil {
			return nil, err
		}
		saveViewer(c.Tx, &v.viewer)
		reply := viewerReply(c.Scene, v, lines...)
		if isOwner {
			reply.Replace(view.Edit{Series: uint64(v.ID)})
		}
		return reply, nil
	}
}

func reviewMainLine(c *command.Call) (*view.Reply, error) {
	v, err := loadViewer(c.Tx, viewerID(c.Button.Game))
	if err != nil {
		return nil, err
	}
	return orderReview(c, v.source)
}

// playFromHere starts the viewer's position against the computer, in a thread if the channel has a game.
func playFromHere(c *command.Call) (*view.Reply, error) {
	v, err := loadViewer(c.Tx, viewerID(c.Button.Game))
	if err != nil {
		return nil, err
	}
	p := v.position()
	if err := cmp.Or(v.source.checkOver(), c.Tx.CheckEngineHelp(c.Member.ID, p)); err != nil {
		return nil, err
	}
	terms := club.Terms{
		Starter: c.Member.Player, Opponent: storage.Seat{State: storage.Computer, Level: int(level.Default)},
		Colour: p.Turn(), Rules: p.Rules(), FEN: p.FEN(), Parent: c.Access.Parent, PrivateThread: c.Access.PrivateThread,
	}
	if c.Tx.Game(c.Place) != nil && c.Access.CanThread {
		return nil, c.Tx.PlanThread(terms)
	}
	_, err = c.Tx.Start(terms)
	return nil, err
}
