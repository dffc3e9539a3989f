package chess_test

import (
	"fmt"
	"strings"
	"testing"

	"chessbot/chess"
)

const (
	seventh  = "3r4/4P3/8/8/8/k7/p7/2K5 w - - 0 1"
	knights  = "4k3/8/8/R7/8/5N2/8/RN2K3 w - - 0 1"
	pawnOrB  = "4k3/8/8/8/2p5/1P6/8/4KB2 w - - 0 1"
	passant  = "4k3/8/8/4Pp2/8/8/8/4K3 w - f6 0 2"
	shuffled = "1r1k3r/pppppppp/8/8/8/8/PPPPPPPP/1R1K3R w HBhb - 0 1"
)

func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		rules          chess.Rules
		fen, uci, ways string
	}{
		{chess.Capture, opening, "b2b3", "b2 b3|b2b3|b2-b3|B2 B3|B2B3|B2b3|b2, b3|b2,b3|b2 to b3|b2 – b3|b2->b3|b2 → b3|b3|B3|Pb3|♙b3|  b2\u00a0b3 "},
		{chess.Capture, opening, "g1f3", "Nf3|nf3|NF3|Ng1f3|Ng1-f3|Ngf3|N1f3|N f3|♘f3|♞f3|1. Nf3|1.Nf3!?|Nf3.|Nf3+"},
		{chess.Standard, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1", "c7c5", "c5|1...c5|1... c5|1…c5|...c5"},
		{chess.Standard, passant, "e5f6", "exf6|ef6|Exf6|EXF6|e x f6|exf6 e.p.|exf6ep|exf6 ep+|e5xf6|e5 f6|e×f6"},
		{chess.Standard, seventh, "e7e8q", "e8|e8=Q|e8q|e8 Q|e7 e8|e7e8 queen|e8(Q)|e8/Q"},
		{chess.Standard, seventh, "e7e8n", "e7 e8 n|e7e8n|e8=N|e8 knight|e8♘"},
		{chess.Standard, seventh, "e7d8b", "exd8=B|ed8b|e7xd8 b"},
		{chess.Standard, knights, "b1d2", "Nbd2|nbd2|Nb1d2|b1d2"},
		{chess.Standard, knights, "a5a3", "R5a3|r5a3|Ra5-a3"},
		{chess.Standard, pawnOrB, "b3c4", "bxc4|bc4|b3xc4|B3xc4|B3 c4"},
		{chess.Standard, pawnOrB, "f1c4", "Bxc4|Bc4|BC4|♗xc4|bf1c4"},
		{chess.Standard, "4k3/8/8/8/2p5/8/1P6/4KB2 w - - 0 1", "f1c4", "bxc4|bc4"},
		{chess.Standard, "4k3/8/8/8/3B4/8/1P1B4/4K3 w - - 0 1", "d2c3", "B2c3"},
		{chess.Standard, rooks, "e1g1", "O-O|0-0|o-o|O–O|OO|o o|O-O+|e1 g1|e1h1|Ke1-g1"},
		{chess.Standard, rooks, "e1c1", "O-O-O|0-0-0|ooo|e1c1|e1 a1|5. O-O-O"},
		{chess.Chess960, shuffled, "d1h1", "O-O|d1 h1|d1 g1"},
		{chess.Chess960, shuffled, "d1b1", "O-O-O|d1 b1"},
		{chess.Chess960, shuffled, "d1c1", "d1 c1|Kc1"},
	} {
		for text := range strings.SplitSeq(c.ways, "|") {
			g := played(t, c.rules, c.fen, "")
			if m, err := resolve(g, text); err != nil || g.Position().UCI(m) != c.uci {
				t.Errorf("%q in %s: got %s (%v), want %s", text, c.fen, g.Position().UCI(m), err, c.uci)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	const (
		pinned  = "4k3/7p/8/8/1b6/2N5/8/4K3 w - - 0 1"
		checked = "4r1k1/8/8/8/8/8/P2P1P2/3QK3 w - - 0 1"
	)
	for _, c := range []struct {
		rules             chess.Rules
		fen, before, ways string
		reason            chess.Reason
		facts             string // the other piece, the text and the choices
	}{
		{chess.Standard, opening, "", "|banana|e4 e5 Nf3|1. e4 e5|Sf3|2e4|000|" + strings.Repeat("e4 ", 700), chess.Unreadable, ""},
		{chess.Standard, opening, "", "--|0000|Z0|—", chess.NullMove, ""},
		{chess.Standard, opening, "", "e2 e9|Ne9|e9|e9 e4", chess.OffBoard, "e9"},
		{chess.Standard, "4k3/8/8/8/8/8/R3P3/4K3 w - - 0 1", "", "r2 a4|R2-a4", chess.OffBoard, "r2"},
		{chess.Standard, seventh, "", "e8=K|e8=P|e7e8k", chess.BadPromotion, ""},
		{chess.Standard, opening, "", "h1 h1", chess.SameSquare, ""},
		{chess.Standard, opening, "", "d4 d5|Nd4f5", chess.EmptySquare, ""},
		{chess.Standard, opening, "", "g8 f6", chess.OpponentsPiece, ""},
		{chess.Standard, opening, "", "Bg1f3", chess.NoSuchPiece, "g1"},
		{chess.Standard, "4k3/8/8/8/2p5/1P6/8/4K3 w - - 0 1", "", "Bxc4", chess.NoSuchPiece, ""},
		{chess.Standard, pawnOrB, "", "c4", chess.NoSuchPiece, "c"},
		{chess.Standard, opening, "", "Nd4", chess.NoneReaches, ""},
		{chess.Standard, opening, "", "a1 b1|Rb1", chess.OwnPieceOnTarget, "knight b1"},
		{chess.Standard, opening, "", "g1 g3|e2 e5|Ke3", chess.WrongShape, ""},
		{chess.Standard, opening, "e4 d5 exd5 a6 Qe2 a5", "e2 e8", chess.Blocked, "pawn e7"},
		{chess.Standard, opening, "Nf3 a6", "f2 f4|f4|f3", chess.PawnBlocked, "knight f3"},
		{chess.Standard, opening, "e3 a6", "e5", chess.LateDoubleStep, ""},
		{chess.Standard, opening, "", "e2 d3|exd3", chess.PawnNeedsCapture, ""},
		{chess.Standard, opening, "e4 a6 e5 d5 h3 h6", "exd6", chess.LateEnPassant, "pawn d5"},
		{chess.Capture, opening, "e4 a6 e5 d5", "exd6", chess.NoEnPassant, "pawn d5"},
		{chess.Standard, opening, "", "Nxf3|g1xf3", chess.NotACapture, "[Nf3]"},
		{chess.Standard, rooks, "", "e1xh1", chess.NotACapture, "[O-O]"},
		{chess.Standard, opening, "", "e4=Q", chess.NotAPromotion, "[e4]"},
		{chess.Standard, knights, "", "Ra3|Raa3", chess.Ambiguous, "[R1a3 R5a3]"},
		{chess.Standard, "4k3/8/8/8/8/2p5/1P1B4/4K3 w - - 0 1", "", "B2xc3", chess.Ambiguous, "[Bxc3 bxc3]"},
		{chess.Standard, pinned, "", "Nd5|c3 d5", chess.Pinned, "bishop b4 [Kd1 Kd2 Ke2 Kf1 Kf2]"},
		{chess.Standard, "1r2k3/8/8/8/2p5/1P6/8/1K3B2 w - - 0 1", "", "bxc4", chess.Pinned, "rook b8"},
		{chess.Standard, "7k/3p4/8/K3P2r/8/8/8/8 b - - 0 1", "d5", "exd6", chess.UncoversKing, "rook h5"},
		{chess.Standard, checked, "", "a3|Qa4", chess.StillInCheck, "rook e8 [Kf1 Qe2]"},
		{chess.Standard, checked, "", "Ke2", chess.IntoCheck, "rook e8 [Kf1 Qe2]"},
		{chess.Capture, rooks, "", "O-O|e1 g1|e1 a1|Kg1", chess.NoCastling, ""},
		{chess.Standard, rooks, "", "Kg1|Kh1", chess.CastlingAsKingMove, "O-O"},
		{chess.Standard, "r3k2r/8/8/8/8/8/8/R3K2R w Qkq - 0 1", "", "O-O|e1 h1", chess.NoCastlingRight, ""},
		{chess.Standard, rooks, "Ke2 Ke7 Ke1 Ke8", "O-O", chess.KingHasMoved, ""},
		{chess.Standard, rooks, "Rh2 Rh7 Rh1 Rh8", "O-O|e1 g1", chess.RookHasMoved, ""},
		{chess.Standard, "4k3/8/8/8/8/8/8/RN2K2R w KQ - 0 1", "", "O-O-O", chess.CastlingBlocked, "knight b1"},
		{chess.Standard, "4k3/8/8/b7/8/8/8/R3K2R w KQ - 0 1", "", "O-O", chess.CastlingInCheck, "bishop a5"},
		{chess.Standard, "4k3/8/b7/8/8/8/8/R3K2R w KQ - 0 1", "", "O-O", chess.CastlingThroughCheck, "bishop a6"},
		{chess.Standard, "4k3/8/8/2b5/8/8/8/R3K2R w KQ - 0 1", "", "O-O", chess.CastlingIntoCheck, "bishop c5"},
		{chess.Chess960, "4k3/8/8/8/8/8/8/rR2K3 w B - 0 1", "", "O-O-O", chess.CastlingIntoCheck, "rook a1"},
	} {
		for text := range strings.SplitSeq(c.ways, "|") {
			_, err := resolve(played(t, c.rules, c.fen, c.before), text)
			if e := refusal(err); e == nil || e.Reason != c.reason || facts(e) != c.facts {
				t.Errorf("%.20q after %q in %s: got %+v, want %s with %q", text, c.before, c.fen, err, c.reason, c.facts)
			}
		}
	}
}

func facts(e *chess.MoveError) string {
	s := e.Text
	if e.Other.Role != 0 {
		s = fmt.Sprint(e.Other.Role, " ", e.Other.Square)
	}
	if len(e.Choices) > 0 {
		s += " " + fmt.Sprint(e.Choices)
	}
	return strings.TrimSpace(s)
}

func FuzzMove(f *testing.F) {
	for _, text := range []string{"e4", "b2 to b3", "1...O–O–O+", "B2xc3", "exf6 e.p.", "e7e8=N", "♘×f7", "0000", "z9", "\xff"} {
		f.Add(text, uint64(len(text)))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		g := randomGame(seed)
		if _, over := g.Outcome(); over {
			return
		}
		m, err := resolve(g, text)
		if err == nil {
			err = g.Play(m)
		} else if refusal(err) != nil {
			return
		}
		if err != nil {
			t.Errorf("%q in %s: %v", text, g.Position().FEN(), err)
		}
	})
}
