package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
)

// steepness turns a score into the share of the points that it is worth. Holding it fixed keeps a pawn near 100.
const steepness = 1.0 / 190

func expected(score float64) float64 { return 1 / (1 + math.Exp(-steepness*score)) }

// A sample is a position as the tuner needs it. Everything is from White's side.
type sample struct {
	terms []term // White's counts less Black's
	// dangers are those to each side's king.
	dangers     [2][]term
	middle, end float32 // These are the shares that the two halves of a weight have here.
	target      float32
}

type term struct{ feature, count int16 }

// readSamples reads what the games command printed. A sample's target lies
// between the game's result, which is true but noisy, and the search's score.
func readSamples(path string, resultShare float64) (samples []sample, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	lines := bufio.NewScanner(file)
	for number := 1; lines.Scan(); number++ {
		fields := append(strings.Split(lines.Text(), ";"), "", "")
		p, fenErr := chess.ParseFEN(chess.Standard, fields[0])
		score, scoreErr := strconv.ParseFloat(fields[1], 64)
		points, pointsErr := strconv.ParseFloat(fields[2], 64)
		err = errors.Join(fenErr, scoreErr, pointsErr)
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, number, err)
		}
		var b eval.Board
		b.Load(p)
		if trace, _ := eval.Explain(&b); trace != nil {
			samples = append(samples, newSample(trace, resultShare*points+(1-resultShare)*expected(score)))
		}
	}
	return samples, lines.Err()
}

func newSample(trace *eval.Trace, target float64) sample {
	middle := float32(trace.Phase) / eval.FullPhase
	s := sample{middle: middle, end: (1 - middle) * float32(trace.Scale) / eval.FullScale, target: float32(target)}
	for f := range eval.FirstDanger {
		if count := trace.Counts[chess.White][f] - trace.Counts[chess.Black][f]; count != 0 {
			s.terms = append(s.terms, term{int16(f), int16(count)})
		}
	}
	for side := range s.dangers {
		for f := eval.FirstDanger; f < eval.Features; f++ {
			if count := trace.Counts[side][f]; count != 0 {
				s.dangers[side] = append(s.dangers[side], term{int16(f), int16(count)})
			}
		}
	}
	return s
}

// A vector has a number for the middlegame and the ending of each feature.
type vector [eval.Features][2]float64

func (v *vector) sum(terms []term) (middle, end float64) {
	for _, t := range terms {
		middle += v[t.feature][0] * float64(t.count)
		end += v[t.feature][1] * float64(t.count)
	}
	return middle, end
}

func (v *vector) add(terms []term, middle, end float64) {
	for _, t := range terms {
		v[t.feature][0] += middle * float64(t.count)
		v[t.feature][1] += end * float64(t.count)
	}
}

// score is the evaluation in real numbers. It also returns the danger to each king.
func (s *sample) score(weights *vector) (score float64, dangers [2][2]float64) {
	middle, end := weights.sum(s.terms)
	for side, sign := range [...]float64{-1, 1} {
		inMiddle, inEnd := weights.sum(s.dangers[side])
		dangers[side] = [2]float64{max(inMiddle, 0), max(inEnd, 0)}
		middle += sign * dangers[side][0] * dangers[side][0] / eval.MiddleDanger
		end += sign * dangers[side][1] / eval.EndDanger
	}
	return middle*float64(s.middle) + end*float64(s.end), dangers
}

// descend adds the gradient of the sample's squared error, which it returns.
func (s *sample) descend(weights, gradient *vector) float64 {
	score, dangers := s.score(weights)
	guess := expected(score)
	miss := guess - float64(s.target)
	slope := 2 * miss * guess * (1 - guess) * steepness
	middle, end := slope*float64(s.middle), slope*float64(s.end)
	gradient.add(s.terms, middle, end)
	for side, sign := range [...]float64{-1, 1} {
		inEnd := min(dangers[side][1], 1) / eval.EndDanger
		gradient.add(s.dangers[side], sign*middle*2*dangers[side][0]/eval.MiddleDanger, sign*end*inEnd)
	}
	return miss * miss
}
