package storage

import (
	"iter"
	"math"
	"time"

	"chessbot/chess"
)

// A Member is what one server keeps of a user. The zero value is a newcomer.
type Member struct {
	NoPings bool `json:"no_pings,omitzero"`
	// OwnView is set if their side is at the bottom.
	OwnView bool                   `json:"own_view,omitzero"`
	Ratings map[chess.Rules]Rating `json:"ratings,omitempty"`
}

// A Rating is a member's Glicko-2 rating under one rule set, and their record.
type Rating struct {
	Value       float64 `json:"value"`
	Deviation   float64 `json:"deviation"`
	Volatility  float64 `json:"volatility"`
	Provisional bool    `json:"provisional,omitzero"`
	Wins        int     `json:"wins,omitzero"`
	Draws       int     `json:"draws,omitzero"`
	Losses      int     `json:"losses,omitzero"`
}

// Member returns what a server keeps of a user.
func (tx *Tx) Member(s ServerID, u UserID) (m Member) {
	tx.getRecord(memberBucket, memberKey(s, u), &m)
	return m
}

// PutMember replaces it.
func (tx *Tx) PutMember(s ServerID, u UserID, m Member) {
	tx.unrank(s, u)
	tx.putRecord(memberBucket, memberKey(s, u), m)
	for rules, r := range m.Ratings {
		tx.put(rankingBucket, rankingKey(s, u, rules, r), []byte{1})
	}
}

func (tx *Tx) unrank(s ServerID, u UserID) {
	for rules, r := range tx.Member(s, u).Ratings {
		tx.put(rankingBucket, rankingKey(s, u, rules, r), nil)
	}
}

// rankingKey sorts settled ratings first, and higher ones first among them.
func rankingKey(s ServerID, u UserID, rules chess.Rules, r Rating) key {
	var provisional uint64
	if r.Provisional {
		provisional = 1
	}
	// The bits of positive floats sort as the floats do.
	inverted := ^math.Float64bits(max(r.Value, 0))
	return serverKey(s).number(uint64(rules)).number(provisional).number(inverted).number(uint64(u))
}

// Ranking yields a server's rated members from the top, provisional ratings last.
func (tx *Tx) Ranking(s ServerID, rules chess.Rules) iter.Seq2[UserID, Rating] {
	return func(yield func(UserID, Rating) bool) {
		for k := range tx.scan(rankingBucket, serverKey(s).number(uint64(rules))) {
			if u := UserID(k.at(4)); !yield(u, tx.Member(s, u).Ratings[rules]) {
				return
			}
		}
	}
}

func pairingKey(s ServerID, a, b UserID) key {
	return memberKey(s, min(a, b)).number(uint64(max(a, b)))
}

func utcDay(t time.Time) uint64 { return uint64(t.Unix() / (24 * 60 * 60)) }

// RatedGames returns how many rated games two members have begun on a UTC day.
// Only the latest day is kept.
func (tx *Tx) RatedGames(s ServerID, a, b UserID, day time.Time) int {
	if entry := tx.get(pairingBucket, pairingKey(s, a, b)); entry.at(0) == utcDay(day) {
		return int(entry.at(1))
	}
	return 0
}

// PutRatedGames sets that count.
func (tx *Tx) PutRatedGames(s ServerID, a, b UserID, day time.Time, count int) {
	tx.put(pairingBucket, pairingKey(s, a, b), key{}.number(utcDay(day)).number(uint64(count)))
}
