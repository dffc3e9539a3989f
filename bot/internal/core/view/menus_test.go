package view

import (
	"math/rand/v2"
	"slices"
	"testing"

	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func TestPackingKeepsPiecesWholeWhereItCan(t *testing.T) {
	for _, c := range []struct{ pieces, menus []int }{
		{[]int{16, 4}, []int{20}},
		{[]int{20, 6, 5}, []int{20, 11}},
		{[]int{14, 14, 11, 11}, []int{25, 25}},
		{[]int{16, 16, 16}, []int{25, 23}},
	} {
		var groups [][]int
		for _, moves := range c.pieces {
			groups = append(groups, make([]int, moves))
		}
		var got []int
		for _, menu := range pack(groups) {
			got = append(got, len(menu))
		}
		if !slices.Equal(got, c.menus) {
			t.Errorf("%v: got %v, want %v", c.pieces, got, c.menus)
		}
	}
}

func TestMenusOfferEachLegalMoveOnce(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for round := range 200 {
		p, r := chesstest.Random(dice, chess.Rules(round%3), dice.IntN(120)).Position(), new(Reply)
		var want, got []string
		for _, m := range p.AppendMoves(nil) {
			want = append(want, p.SAN(m))
		}
		r.AddMenus(p, ButtonID{})
		menus := r.Render().Menus
		for _, menu := range menus {
			for _, o := range menu.Options {
				got = append(got, o.Value)
			}
		}
		slices.Sort(want)
		slices.Sort(got)
		if !slices.Equal(got, want) || len(menus) != (len(want)+menuSize-1)/menuSize {
			t.Fatalf("%s: %d menus with %v", p.FEN(), len(menus), got)
		}
	}
}
