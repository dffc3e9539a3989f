package bot

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"chessbot/bot/internal/chat/discordtest"
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/feature/puzzles"
)

var kills = flag.Int("kills", 8, "how often TestStorm kills the bot")

// TestMain lets the storm run this binary as the bot.
func TestMain(m *testing.M) {
	if url := os.Getenv("STORM_API_URL"); url != "" {
		config := testConfig(os.Getenv("STORM_DATABASE"), url)
		config.Puzzles = config.Database + ".csv"
		fmt.Println(Run(context.Background(), config, io.Discard))
		os.Exit(1)
	}
	m.Run()
}

// A storm is members who keep four games, events, a vote, puzzles and viewers going, by what the bot answers.
type storm struct {
	*testing.T
	discord *discordtest.Server
	dice    *rand.Rand
	calming bool // nothing new is begun

	plies   map[string]int  // by table: how many were typed, of which the last may be unanswered
	waiting map[string]bool // by table
	playing map[string]bool // by an event's thread
	inEvent bool
	counts  map[string]int // of the events' announcements
	voters  int
	tally   string
	solver  int
	solving string
	solved  []string
	due     map[string]int // These are the counts that the events' sign-ups call for.
	viewers []string       // These are the Next buttons of the viewers that were shown.
}

// stormEvents take turns. With five entrants and no draw, each has so many rounds and games.
var stormEvents = []struct {
	options, title string
	rounds, games  int
}{{"swiss 3", "**Swiss", 3, 6}, {"knockout hill", "**Knockout", 3, 4}, {"teams A vs B double 3check", "**Team match", 2, 4}}

// Nothing that was answered is lost or doubled, though the process is killed at random moments.
func TestStorm(t *testing.T) {
	standIn, config := loopback(t)
	s := &storm{
		T: t, discord: standIn, dice: rand.New(rand.NewPCG(1, 1)),
		plies: map[string]int{}, waiting: map[string]bool{}, playing: map[string]bool{}, counts: map[string]int{}, due: map[string]int{},
	}
	s.prepare(config)

	for range *kills {
		kill := s.launch(config)
		s.follow(time.Duration(s.dice.IntN(300_000)) * time.Microsecond)
		kill()
	}

	s.calming = true
	kill := s.launch(config)
	eventually(t, "the calm", func() bool {
		s.follow(100 * time.Millisecond)
		s.nudge()
		return len(s.waiting) == 0 && !s.inEvent && s.tally == fmt.Sprint("e4 ", s.voters)
	})
	for _, next := range s.viewers[max(len(s.viewers)-20, 0):] {
		s.discord.Interact(discordtest.ButtonPress, "carol", "study", next)
		eventually(t, "a viewer's step", func() bool {
			return slices.ContainsFunc(s.discord.Posts(), func(p discordtest.Post) bool { return strings.Contains(p.Text, "after 1. e4") })
		})
	}
	kill()
	t.Logf("plies %v, announcements %v, %d votes, %d puzzles solved, %d viewers", s.plies, s.counts, s.voters, len(s.solved),
		len(s.viewers))
	s.audit(config)
}

func (s *storm) prepare(config Config) {
	const set = "FEN,Moves,Rating\n6k1/5ppp/8/8/8/8/8/R5K1 b - - 0 1,g8h8 a1a8,800\n"
	if err := os.WriteFile(config.Database+".csv", []byte(set), 0o600); err != nil {
		s.Fatal(err)
	}
	s.discord.Create("vote", "puzzles", "study", "table0", "table1", "table2", "table3")
	_, stop := launch(s, config)
	defer stop()
	s.discord.Say("alice", "vote", "!start crowd bot 1 votes 1h")
	await(s.T, s.discord, "White to move")
	for i := range 4 {
		table := fmt.Sprint("table", i)
		s.discord.Say("alice", table, "!start solo")
		await(s.T, s.discord, "White to move")
		s.plies[table] = 0
	}
}

// launch returns when the bot has logged in.
func (s *storm) launch(config Config) (kill func()) {
	s.discord.Disconnect()
	logins := len(s.discord.Logins())
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "STORM_API_URL="+config.APIURL, "STORM_DATABASE="+config.Database)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Start(); err != nil {
		s.Fatal(err)
	}
	kill = func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	s.Cleanup(kill)
	eventually(s, "a login", func() bool { return len(s.discord.Logins()) > logins })
	s.nudge()
	return kill
}

// nudge says again what is no move, and so is lost if the bot dies before it has taken effect.
func (s *storm) nudge() {
	for thread := range s.playing {
		s.discord.Say("mona", thread, "!end white")
	}
	if !s.inEvent && !s.calming {
		s.discord.Say("mona", "chess", "!event new "+stormEvents[s.counts["sign-up"]%len(stormEvents)].options+" break 0s")
	}
	for i := range 5 {
		s.discord.Say(fmt.Sprint("player", i), "chess", "!event join")
	}
	s.discord.Say("mona", "chess", "!event start")
	s.nextPuzzle()
}

