package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	bolt "go.etcd.io/bbolt"

	"chessbot/chess"
)

// Check verifies a database or backup that no bot has open: its pages, records
// and indexes, and every move of every game. It returns the number of games.
func Check(path string) (games int, err error) {
	return CheckWith(path, func(*Tx) error { return nil })
}

// CheckWith is Check and one step more, for a caller that knows what the tables should hold.
func CheckWith(path string, tables func(*Tx) error) (games int, err error) {
	err = inspect(path, func(btx *bolt.Tx) error {
		err := (&Tx{bolt: btx}).Try(func(tx *Tx) error {
			games = tx.checkRecords()
			tx.checkTables()
			return tables(tx)
		})
		if err == nil || isDamage(err) {
			return err
		}
		summary, _, _ := strings.Cut(err.Error(), "\n")
		return damage{summary}
	})
	if err != nil {
		return 0, fmt.Errorf("database %s: %w", path, err)
	}
	return games, nil
}

func (tx *Tx) checkTables() {
	for _, b := range tx.dataBuckets() {
		if strings.HasPrefix(string(b), string(tablePrefix)) {
			for k, value := range tx.scan(b, nil) {
				tx.decode(b, k, value, new(json.RawMessage))
			}
		}
	}
}

func (tx *Tx) checkRecords() (games int) {
	for _, s := range tx.Servers() {
		tx.Settings(s)
		tx.Presence(s)
		tx.LastAlive(s)
		for p := range tx.UnansweredPlaces(s) {
			tx.Unanswered(p)
		}
	}
	for k := range tx.scan(channelBucket, nil) {
		if g := tx.Game(k.place()); g != nil && k[len(k)-1] == 'g' {
			games++
			tx.checkGame(g, bytes.Equal(tx.get(runningBucket, placeKey(g.Place)), seatsEntry(g)) && g.Ending == nil)
		}
	}
	for k, record := range tx.scan(archiveBucket, nil) {
		if g := tx.decodeGame(archiveBucket, k, record); g != nil {
			games++
			tx.checkGame(g, g.Ending != nil && tx.inHistory(g))
		}
	}
	tx.checkIndexes()
	return games
}

func (tx *Tx) inHistory(g *Game) bool {
	for member, entry := range historyEntries(g) {
		if !bytes.Equal(tx.get(historyBucket, memberKey(g.Place.Server, member).number(uint64(g.ID))), entry) {
			return false
		}
	}
	return true
}

func (tx *Tx) checkGame(g *Game, indexed bool) {
	err := replay(g)
	if !indexed {
		err = errors.New("its index entry is wrong")
	}
	if err != nil {
		tx.fail(fmt.Errorf("game #%d of server %d: %w", g.ID, g.Place.Server, err))
	}
}

func replay(g *Game) error {
	again := chess.NewGame(g.Play.Start())
	for _, m := range g.Play.All() {
		if err := again.Play(m); err != nil {
			return fmt.Errorf("ply %d: %w", again.Plies()+1, err)
		}
	}
	if again.Position().FEN() != g.Play.Position().FEN() {
		return errors.New("its moves do not lead to its position")
	}
	if outcome, over := again.Outcome(); over && (g.Ending == nil || g.Ending.Outcome != outcome && g.Ending.Cause != Corrected) {
		return errors.New("its result is not the one on the board")
	}
	return nil
}

// checkIndexes sees that every entry points at something, and that every rating is ranked.
func (tx *Tx) checkIndexes() {
	want := func(ok bool, b bucket, k key) {
		if !ok {
			tx.fail(fmt.Errorf("entry %x in %s disagrees with the other records", k, b))
		}
	}
	for k := range tx.scan(runningBucket, nil) {
		want(tx.get(channelBucket, placeKey(k.place()).tag('g')) != nil, runningBucket, k)
	}
	for k := range tx.scan(historyBucket, nil) {
		want(tx.get(archiveBucket, gameKey(ServerID(k.at(0)), GameID(k.at(2)))) != nil, historyBucket, k)
	}
	for k := range tx.scan(rankingBucket, nil) {
		s, rules, u := ServerID(k.at(0)), chess.Rules(k.at(1)), UserID(k.at(4))
		want(bytes.Equal(k, rankingKey(s, u, rules, tx.Member(s, u).Ratings[rules])), rankingBucket, k)
	}
	for k := range tx.scan(memberBucket, nil) {
		s, u := ServerID(k.at(0)), UserID(k.at(1))
		for rules, r := range tx.Member(s, u).Ratings {
			want(tx.get(rankingBucket, rankingKey(s, u, rules, r)) != nil, memberBucket, k)
		}
	}
	for k, entry := range tx.scan(pairingBucket, nil) {
		want(len(entry) == 16, pairingBucket, k)
	}
}
