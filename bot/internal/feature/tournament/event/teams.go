package event

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/pairing"
	"chessbot/chess"
	"chessbot/storage"
)

// TeamMatch has two teams play board against board.
const TeamMatch Format = "teams"

// A Team is one of a match's two sides, as an index of the Teams in its terms.
type Team int

// MostInATeam is how many may join one side.
const MostInATeam = 64

// These are the reasons for which a team match says no.
var (
	ErrTeamFull  = text.Refuse("event.team_full")
	ErrTeamEmpty = text.Refuse("event.team_empty")
)

type teamMatch struct{}

func (teamMatch) traits() Traits {
	return Traits{Words: []string{"teams", "team"}, Capacity: 2 * MostInATeam, InRounds: true, MayDouble: true, HasTeams: true}
}

// A team's name is one word, or is in quotes of any of the kinds that keyboards give.
const (
	doubleQuotes = `"“”„«»`
	singleQuotes = `'‘’`
	teamName     = `([` + doubleQuotes + `][^` + doubleQuotes + `]*[` + doubleQuotes + `]|[` + singleQuotes + `].*?[` + singleQuotes +
		`]|[^\s` + doubleQuotes + singleQuotes + `]\S*)`
)

var teamNames = regexp.MustCompile(`^` + teamName + ` (?i:vs?\.?|versus) ` + teamName + `(?: (.*))?$`)

func unquoted(name string) string {
	if runes := []rune(name); len(runes) >= 2 && strings.ContainsRune(doubleQuotes+singleQuotes, runes[0]) {
		return strings.TrimSpace(string(runes[1 : len(runes)-1]))
	}
	return name
}

func (teamMatch) read(t *Terms, words []string) ([]string, error) {
	const longestName = 20
	parts := teamNames.FindStringSubmatch(strings.Join(words, " "))
	if parts == nil {
		return nil, text.Refuse("event.no_teams")
	}
	t.Teams = [2]string{unquoted(parts[1]), unquoted(parts[2])}
	isBad := func(name string) bool { return name == "" || utf8.RuneCountInString(name) > longestName }
	if slices.ContainsFunc(t.Teams[:], isBad) || strings.EqualFold(t.Teams[0], t.Teams[1]) {
		return nil, text.Refuse("event.bad_team_name")
	}
	return strings.Fields(parts[3]), nil
}

// TeamNamed returns the side with a name, which may be typed in any letter case and in quotes.
func (t Terms) TeamNamed(typed string) (team Team, found bool) {
	at := slices.IndexFunc(t.Teams[:], func(name string) bool {
		return strings.EqualFold(name, typed) || strings.EqualFold(name, unquoted(typed))
	})
	return Team(at), at >= 0 && t.Format.Traits().HasTeams
}

// Members returns the indexes of a team's entrants, in their order of joining.
func (e *Event) Members(team Team) (entrants []int) {
	for i, entrant := range e.Entrants {
		if entrant.Team == team {
			entrants = append(entrants, i)
		}
	}
	return entrants
}

// TeamFor returns the side of a member who names none: the one that they are in, or else the smaller.
func (e *Event) TeamFor(member storage.UserID) Team {
	switch at := e.IndexOf(member); {
	case at >= 0:
		return e.Entrants[at].Team
	case e.Format.Traits().HasTeams && len(e.Members(1)) < len(e.Members(0)):
		return 1
	}
	return 0
}

// enterTeam makes one who changes sides the newest member of the other.
func (e *Event) enterTeam(entrant Entrant) error {
	if len(e.Members(entrant.Team)) == MostInATeam {
		return ErrTeamFull
	}
	e.Entrants = append(slices.DeleteFunc(e.Entrants, func(other Entrant) bool { return other.Member == entrant.Member }), entrant)
	return nil
}

// begin makes reserves of those who joined the larger team last.
func (teamMatch) begin(e *Event, _ *rand.Rand) error {
	boards := min(len(e.Members(0)), len(e.Members(1)))
	if boards == 0 {
		return ErrTeamEmpty
	}
	for _, i := range slices.Concat(e.Members(0)[boards:], e.Members(1)[boards:]) {
		e.Entrants[i].Reserve = true
	}
	if e.Rounds = 1; e.Double {
		e.Rounds = 2
	}
	return nil
}

func (teamMatch) takesLateEntries(*Event) bool { return false }

// Reserves returns the entrants who sit a match out.
func (e *Event) Reserves() []Entrant {
	return slices.DeleteFunc(slices.Clone(e.Entrants), func(entrant Entrant) bool { return !entrant.Reserve })
}

// LineUp returns the two entrants of each board, the first team's first.
func (e *Event) LineUp() (boards [][2]int) {
	var teams [2][]int
	for team := range Team(2) {
		teams[team] = slices.DeleteFunc(e.Members(team), func(i int) bool { return e.Entrants[i].Reserve })
		slices.SortStableFunc(teams[team], func(a, b int) int { return bySeed(e.Entrants[a], e.Entrants[b]) })
	}
	for board := range min(len(teams[0]), len(teams[1])) {
		boards = append(boards, [2]int{teams[0][board], teams[1][board]})
	}
	return boards
}

func (teamMatch) advance(s *State, p *Plan, now storage.Uptime, _ *rand.Rand) {
	if !s.roundIsDue(p, now) {
		return
	}
	if s.Round == 0 {
		p.post(ReservesPost, 0, len(s.Reserves()), PingsOnAPage)
	}
	var pairs []pairing.Pair
	for board, players := range s.LineUp() {
		white := (board + s.Round) % 2
		pairs = append(pairs, pairing.Pair{players[white], players[1-white]})
	}
	s.openRound(p, now, pairs)
}

// Points returns what each entrant has scored in games, a point for a win.
func (s *State) Points() []float64 {
	points := make([]float64, len(s.Entrants))
	for _, g := range s.Games {
		for side, i := range g.Players {
			points[i] += g.outcome(chess.Color(side)).Points()
		}
	}
	return points
}

// Score returns the two teams' points.
func (s *State) Score() (score [2]float64) {
	for i, points := range s.Points() {
		score[s.Entrants[i].Team] += points
	}
	return score
}

// winningTeam returns the entrants of the side that leads, or nobody.
func (s *State) winningTeam() []int {
	score := s.Score()
	if score[0] == score[1] {
		return nil
	}
	return s.Members(Team(slices.Index(score[:], max(score[0], score[1]))))
}

func (teamMatch) standings(s *State) (all []pairing.Standing) {
	for i, points := range s.Points() {
		all = append(all, pairing.Standing{Player: i, Points: points})
	}
	return pairing.Ranked(all)
}

func (teamMatch) cells(s *State, standings []pairing.Standing) [][]Cell {
	return s.cellsByRound(standings)
}
