package tournament

import (
	"fmt"
	"slices"
	"testing"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/clubtest"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/pairing"
	"chessbot/chess"
	"chessbot/storage"
)

// BenchmarkSeason reads a season of twenty arenas, whose games are few or many.
func BenchmarkSeason(b *testing.B) {
	const arenas, entrants = 20, 50
	for _, games := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(games, " games"), func(b *testing.B) {
			c := clubtest.New(b)
			for id := range uint64(arenas) {
				c.Do(func(tx *club.Tx) error { storeArena(tx, id+1, entrants, games/arenas); return nil })
			}
			request := command.Request{BotIn: func(storage.ChannelID) (view.Access, bool) { return view.Access{}, true }}
			c.Do(func(tx *club.Tx) error {
				for b.Loop() {
					if t := readSeason(&command.Call{Request: request, Tx: tx}); len(t.rows) != entrants {
						b.Fatalf("the table has %d rows", len(t.rows))
					}
				}
				return nil
			})
		})
	}
}

func storeArena(tx *club.Tx, id uint64, entrants, games int) {
	s := event.State{Event: event.Event{ID: event.ID(id), Terms: event.Terms{Format: event.Arena}, Started: true, Ending: event.Completed}}
	for i := range entrants {
		s.Entrants = append(s.Entrants, event.Entrant{Member: storage.UserID(i + 1), Name: fmt.Sprint("member", i), Rating: 1500})
	}
	for i := range games {
		s.Games = append(s.Games, event.Game{Players: pairing.Pair{i % entrants, (i + 1) % entrants}, Result: chess.WhiteWins})
		eventGames.Put(tx.Tx, s.Games[i], tx.Place.Server, id, uint64(i))
	}
	s.Settle()
	events.Put(tx.Tx, s.Event, tx.Place.Server, id)
}

func TestAnEventThatWasStoredWithoutPlacesHasThem(t *testing.T) {
	clubtest.New(t).Do(func(tx *club.Tx) error {
		storeArena(tx, 1, 4, 2)
		e, _ := getEvent(tx, 1)
		e.Places = nil
		if got, want := placesOf(tx, e), []int{1, 2, 3, 0}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		return nil
	})
}
