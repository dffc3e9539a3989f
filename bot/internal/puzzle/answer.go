package puzzle

import (
	"slices"
	"strings"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/chess"
)

// A Verdict is what an answer comes to.
type Verdict int

// The verdicts.
const (
	// Correct is for a right move after which there is more.
	Correct Verdict = iota
	Solved
	Wrong
)

// A Progress is a puzzle as far as it has been solved.
type Progress struct {
	Puzzle
	// Plies counts those of the solution that are played.
	Plies int `json:"plies,omitzero"`
}

// SoFar returns the game up to the solver's next move, and the rest of the solution.
func (p Progress) SoFar() (g *chess.Game, rest []chess.Move) {
	g, solution, err := p.Replay()
	if err != nil {
		panic(err) // Only a puzzle that replays is ever handed out.
	}
	for _, m := range solution[:p.Plies] {
		_ = g.Play(m) // The puzzle replays, so its moves are legal.
	}
	return g, solution[p.Plies:]
}

// Answer judges one move or several, with or without the opponent's, and advances past the
// right ones. Text that is no legal move is an error, and changes nothing.
func (p *Progress) Answer(letters phrase.Letters, typed string) (Verdict, error) {
	verdict, err := p.follow(letters, []string{typed})
	if moves := phrase.Line(typed); err != nil && len(moves) > 1 {
		if verdict, failure := p.follow(letters, moves); failure == nil {
			return verdict, nil
		}
	}
	return verdict, err
}

func (p *Progress) follow(letters phrase.Letters, typed []string) (verdict Verdict, err error) {
	trial := *p
	for len(typed) > 0 && verdict == Correct {
		g, rest := trial.SoFar()
		m, err := letters.MoveIn(g, typed[0])
		if err != nil {
			return verdict, err
		}
		typed = typed[1:]
		switch position := g.Position(); {
		case eval.WinsAtOnce(position, m) || m == rest[0] && len(rest) == 1:
			verdict = Solved
		case trial.Plies == 0 && slices.Contains(strings.Fields(p.Also), position.UCI(m)):
			verdict = Solved
		case m != rest[0]:
			verdict = Wrong
		default:
			trial.Plies += 2
			_ = g.Play(m) // The solution's moves are legal.
			typed = pastTheAnswer(letters, g, rest[1], typed)
		}
	}
	*p = trial
	return verdict, nil
}

// pastTheAnswer skips the opponent's move if it comes next. If another of theirs does, the rest is beside the point.
func pastTheAnswer(letters phrase.Letters, g *chess.Game, answer chess.Move, typed []string) []string {
	if len(typed) == 0 {
		return nil
	}
	m, notTheirs := letters.MoveIn(g, typed[0])
	_ = g.Play(answer) // The solution's moves are legal.
	_, notOurs := letters.MoveIn(g, typed[0])
	switch {
	case notTheirs == nil && m == answer:
		return typed[1:]
	case notTheirs == nil && notOurs != nil:
		return nil
	}
	return typed
}

// Positions returns those that the solver has still to find a move in.
func (p Progress) Positions() (all []chess.Position) {
	g, rest := p.SoFar()
	position := g.Position()
	for ply, m := range rest {
		if ply%2 == 0 {
			all = append(all, position)
		}
		position = position.Play(m)
	}
	return all
}
