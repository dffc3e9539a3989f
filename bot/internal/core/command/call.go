package command

import (
	"errors"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
)

// A call is one run of a handler, inside a transaction. Handlers must do nothing
// slow: drawing belongs in a Reply, and searching in a task.
type call struct {
	Request
	service *Service
	tx      *club.Tx
	scene   view.Scene
	reading
	args Args
	// private is set once the reply holds something that its asker may see, and the channel's readers may not.
	private bool
}

// errIgnored leaves a command unanswered, since it was probably meant for another bot.
var errIgnored = errors.New("ignored")

func (s *Service) newCall(tx *club.Tx, req Request, r reading) *call {
	c := &call{Request: req, service: s, tx: tx, scene: s.Defaults.Scene(tx, req.Access), reading: r, args: req.Args}
	tx.Origin = req.Origin()
	return c
}

// run takes the handler's writes back if it fails.
func (c *call) run() (reply *view.Reply, err error) {
	err = c.tx.Try(func() error {
		reply, err = c.dispatch()
		// Only this one answer could be shown, and no later board.
		if err == nil && c.Access.CannotSend && c.Via == Interaction && c.tx.ChangedAGame() {
			return c.scene.CannotPost()
		}
		return err
	})
	if reply != nil && c.private {
		reply.Private = true
	}
	return reply, err
}

func (c *call) dispatch() (*view.Reply, error) {
	if err := c.checkPlace(); err != nil {
		return nil, err
	}
	if c.Slash == "" && !c.cmd.ownWords {
		var leftOver []string
		c.args, leftOver = bind(c.cmd.params, c.words)
		if len(leftOver) > 0 {
			return nil, c.cmd.unknownArgument(leftOver[0])
		}
	}
	return c.cmd.run(c)
}

// checkPlace keeps out a command that is meant for a thread, or for another bot.
func (c *call) checkPlace() error {
	if c.Via == Prefix && !c.when.holdsIn(c) {
		return errIgnored
	}
	if _, running := c.service.Club.Index.At(c.Place); running || !c.cmd.followsThread {
		return nil
	}
	if _, running := eventAtHome(c); running && c.cmd.name == "status" {
		return nil
	}
	if threads := c.tx.ThreadsOf(c.Member.ID); len(threads) > 0 {
		return view.InThreads(threads)
	}
	if c.cmd.needsGame && c.Via == Prefix {
		return errIgnored
	}
	return nil
}

// playsHere reports whether the author has a seat in this channel's game.
func playsHere(c *call) bool {
	m, err := c.tx.Running()
	return err == nil && m.Plays(c.Member.ID)
}
