package search

import (
	"testing"

	"chessbot/chess"
)

func BenchmarkSearch(b *testing.B) {
	p, err := chess.ParseFEN(chess.Standard, "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8")
	if err != nil {
		b.Fatal(err)
	}
	s, nodes := New(16<<20), 0
	for b.Loop() {
		s.Clear()
		nodes += s.Search(b.Context(), chess.NewGame(p), Limits{Nodes: 500_000}).Nodes
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
