package command

import (
	"slices"
	"strings"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/chess"
)

// A Kind is the type of a slash command's option.
type Kind uint8

// The kinds of option.
const (
	Word Kind = iota
	Flag
	Number
	Person
)

// A Param is an option of a slash command. The catalogues describe it under "option".
type Param struct {
	Name      string
	Kind      Kind
	Choices   []string
	Max       int // of a Number, if it has one; the least is 1
	Required  bool
	Completes bool

	lead     string // the word that goes before its value in the text command
	opposite string // the word for a Flag that is off
}

// Description says what the option is for.
func (p Param) Description() text.Message { return text.M("option." + p.Name) }

// A Slash is a command as Discord is told of it.
type Slash struct {
	Name        string
	Description text.Message
	Params      []Param
}

// SlashCommands lists every command.
func SlashCommands() (all []Slash) {
	for _, cmd := range table {
		all = append(all, Slash{cmd.name, text.M("summary." + cmd.name), cmd.params})
	}
	return all
}

// SlashText writes a slash command as the text command that it equals. A Flag's
// value is "true" or "false", and a Person's is an id.
func SlashText(name string, values map[string]string) string {
	cmd, words := lookup(name), []string{name}
	if cmd == nil {
		return name
	}
	for _, p := range cmd.params {
		switch value, given := values[p.Name]; {
		case !given:
		case p.Kind == Flag && value == "true":
			words = append(words, p.Name)
		case p.Kind == Flag:
			words = append(words, p.opposite)
		case p.Kind == Person:
			words = append(words, "<@"+value+">")
		default:
			words = append(words, p.lead, value)
		}
	}
	return Normalise(strings.Join(words, " "))
}

// Suggest returns the member's legal moves that fit what they have typed so
// far, the best fit first. It reads a snapshot, and never waits for a write.
func (s *Service) Suggest(req Request, typed string) (moves []string) {
	g := s.snapshot(req.Place)
	if g == nil || (match.Match{Game: g}).CheckTurn(req.Member.ID) != nil {
		return nil
	}
	typed = Normalise(typed)
	var exact chess.Move
	if notation, err := chess.ParseMove(typed); err == nil {
		exact, _ = g.Play.Resolve(notation)
	}
	var first, beginning, containing []string
	p, wanted := g.Play.Position(), bareLetters(typed)
	for _, m := range p.AppendMoves(nil) {
		switch san := p.SAN(m); {
		case m == exact:
			first = append(first, san)
		case strings.HasPrefix(bareLetters(san), wanted):
			beginning = append(beginning, san)
		case strings.Contains(bareLetters(san), wanted) || strings.HasPrefix(p.UCI(m), wanted):
			containing = append(containing, san)
		}
	}
	slices.Sort(beginning)
	slices.Sort(containing)
	return slices.Concat(first, beginning, containing)
}

var moveMarks = strings.NewReplacer(" ", "", "-", "", "x", "", "=", "", "+", "", "#", "", ",", "", "0", "o")

func bareLetters(move string) string { return moveMarks.Replace(strings.ToLower(move)) }
