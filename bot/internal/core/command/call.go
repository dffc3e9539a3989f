package command

import (
	"errors"
	"strings"
	"unicode"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
)

// A Call is one run of a handler, inside a transaction. Handlers must do nothing
// slow: drawing belongs in a Reply, and searching in a task.
type Call struct {
	Request
	Service *Service
	Tx      *club.Tx
	Scene   view.Scene
	reading
	// private is set once the reply holds something that its asker may see, and the channel's readers may not.
	private bool
	later   SlowWork
}

// ErrIgnored leaves a command unanswered, since it was probably meant for another bot.
var ErrIgnored = errors.New("ignored")

func (s *Service) newCall(tx *club.Tx, req Request, r reading) *Call {
	c := &Call{Request: req, Service: s, Tx: tx, Scene: s.Defaults.Scene(tx, req.Access), reading: r}
	tx.Origin, c.Scene.Asker = req.Origin(), req.Member.ID
	if !req.pressed { // A menu's moves are in English.
		c.Member.Letters = tx.LettersOf(req.Member.ID)
	}
	return c
}

// run takes the handler's writes back if it fails.
func (c *Call) run() (reply *view.Reply, err error) {
	err = c.Tx.Try(func() error {
		reply, err = c.dispatch()
		// Only this one answer could be shown, and no later board.
		if err == nil && c.Access.CannotSend && c.Via == Interaction && c.Tx.ChangedAGame() {
			return c.Scene.CannotPost()
		}
		return err
	})
	if reply != nil && c.private {
		reply.MakePrivate()
	}
	return reply, err
}

func (c *Call) dispatch() (*view.Reply, error) {
	if c.Via == Prefix && c.when != nil && !c.when(c) {
		return nil, ErrIgnored
	}
	if c.Slash == "" && !c.Spec.OwnWords {
		var leftOver []string
		c.Args, leftOver = bind(c.Spec.Params, c.Words)
		if len(leftOver) > 0 {
			if err := c.checkPlace(); err != nil {
				return nil, err
			}
			return nil, c.Spec.UnknownArgument(leftOver[0])
		}
	}
	for _, intercept := range c.Table().intercepts[Name(c.Spec.metricName())] {
		if reply, err := intercept(c); !errors.Is(err, ErrNotIntercepted) {
			return reply, err
		}
	}
	if err := c.checkPlace(); err != nil {
		return nil, err
	}
	return c.Spec.Run(c)
}

// Table returns the commands of all features.
func (c *Call) Table() *Table { return &c.Service.Table }

// checkPlace keeps out a command that is meant for a thread, or for another bot.
func (c *Call) checkPlace() error {
	if _, running := c.Service.Club.Index.At(c.Place); running || !c.Spec.FollowsThread {
		return nil
	}
	if threads := c.Tx.ThreadsOf(c.Member.ID); len(threads) > 0 {
		return view.InThreads(threads)
	}
	if c.Spec.NeedsGame && c.Via == Prefix {
		return ErrIgnored
	}
	return nil
}

// PlaysHere reports whether the author has a seat in this channel's game.
func PlaysHere(c *Call) bool {
	m, err := c.Tx.Running()
	return err == nil && m.Plays(c.Member.ID)
}

// Rest returns what was typed after the command's name, with its line breaks.
func (c *Call) Rest() string {
	rest := c.Text
	for range len(strings.Fields(MentionPattern.ReplaceAllString(rest, " $0 "))) - len(c.Words) {
		rest = strings.TrimLeftFunc(strings.TrimSpace(rest), func(r rune) bool { return !unicode.IsSpace(r) })
	}
	return strings.TrimSpace(rest)
}
