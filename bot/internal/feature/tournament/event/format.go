package event

import (
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/pairing"
	"chessbot/storage"
)

// A Format is how an event is played. It is stored.
type Format string

// systems holds the rules of each format, which a file of its own states.
var systems = map[Format]system{
	Swiss: swiss{}, RoundRobin: roundRobin{}, League: league{}, Arena: arena{}, Knockout: knockout{}, TeamMatch: teamMatch{},
}

// A system is the rules of one format.
type system interface {
	traits() Traits
	// read reads what follows the format's word, and returns the words that are left.
	read(t *Terms, words []string) (rest []string, err error)
	// begin prepares an event whose sign-up has closed with two entrants or more.
	begin(e *Event, dice *rand.Rand) error
	// takesLateEntries reports whether somebody new may join an event that has started.
	takesLateEntries(e *Event) bool
	// advance takes the step that is due in an event that is being played.
	advance(s *State, p *Plan, now storage.Uptime, dice *rand.Rand)
	standings(s *State) []pairing.Standing
	// cells returns each entrant's row of the cross table.
	cells(s *State, standings []pairing.Standing) [][]Cell
}

// Traits are what code outside this package needs to know of a format.
type Traits struct {
	// Words are those by which an organiser asks for it.
	Words    []string
	Capacity int
	// TieBreak heads the first tie-break in the standings, if there is one, and Columns name all of them in a CSV file.
	TieBreak string
	Columns  []string
	// InRounds is set if a round's games are played together, and the next waits for them.
	InRounds bool
	// Timed is set if the event lasts for a length of time, and so needs a clock of minutes or seconds.
	Timed bool
	// Slow is set if games take days. Missing one then takes nobody out of the event.
	Slow bool
	// WhenFast and WhenSlow, if set, are the formats that it becomes under such a clock.
	WhenFast, WhenSlow Format
	// MayDouble is set if everybody can meet twice.
	MayDouble bool
	// HasByes is set if one who has no opponent scores, and does not just rest. An entrant may then ask for a bye.
	HasByes bool
	// HasTRF is set if FIDE's report file can hold it.
	HasTRF bool
	// HasBracket is set if a loser goes out. The last rounds then have names, and the table is a bracket.
	HasBracket bool
	// HasTeams is set if the entrants play for two sides, and not for places of their own.
	HasTeams bool
}

// Traits returns the format's.
func (f Format) Traits() Traits { return systems[f].traits() }

// ReadFormat reads a format, with what belongs to it, from the first of an organiser's words.
func ReadFormat(t *Terms, words []string) (rest []string, err error) {
	if len(words) == 0 {
		return nil, text.Refuse("event.no_format")
	}
	for format, system := range systems {
		if slices.Contains(format.Traits().Words, strings.ToLower(words[0])) {
			t.Format = format
			return system.read(t, words[1:])
		}
	}
	return nil, text.Refuse("event.bad_format", "Word", text.Quote(strings.ToLower(words[0])))
}

// ReadSpan reads the duration that follows an option's word, and returns the words that are left.
func ReadSpan(option string, words []string, shortest, longest time.Duration, example string) (time.Duration, []string, error) {
	length, used := phrase.Duration(words)
	if used == 0 || length < shortest || length > longest {
		typed := strings.Join(words[:min(max(used, 1), len(words))], " ")
		return 0, nil, text.Refuse("event.bad_span", "Word", text.Quote(option+" "+typed),
			"Shortest", text.Exact(shortest), "Longest", text.Exact(longest), "Example", option+" "+example)
	}
	return length, words[used:], nil
}
