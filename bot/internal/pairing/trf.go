package pairing

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chessbot/chess"
)

// The columns of a player's line, counted in characters from zero.
const (
	numberAt, nameAt, ratingAt, cellsAt = 4, 14, 48, 91
	nameWidth, cellWidth                = 33, 10
)

// The limits of a file.
const (
	mostPlayers = 1000
	mostRounds  = 999
)

// A trfReader knows opponents by their numbers until all players are read.
type trfReader struct {
	Tournament
	colourGiven bool
	lines       map[int]int // by a player's number
	absences    []absence
}

type absence struct {
	line, round, number int
	outcome             Outcome
}

// ReadTRF reads FIDE's tournament report file. An error names the line and the cause.
func ReadTRF(text string) (Tournament, error) {
	r := trfReader{lines: map[int]int{}}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for i, line := range strings.Split(text, "\n") {
		if err := r.readLine(i+1, strings.TrimRight(line, " \t")); err != nil {
			return Tournament{}, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if len(r.Players) == 0 {
		return Tournament{}, errors.New("it has no players: in TRF their lines begin with 001")
	}
	slices.SortFunc(r.Players, func(a, b Player) int { return cmp.Compare(a.Number, b.Number) })
	err := r.link()
	if err == nil {
		err = r.markAbsences()
	}
	if !r.colourGiven {
		r.inferFirstColour()
	}
	return r.Tournament, err
}

func (r *trfReader) readLine(at int, line string) (err error) {
	code, rest := line[:min(len(line), 3)], strings.TrimSpace(line[min(len(line), 3):])
	switch code {
	case "001":
		return r.readPlayer(at, []rune(line))
	case "012":
		r.Name = rest
	case "XXR", "142":
		r.Planned, err = readNumber(rest, "the number of rounds")
	case "XXC", "152":
		black := strings.Contains(rest, "black1") || rest == "B"
		r.FirstColour, r.colourGiven = chess.Color(count(black)), black || strings.Contains(rest, "white1") || rest == "W"
	case "240":
		return r.readAbsences(at, strings.Fields(rest))
	}
	return err
}

func readNumber(text, what string) (int, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 16)
	if err != nil {
		return 0, fmt.Errorf("%s is %.12q, which is no number", what, text)
	}
	return int(n), nil
}

func (r *trfReader) readPlayer(at int, line []rune) (err error) {
	columns := func(from, width int) string { return string(line[min(from, len(line)):min(from+width, len(line))]) }
	p := Player{Name: strings.TrimSpace(columns(nameAt, nameWidth))}
	p.Rating, _ = readNumber(columns(ratingAt, 4), "") // an unrated player has none
	p.Number, err = readNumber(columns(numberAt, 4), "the pairing number")
	switch {
	case err != nil:
		return err
	case p.Number == 0 || r.lines[p.Number] != 0:
		return fmt.Errorf("the pairing number %d is zero, or used twice", p.Number)
	case len(r.Players) == mostPlayers || len(line) > cellsAt+mostRounds*cellWidth:
		return fmt.Errorf("a tournament has at most %d players and %d rounds", mostPlayers, mostRounds)
	}
	for from := cellsAt; from < len(line); from += cellWidth {
		c, ok := readCell(columns(from, cellWidth))
		if !ok {
			return fmt.Errorf("round %d is %q, not like \"  12 w 1\" or \"0000 - Z\"", len(p.Cells)+1, columns(from, cellWidth))
		}
		p.Cells = append(p.Cells, c)
	}
	r.Players, r.lines[p.Number] = append(r.Players, p), at
	return nil
}

var cellPattern = regexp.MustCompile(`(?i)^(?:([ \d]{3}\d) ([wb]) ([10=+WDL-])|(?:[ 0]{4}) [- ] ([UFHZ+=0 -])) *$`)

// synonyms are the outcomes of unrated games, and older ways to write a bye.
var (
	gameSynonyms = strings.NewReplacer("W", "1", "D", "=", "L", "0")
	byeSynonyms  = strings.NewReplacer("+", "F", "=", "H", "0", "Z", "-", "Z", " ", "Z")
)

func readCell(text string) (c Cell, ok bool) {
	parts := cellPattern.FindStringSubmatch(strings.ToUpper(fmt.Sprintf("%-8s", text)))
	switch {
	case parts == nil:
		return c, false
	case parts[4] != "":
		return Without(Outcome(byeSynonyms.Replace(parts[4])[0])), true
	}
	opponent, err := readNumber(parts[1], "")
	return Cell{opponent, chess.Color(count(parts[2] == "B")), Outcome(gameSynonyms.Replace(parts[3])[0])}, err == nil
}

func (r *trfReader) readAbsences(at int, words []string) error {
	if len(words) < 2 || !slices.Contains([]string{"F", "H", "Z"}, words[0]) {
		return errors.New(`absences are written like "240 Z 003 0012 0017"`)
	}
	round, err := readNumber(words[1], "the round")
	for _, word := range words[2:] {
		number, failure := readNumber(word, "a player")
		r.absences, err = append(r.absences, absence{at, round, number, Outcome(words[0][0])}), cmp.Or(err, failure)
	}
	return err
}

func (r *trfReader) indexOf(number int) (index int, found bool) {
	return slices.BinarySearchFunc(r.Players, number, func(p Player, number int) int { return cmp.Compare(p.Number, number) })
}

var answers = map[Outcome][]Outcome{Won: {Lost}, Drawn: {Drawn}, Lost: {Won, Lost}, ForfeitWon: {ForfeitLost}, ForfeitLost: {ForfeitWon, ForfeitLost}}

// link checks that both cells of each game agree, and turns the opponents' numbers into indexes.
func (r *trfReader) link() error {
	linked := make([][]Cell, len(r.Players))
	for i, p := range r.Players {
		linked[i] = slices.Clone(p.Cells)
		for round, c := range p.Cells {
			if c.Opponent == Nobody {
				continue
			}
			j, exists := r.indexOf(c.Opponent)
			if !exists {
				return fmt.Errorf("line %d: the opponent in round %d is number %d, whom the file does not have", r.lines[p.Number], round+1, c.Opponent)
			}
			theirs := r.Players[j].history(round + 1)[round]
			if theirs.Opponent != p.Number || theirs.Colour == c.Colour || !slices.Contains(answers[c.Outcome], theirs.Outcome) {
				return fmt.Errorf("line %d: round %d does not agree with the opponent's, on line %d", r.lines[p.Number], round+1, r.lines[c.Opponent])
			}
			linked[i][round].Opponent = j
		}
	}
	for i := range r.Players {
		r.Players[i].Cells = linked[i]
	}
	return nil
}

// markAbsences applies those of the next round.
func (r *trfReader) markAbsences() error {
	rounds := r.rounds()
	for _, a := range r.absences {
		i, exists := r.indexOf(a.number)
		if !exists {
			return fmt.Errorf("line %d: the file has no player number %d", a.line, a.number)
		}
		if a.round == rounds+1 {
			r.Players[i].Cells = append(r.Players[i].history(rounds), Without(a.outcome))
		}
	}
	return nil
}

func (r *trfReader) inferFirstColour() {
	for _, p := range r.Players {
		if first := p.history(1)[0]; first.Opponent != Nobody {
			r.FirstColour = first.Colour
			return
		}
	}
}

// TRF writes the tournament. A game without a result is lost by both, by forfeit.
func (t Tournament) TRF(standings []Standing) string {
	var b strings.Builder
	fmt.Fprintf(&b, "012 %s\n062 %d\nXXR %d\nXXC %v1\n", oneLine(t.Name), len(t.Players), t.Planned, t.FirstColour)
	ranks := make([]int, len(t.Players))
	for _, s := range standings {
		ranks[s.Player] = s.Rank
	}
	for i, p := range t.Players {
		fmt.Fprintf(&b, "001 %4d      %-*.*s %4d%28s%4.1f %4d", p.Number, nameWidth, nameWidth, oneLine(p.Name), p.Rating, "", points(p.Cells), ranks[i])
		for _, c := range p.Cells {
			if c.Outcome == Pending {
				c.Outcome = ForfeitLost
			}
			if c.Opponent == Nobody {
				fmt.Fprintf(&b, "  0000 - %c", c.Outcome)
			} else {
				fmt.Fprintf(&b, "  %4d %c %c", t.Players[c.Opponent].Number, "wb"[c.Colour], c.Outcome)
			}
		}
		b.WriteString("\n")
	}
	return b.String()
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }
