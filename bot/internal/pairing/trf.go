package pairing

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"chessbot/chess"
)

// The columns of a player's line, counted in characters from zero.
const (
	numberAt, nameAt, ratingAt, pointsAt, cellsAt = 4, 14, 48, 80, 91
	nameWidth, cellWidth                          = 33, 10
)

// The limits of a file.
const (
	mostPlayers = 1000
	mostRounds  = 999
	longestLine = 64 << 10
	largestFile = 16 << 20
)

// A trfReader knows opponents by their numbers until all players are read.
type trfReader struct {
	Tournament
	colourGiven bool
	lines       map[int]int     // It holds each player's line, by their number.
	stated      map[int]float64 // It holds the points column, by a player's number, where that is filled in.
	// Records that name players are applied once all players are read.
	deferred []deferredRecord
}

// ReadTRF reads FIDE's tournament report file. It obeys each record that bears on the pairing or the
// points, or else refuses it. An error names the line and the cause.
func ReadTRF(in io.Reader) (Tournament, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), largestFile+1))
	if err == nil && len(text) > largestFile {
		err = errors.New("it is over 16 MB, too large for a tournament")
	}
	if err != nil {
		return Tournament{}, err
	}
	r := trfReader{lines: map[int]int{}, stated: map[int]float64{}}
	at := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))) {
		at++
		if err := r.readLine(at, strings.TrimRight(line, " \t\n")); err != nil {
			return Tournament{}, fmt.Errorf("line %d: %w", at, err)
		}
	}
	return r.Tournament, r.finish()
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
	p.Rating, _ = readNumber(columns(ratingAt, 4), "") // An unrated player has none.
	p.Number, err = readNumber(columns(numberAt, 4), "the pairing number")
	switch {
	case err != nil:
		return err
	case p.Number == 0 || r.lines[p.Number] != 0:
		return fmt.Errorf("the pairing number %d is zero, or used twice", p.Number)
	case len(r.Players) == mostPlayers || len(line) > cellsAt+mostRounds*cellWidth:
		return fmt.Errorf("a tournament has at most %d players and %d rounds", mostPlayers, mostRounds)
	}
	if stated := strings.TrimSpace(columns(pointsAt, 4)); stated != "" {
		if r.stated[p.Number], err = strconv.ParseFloat(strings.Replace(stated, ",", ".", 1), 64); err != nil {
			return fmt.Errorf("the points are %q, which is no number", stated)
		}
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

// synonyms are the outcomes of unrated games, and older ways to write a bye.
var (
	gameSynonyms = strings.NewReplacer("W", "1", "D", "=", "L", "0")
	byeSynonyms  = strings.NewReplacer("+", "F", "=", "H", "0", "Z", "-", "Z", " ", "Z")
)

func readCell(text string) (c Cell, ok bool) {
	text = strings.ToUpper(fmt.Sprintf("%-8s", text))
	if parts := byePattern.FindStringSubmatch(text); parts != nil {
		return Without(Outcome(byeSynonyms.Replace(parts[1])[0])), true
	}
	parts := gamePattern.FindStringSubmatch(text)
	if parts == nil {
		return c, false
	}
	colour, given := map[string]chess.Color{"W": chess.White, "B": chess.Black}[parts[2]+parts[4]]
	if !given {
		colour = noColour
	}
	opponent, err := readNumber(parts[1], "")
	return Cell{opponent, colour, Outcome(gameSynonyms.Replace(parts[3] + parts[5])[0])}, err == nil
}

func (r *trfReader) indexOf(number int) (index int, found bool) {
	return slices.BinarySearchFunc(r.Players, number, func(p Player, number int) int { return cmp.Compare(p.Number, number) })
}

var answers = map[Outcome][]Outcome{Won: {Lost}, Drawn: {Drawn}, Lost: {Won, Lost}, ForfeitWon: {ForfeitLost},
	ForfeitLost: {ForfeitWon, ForfeitLost}}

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
				return fmt.Errorf("line %d: the opponent in round %d is number %d, whom the file does not have", r.lines[p.Number],
					round+1, c.Opponent)
			}
			theirs := r.Players[j].history(round + 1)[round]
			if theirs.Opponent != p.Number || theirs.Colour == c.Colour && c.Colour != noColour ||
				!slices.Contains(answers[c.Outcome], theirs.Outcome) {
				return fmt.Errorf("line %d: round %d does not agree with the opponent's, on line %d", r.lines[p.Number], round+1,
					r.lines[c.Opponent])
			}
			linked[i][round].Opponent = j
		}
	}
	for i := range r.Players {
		r.Players[i].Cells = linked[i]
	}
	return nil
}

func (r *trfReader) inferFirstColour() {
	for _, p := range r.Players {
		if first := p.history(1)[0]; first.Opponent != Nobody && first.Colour != noColour {
			r.FirstColour = first.Colour
			return
		}
	}
}

type deferredRecord struct {
	line  int
	apply func() error
}

// finish checks the players against each other, and applies the records that name them.
func (r *trfReader) finish() error {
	if len(r.Players) == 0 {
		return errors.New("it has no players: in TRF their lines begin with 001")
	}
	slices.SortFunc(r.Players, func(a, b Player) int { return cmp.Compare(a.Number, b.Number) })
	if err := r.link(); err != nil {
		return err
	}
	r.markEarlyByes()
	for _, record := range r.deferred {
		if err := record.apply(); err != nil {
			return fmt.Errorf("line %d: %w", record.line, err)
		}
	}
	if !r.colourGiven {
		r.inferFirstColour()
	}
	return r.checkPoints()
}

var (
	byePattern  = regexp.MustCompile(`^[ 0]{4} [- ] ([UFHZ+=0 -]) *$`)
	gamePattern = regexp.MustCompile(`^([ \d]{3}\d) (?:([WB]) ([10=WDL])|([WB -]) ([+-])) *$`) // A forfeit needs no colour.
)

// noColour is that of a forfeit for which the file gives none. An unplayed game's colour never counts.
const noColour chess.Color = 2

// markEarlyByes takes a bye in a round that has no game yet for one that was given beforehand.
func (r *trfReader) markEarlyByes() {
	played := 0
	for _, p := range r.Players {
		for round, c := range p.Cells {
			if c.Opponent != Nobody {
				played = max(played, round+1)
			}
		}
	}
	for _, p := range r.Players {
		for round, c := range p.Cells {
			if round >= played && c.Outcome == Bye {
				p.Cells[round].Outcome = FullBye
			}
		}
	}
}

// checkPoints compares the points column with the cells. It may count what was given beforehand, or not.
func (r *trfReader) checkPoints() error {
	rounds := r.rounds()
	for _, p := range r.Players {
		stated, given := r.stated[p.Number]
		earned := points(p.history(rounds))
		if given && stated != earned && stated != points(p.history(rounds+1)) && stated != points(p.Cells) {
			return fmt.Errorf("line %d: the points column says %v, but the rounds give %v", r.lines[p.Number], stated, earned)
		}
	}
	return nil
}
