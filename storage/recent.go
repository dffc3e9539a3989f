package storage

import (
	"bytes"
	"slices"
	"sync/atomic"
)

// recentGames spares the decoding of a running game that was just written: a move reads its game
// once to change it and once to show it. An entry serves only for the very record that it was
// encoded as, so a failed commit or an older snapshot cannot be given the wrong game.
type recentGames [1024]atomic.Pointer[recentGame]

type recentGame struct {
	record []byte
	game   *Game // never handed out
}

func (r *recentGames) slot(p Place) *atomic.Pointer[recentGame] {
	const fibonacci, slotBits = 0x9e3779b97f4a7c15, 10 // the low bits of an id vary little
	return &r[uint64(p.Channel)*fibonacci>>(64-slotBits)]
}

func (r *recentGames) put(g *Game, record []byte) {
	r.slot(g.Place).Store(&recentGame{record, g.clone()})
}

// get returns nil if the record must be decoded.
func (r *recentGames) get(p Place, record []byte) *Game {
	if r == nil {
		return nil
	}
	if recent := r.slot(p).Load(); recent != nil && bytes.Equal(recent.record, record) {
		return recent.game.clone()
	}
	return nil
}

// clone is for a game without an Ending.
func (g *Game) clone() *Game {
	c := *g
	c.Play, c.Offers, c.Notes = g.Play.Clone(), slices.Clone(g.Offers), slices.Clone(g.Notes)
	return &c
}
