package chess

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// MarshalText writes the game in a form that every later release reads:
//
//	rules;start FEN;checkpoint FEN;checkpoint's ply;moves
//
// The moves are big-endian 16-bit numbers in base64. The checkpoint is a recent
// position, so that loading a long game costs no more than loading a short one.
func (g *Game) MarshalText() ([]byte, error) {
	moves := make([]byte, 0, 2*len(g.moves))
	for _, m := range g.moves {
		moves = binary.BigEndian.AppendUint16(moves, uint16(m))
	}
	text := append(make([]byte, 0, 200+3*len(g.moves)), g.start.rules.String()...)
	text = g.start.appendFEN(append(text, ';'))
	text = g.checkpoint.appendFEN(append(text, ';'))
	text = strconv.AppendInt(append(text, ';'), int64(g.checkpointPly), 10)
	return base64.RawStdEncoding.AppendEncode(append(text, ';'), moves), nil
}

// UnmarshalText reads what MarshalText wrote. It trusts the moves to be legal;
// to verify them, play [Game.All] into a new game.
func (g *Game) UnmarshalText(text []byte) error {
	fields := strings.Split(string(text), ";")
	if len(fields) != 5 {
		return errors.New("stored game: it needs five fields")
	}
	var rules Rules
	rulesErr := rules.UnmarshalText([]byte(fields[0]))
	start, startErr := ParseFEN(rules, fields[1])
	checkpoint, checkpointErr := ParseFEN(rules, fields[2])
	ply, plyErr := strconv.Atoi(fields[3])
	moves, movesErr := base64.RawStdEncoding.DecodeString(fields[4])
	if err := errors.Join(rulesErr, startErr, checkpointErr, plyErr, movesErr); err != nil {
		return fmt.Errorf("stored game: %w", err)
	}
	plies := len(moves) / 2
	if len(moves)%2 != 0 || ply < 0 || ply > max(plies-1, 0) {
		return errors.New("stored game: the checkpoint does not fit the moves")
	}
	*g = Game{start: start, current: checkpoint, checkpoint: checkpoint, checkpointPly: ply, moves: make([]Move, 0, plies+1)}
	for i := range plies {
		if m := Move(binary.BigEndian.Uint16(moves[2*i:])); i < ply {
			g.moves = append(g.moves, m)
		} else {
			g.advance(m)
		}
	}
	return nil
}