func (s *storm) nextPuzzle() {
	if !s.calming {
		s.solver++
		s.discord.Say(fmt.Sprint("solver", s.solver), "puzzles", []string{"!puzzle", "!puzzle streak"}[s.solver%2])
		s.discord.Say(fmt.Sprint("solver", s.solver), "study", "!study 1. e4 e5")
	}
}

func (s *storm) follow(period time.Duration) {
	for end := time.Now().Add(period); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		for _, p := range s.discord.Posts() {
			s.read(p)
		}
		if s.calming {
			continue
		}
		for table, plies := range s.plies {
			if !s.waiting[table] && s.dice.IntN(3) == 0 { // a game has a limit of plies
				s.discord.Say("alice", table, shuffle[plies%4])
				s.plies[table], s.waiting[table] = plies+1, true
			}
		}
		if s.dice.IntN(4) == 0 {
			s.voters++
			s.discord.Say(fmt.Sprint("voter", s.voters), "vote", "!e4")
		}
	}
}

var (
	announcement = regexp.MustCompile(`Results|ruled by|Final standings|Round \d|\*\*(Quarter-finals|Semi-finals|Final)\*\*`)
	tally        = regexp.MustCompile(`(?m)^e4 \d+$`)
)

func (s *storm) read(p discordtest.Post) {
	switch plies, isTable := s.plies[p.Channel]; {
	case isTable:
		if want := fmt.Sprint("after ", (plies+1)/2, []string{"... ", ". "}[plies%2]); !s.waiting[p.Channel] ||
			!strings.Contains(p.Text, want) {
			s.Fatalf("in %s, want one board %s, and got\n%s", p.Channel, want, p.Text)
		}
		delete(s.waiting, p.Channel)
	case p.Channel == "vote":
		s.tally = cmp.Or(tally.FindString(p.Text), s.tally)
	case p.Channel == "study":
		s.viewers = append(s.viewers, p.Buttons[2].ID)
	case p.Channel == "puzzles":
		s.readPuzzle(p)
	case p.Kind != "edit" && !strings.HasPrefix(p.Text, "⚠"):
		s.readEvent(p)
	}
}

func (s *storm) readPuzzle(p discordtest.Post) {
	if latest := fmt.Sprint("solver", s.solver); strings.HasPrefix(p.Text, "Puzzle for @"+latest+" ") {
		s.solving = latest
		s.discord.Say(latest, "puzzles", "!solve Ra8")
	} else if strings.HasPrefix(p.Text, "**Solved") {
		s.solved = append(s.solved, s.solving)
		s.nextPuzzle()
	}
}

func (s *storm) readEvent(p discordtest.Post) {
	what := strings.TrimRight(announcement.FindString(p.Text), " 123")
	if strings.HasPrefix(what, "**") {
		what = "Round"
	}
	switch {
	case what == "Round" && p.Channel != "chess":
		what, s.playing[p.Channel] = "game", true
		s.discord.Say("mona", p.Channel, "!end white")
	case what == "ruled by":
		delete(s.playing, p.Channel)
	case what == "Final standings":
		s.inEvent = false
	case len(p.Buttons) > 1 && p.Channel == "chess":
		what, s.inEvent = "sign-up", true
		for _, e := range stormEvents {
			if strings.HasPrefix(p.Text, e.title) {
				for kind, n := range map[string]int{what: 1, "Round": e.rounds, "Results": e.rounds, "game": e.games,
					"ruled by": e.games, "Final standings": 1} {
					s.due[kind] += n
				}
			}
		}
	}
	if what != "" {
		s.counts[what]++
	}
}

func (s *storm) audit(config Config) {
	if !maps.Equal(s.counts, s.due) {
		s.Errorf("the events have announced %v, want %v", s.counts, s.due)
	}
	_, unsound := Check(config.Database)
	b, err := open(s.Context(), config, io.Discard, nil)
	if err := errors.Join(unsound, err); err != nil {
		s.Fatal(err)
	}
	err = b.club.View(club.Moment{Place: s.discord.Place("puzzles")}, func(tx *club.Tx) error {
		for table, plies := range s.plies {
			if stored := tx.Game(s.discord.Place(table)).Play.Plies(); stored != plies {
				s.Errorf("%s has %d plies, want %d", table, stored, plies)
			}
		}
		for i, name := range s.solved {
			if solver := puzzles.SolverOf(tx, s.discord.User(name)); solver.Rating.Wins+solver.BestStreak != 1 ||
				slices.Contains(s.solved[:i], name) {
				s.Errorf("%s was told once that they had solved a puzzle, and is %+v", name, solver)
			}
		}
		return nil
	})
	if err := errors.Join(err, b.shutDown()); err != nil {
		s.Error(err)
	}
}
