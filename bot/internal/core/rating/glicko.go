// Package rating is Mark Glickman's Glicko-2 system.
package rating

import (
	"math"
	"time"
)

// A Rating is a strength and how well it is known.
type Rating struct {
	Value, Deviation, Volatility float64
}

// Initial is the rating of someone who has not played.
func Initial() Rating { return Rating{Value: centre, Deviation: maxDeviation, Volatility: 0.06} }

// Provisional reports whether too little is known for the value to mean much.
func (r Rating) Provisional() bool { return r.Deviation > 110 }

// Idle returns the rating after a time without games, in which it has grown less certain.
func (r Rating) Idle(d time.Duration) Rating {
	const periodsADay = 0.21
	drift := scale * r.Volatility
	r.Deviation = min(math.Sqrt(r.Deviation*r.Deviation+drift*drift*periodsADay*max(d.Hours(), 0)/24), maxDeviation)
	return r
}

// Expected returns the points that one value is expected to take from another, if both are certain.
func Expected(value, opponent float64) float64 { return 1 / (1 + math.Exp((opponent-value)/scale)) }

// A Game is one result: 1 for a win, 0.5 for a draw, 0 for a loss.
type Game struct {
	Opponent Rating
	Points   float64
}

const (
	centre       = 1500
	maxDeviation = 350
	// scale converts the internal unit to rating points.
	scale = 173.7178
	// tau says how fast the volatility may change.
	tau = 0.5
)

// After returns the rating after a period with at least one game. The names are the paper's.
func (r Rating) After(games ...Game) Rating {
	mu, phi := (r.Value-centre)/scale, r.Deviation/scale
	var information, surprise float64
	for _, game := range games {
		opponentMu, opponentPhi := (game.Opponent.Value-centre)/scale, game.Opponent.Deviation/scale
		g := 1 / math.Sqrt(1+3*opponentPhi*opponentPhi/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-g*(mu-opponentMu)))
		information += g * g * expected * (1 - expected)
		surprise += g * (game.Points - expected)
	}
	sigma := volatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	return Rating{centre + scale*(mu+phi*phi*surprise), min(scale*phi, maxDeviation), sigma}
}

// volatility finds the root of the paper's f by the Illinois method.
func volatility(sigma, phi, v, delta float64) float64 {
	const tolerance = 1e-6
	origin, spread := math.Log(sigma*sigma), phi*phi+v
	f := func(x float64) float64 {
		ex := math.Exp(x)
		return ex*(delta*delta-spread-ex)/(2*(spread+ex)*(spread+ex)) - (x-origin)/(tau*tau)
	}
	a, b := origin, origin-tau
	if delta*delta > spread {
		b = math.Log(delta*delta - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
