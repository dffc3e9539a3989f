// Package uci offers the built-in engine on the Universal Chess Interface.
package uci

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"

	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/lang/lines"
	"chessbot/chess"
)

const (
	defaultHash, largestHash = 16, 1024 // These are in megabytes.
	mostLines                = 256
	longestLine              = 1 << 20
)

// A server's fields are not changed while a search runs.
type server struct {
	// mu guards out.
	mu  sync.Mutex
	out io.Writer

	hash, lines int
	level       level.Level
	limited     bool // It plays at the rating, whatever the level.
	rating      level.Level
	chess960    bool
	variant     string // It is a value of UCI_Variant.

	// searcher is nil until it is needed.
	searcher *search.Searcher
	// game is nil after a position that cannot be played.
	game    *chess.Game
	fromFEN bool
	dice    *rand.Rand

	stop, ponderHit context.CancelFunc
	// unbounded is set if the search ends only when it is told to.
	unbounded bool
	thinking  sync.WaitGroup
}

// Serve answers commands until "quit", or the end of the input or the context.
// It ignores what it does not know.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s := &server{out: out, hash: defaultHash, lines: 1, rating: level.Default, variant: "chess", stop: func() {},
		ponderHit: func() {}, dice: rand.New(rand.NewPCG(rand.Uint64(), 0))}
	s.setPosition([]string{"startpos"})
	defer s.settle()
	input := lines.NewScanner(in, longestLine)
	for ctx.Err() == nil && input.Scan() {
		words := strings.Fields(input.Text())
		if len(words) > 0 && words[0] == "quit" {
			s.stop()
			break
		}
		if len(words) > 0 && len(input.Bytes()) <= longestLine {
			s.obey(ctx, words[0], words[1:])
		}
	}
	return input.Err()
}

func (s *server) obey(ctx context.Context, command string, args []string) {
	switch command {
	case "uci":
		s.introduce()
	case "isready":
		s.say("readyok")
	case "stop":
		s.stop()
	case "ponderhit":
		s.ponderHit()
	case "ucinewgame":
		s.settle()
		s.forget()
	case "setoption":
		s.settle()
		s.setOption(args)
	case "position":
		s.settle()
		s.setPosition(args)
	case "go":
		s.settle()
		s.begin(ctx, args)
	}
}

// settle waits for the search to end, so that commands can be piped in. One that never would is stopped.
func (s *server) settle() {
	if s.unbounded {
		s.stop()
	}
	s.thinking.Wait()
}

func (s *server) forget() {
	if s.searcher != nil {
		s.searcher.Clear()
	}
}

func (s *server) say(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _ = fmt.Fprintf(s.out, format+"\n", args...) // If nobody listens, the input ends too.
}

func (s *server) introduce() {
	s.say("id name chessbot\nid author the chessbot authors")
	s.say("option name Hash type spin default %d min 1 max %d", defaultHash, largestHash)
	s.say("option name MultiPV type spin default 1 min 1 max %d", mostLines)
	s.say("option name UCI_Chess960 type check default false")
	s.say("option name UCI_Variant type combo default chess var %s", strings.Join(variants(), " var "))
	s.say("option name Level type spin default 0 min 0 max %d", level.Max)
	s.say("option name UCI_LimitStrength type check default false")
	s.say("option name UCI_Elo type spin default %d min %d max %d", level.Default, level.Weakest, level.Strongest)
	s.say("uciok")
}

// setOption reads "name N value V", and leaves an option as it is if the value is not one of its own.
func (s *server) setOption(args []string) {
	if len(args) != 4 || args[0] != "name" || args[2] != "value" {
		return
	}
	name, value := strings.ToLower(args[1]), strings.ToLower(args[3])
	number, err := strconv.Atoi(value)
	within := func(least, most int) bool { return err == nil && least <= number && number <= most }
	switch {
	case name == "hash" && within(1, largestHash):
		s.hash, s.searcher = number, nil
	case name == "multipv" && within(1, mostLines):
		s.lines = number
	case name == "level" && within(0, int(level.Max)):
		s.level = level.Level(number)
	case name == "uci_limitstrength":
		s.limited = value == "true"
	case name == "uci_elo" && within(int(level.Weakest), int(level.Strongest)):
		s.rating = level.Level(number)
	case name == "uci_chess960":
		s.chess960 = value == "true"
	case name == "uci_variant" && slices.Contains(variants(), value):
		s.variant = value
		s.forget() // The same position is worth something else now.
		s.setPosition([]string{"startpos"})
	}
}

// rules returns the variant's rule set, and its shuffled form if there is one and that is asked for.
func (s *server) rules() (chosen chess.Rules) {
	for _, rules := range chess.AllRules() {
		if traits := rules.Traits(); traits.UCIVariant == s.variant && (!traits.Shuffled || s.chess960) {
			chosen = rules
		}
	}
	return chosen
}

// setPosition reads "startpos" or "fen F", and then "moves ...".
func (s *server) setPosition(args []string) {
	var moves []string
	if at := slices.Index(args, "moves"); at >= 0 {
		args, moves = args[:at], args[at+1:]
	}
	const usual = 518
	start := s.rules().Start(usual)
	s.game, s.fromFEN = nil, len(args) > 0 && args[0] == "fen"
	if s.fromFEN {
		var err error
		start, err = chess.ParseFEN(s.rules(), strings.Join(args[1:], " "))
		if err != nil {
			s.say("info string %v", err)
			return
		}
	}
	game := chess.NewGame(start)
	for _, text := range moves {
		p := game.Position()
		m, legal := Move(p, text)
		if !legal {
			s.say("info string illegal move %.10q", text)
			return
		}
		// Not every interface ends a game where the rules do.
		if game.Play(m) != nil {
			game = chess.NewGame(p.Play(m))
		}
	}
	s.game = game
}

// Move finds the legal move that UCI writes so.
func Move(p chess.Position, text string) (m chess.Move, legal bool) {
	if len(text) < 4 {
		return 0, false
	}
	from, _ := chess.ParseSquare(text[:2])
	for _, m := range p.AppendMoves(nil) {
		if m.From() == from && p.UCI(m) == text {
			return m, true
		}
	}
	return 0, false
}

// variants returns the values of UCI_Variant, the default first.
func variants() []string {
	all := []string{"chess"}
	for _, rules := range chess.AllRules() {
		if name := rules.Traits().UCIVariant; !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// strength returns the level to play at, or zero for the search as "go" limits it.
func (s *server) strength() level.Level {
	if s.limited {
		return s.rating
	}
	return s.level
}
