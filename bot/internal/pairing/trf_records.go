package pairing

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chessbot/chess"
)

// refusedRecords would change the pairing or the points in a way that is not built.
var refusedRecords = map[string]string{
	"XXA": "accelerated rounds", "250": "accelerated rounds", "299": "points for unusual results",
	"013": "teams", "300": "teams", "310": "teams", "320": "teams", "330": "teams",
	"352": "teams", "362": "teams", "801": "teams", "802": "teams",
}

// usualPoints are those of the only scale that is built, by the names that the records 162, XXS and BB? give to results.
var usualPoints = map[string]float64{
	"W": 1, "WW": 1, "BW": 1, "F": 1, "FW": 1, "P": 1, "PAB": 1, "FPB": 1, "U": 1,
	"D": 0.5, "WD": 0.5, "BD": 0.5, "H": 0.5, "HPB": 0.5, "X": 0.5,
	"L": 0, "WL": 0, "BL": 0, "A": 0, "FL": 0, "Z": 0, "ZPB": 0,
}

func (r *trfReader) readLine(at int, line string) error {
	if len(line) > longestLine {
		return errors.New("it is over 64 KB long")
	}
	code, rest := line[:min(len(line), 3)], strings.TrimSpace(line[min(len(line), 3):])
	if code != "001" {
		if err := r.readRecord(at, code, rest); err != nil {
			return fmt.Errorf("record %s: %w", code, err)
		}
		return nil
	}
	err := r.readPlayer(at, []rune(line))
	if err != nil && ASCII(line) != line {
		return fmt.Errorf("%w; if the encoding has shifted the columns, save the file as UTF-8, "+
			"with names padded by characters and not by bytes", err)
	}
	return err
}

func (r *trfReader) readRecord(at int, code, text string) (err error) {
	words := strings.Fields(strings.ToUpper(text))
	later := func(apply func() error) { r.deferred = append(r.deferred, deferredRecord{at, apply}) }
	switch code {
	case "012":
		r.Name = text
	case "XXR", "142":
		r.Planned, err = readNumber(text, "the number of rounds")
	case "XXC", "152":
		return r.readFirstColour(words)
	case "192":
		if !slices.Contains([]string{"", "FIDE_DUTCH", "FIDE_DUTCH_2025", "FIDE_DUTCH_2026"}, strings.Join(words, " ")) {
			return fmt.Errorf("%.30q is not built, only FIDE_DUTCH without acceleration", text)
		}
	case "162", "XXS":
		return checkUsualPoints(strings.Fields(strings.ReplaceAll(strings.ToUpper(text), "=", " ")))
	case "BBW", "BBD", "BBL", "BBZ", "BBU":
		return checkUsualPoints([]string{code[2:], text})
	case "BBF":
		return checkUsualPoints([]string{"FL", text})
	case "XXZ":
		later(func() error { return r.markAbsent(Absent, r.rounds()+1, words) })
	case "240":
		later(func() error { return r.readAbsences(words) })
	case "XXP":
		later(func() error { return r.forbid(words) })
	case "260":
		later(func() error { return r.readForbiddenInRounds(words) })
	default:
		// Any other record of a pairing program's own is refused too, since it is there to change the pairing.
		if what, known := refusedRecords[code]; known || strings.HasPrefix(code, "XX") || strings.HasPrefix(code, "BB") {
			return fmt.Errorf("chessbot does not pair with %s; pair this file with another program", cmp.Or(what, "this record"))
		}
	}
	return err
}

func (r *trfReader) readFirstColour(words []string) error {
	for _, word := range words {
		colour, known := map[string]chess.Color{"WHITE1": chess.White, "W": chess.White, "BLACK1": chess.Black, "B": chess.Black}[word]
		if !known {
			return fmt.Errorf("%.12q is not built; players are ranked by their pairing numbers, and the first colour is white1 or black1",
				strings.ToLower(word))
		}
		r.FirstColour, r.colourGiven = colour, true
	}
	return nil
}

// checkUsualPoints takes results and their points in turn.
func checkUsualPoints(words []string) error {
	for pair := range slices.Chunk(words, 2) {
		given, err := strconv.ParseFloat(pair[len(pair)-1], 64)
		if usual, known := usualPoints[pair[0]]; err != nil || !known || given != usual {
			return fmt.Errorf("%.20q is not built; a win and the bye count 1, a draw ½ and a loss 0", strings.Join(pair, " "))
		}
	}
	return nil
}

// indexesOf finds players by their pairing numbers.
func (r *trfReader) indexesOf(numbers []string) (indexes []int, err error) {
	for _, word := range numbers {
		number, err := readNumber(word, "a player")
		if err != nil {
			return nil, err
		}
		i, exists := r.indexOf(number)
		if !exists {
			return nil, fmt.Errorf("the file has no player number %d", number)
		}
		indexes = append(indexes, i)
	}
	return indexes, nil
}

func (r *trfReader) readAbsences(words []string) error {
	if len(words) < 2 || !slices.Contains([]string{"F", "H", "Z"}, words[0]) {
		return errors.New(`absences are written like "240 Z 003 0012 0017"`)
	}
	round, err := readNumber(words[1], "the round")
	if err != nil {
		return err
	}
	return r.markAbsent(Outcome(words[0][0]), round, words[2:])
}

// markAbsent fills in the players' cells of a round. A round after the next does not bear on the pairing yet.
func (r *trfReader) markAbsent(outcome Outcome, round int, numbers []string) error {
	indexes, err := r.indexesOf(numbers)
	if err != nil || round < 1 || round > r.rounds()+1 {
		return err
	}
	for _, i := range indexes {
		p := &r.Players[i]
		p.Cells = p.history(max(round, len(p.Cells)))
		switch cell := &p.Cells[round-1]; {
		case cell.Opponent != Nobody || cell.Outcome == Bye:
			return fmt.Errorf("player %d was paired in round %d", p.Number, round)
		case cell.Outcome == Absent:
			cell.Outcome = outcome
		}
	}
	return nil
}

func (r *trfReader) readForbiddenInRounds(words []string) error {
	if len(words) < 2 {
		return errors.New(`forbidden pairs are written like "260 1 5 12 17", with the first and the last round`)
	}
	first, firstErr := readNumber(words[0], "the first round")
	last, lastErr := readNumber(words[1], "the last round")
	if err := cmp.Or(firstErr, lastErr); err != nil || r.rounds()+1 < first || last < r.rounds()+1 {
		return err
	}
	return r.forbid(words[2:])
}

// forbid keeps all of some players from meeting each other.
func (r *trfReader) forbid(numbers []string) error {
	indexes, err := r.indexesOf(numbers)
	r.Apart = append(r.Apart, slices.Compact(slices.Sorted(slices.Values(indexes))))
	return err
}
