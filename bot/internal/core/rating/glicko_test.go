package rating

import (
	"math"
	"testing"
	"time"
)

func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(
		Game{Rating{Value: 1400, Deviation: 30}, 1},
		Game{Rating{Value: 1550, Deviation: 100}, 0},
		Game{Rating{Value: 1700, Deviation: 300}, 0},
	)
	// The paper rounds at each step, which moves its last digit.
	if math.Abs(got.Value-1464.06) > 0.015 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 1e-5 {
		t.Errorf("got %+v, want 1464.06, 151.52, 0.05999", got)
	}
}

func TestHugeUpsetStaysFinite(t *testing.T) {
	got := Rating{600, 50, 0.06}.After(Game{Rating{2900, 50, 0.06}, 1})
	if !(got.Value > 600 && got.Value < 700 && got.Deviation < 60) {
		t.Errorf("got %+v, want a modest rise", got)
	}
}

func TestEvenGamesSettleARating(t *testing.T) {
	r, games := Initial(), 0
	for ; r.Provisional(); games++ {
		r = r.After(Game{r, 0.5})
	}
	if r.Value != 1500 || games < 10 || games > 15 {
		t.Errorf("settled at %+v after %d draws, want 1500 after 10 to 15", r, games)
	}
}

func TestAbsenceWidensTheDeviation(t *testing.T) {
	r := Rating{Value: 1700, Deviation: 60, Volatility: 0.06}
	for days, want := range map[time.Duration]float64{0: 60, 100: 76.69, 10_000: 350} {
		if got := r.Idle(days * 24 * time.Hour); math.Abs(got.Deviation-want) > 0.01 || got.Value != r.Value {
			t.Errorf("after %d days: got %+v, want the deviation %v", days, got, want)
		}
	}
}
