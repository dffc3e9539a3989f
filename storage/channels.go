package storage

import (
	"iter"
	"slices"
)

// rememberedClaims is how far out of order Discord may deliver a channel's commands.
const rememberedClaims = 32

// claims is what a channel has handled. It is stored as its numbers in a row.
type claims struct {
	// floor and all below it count as handled.
	floor MessageID
	// skipped is the highest that was seen and passed over.
	skipped MessageID
	// recent holds the handled ones above floor, ascending.
	recent []MessageID
}

func (tx *Tx) claims(p Place) claims {
	value := tx.get(channelBucket, placeKey(p).tag('c'))
	c := claims{MessageID(value.at(0)), MessageID(value.at(1)), make([]MessageID, 0, rememberedClaims+1)}
	for i := 2; i < len(value)/8; i++ {
		c.recent = append(c.recent, MessageID(value.at(i)))
	}
	return c
}

func (tx *Tx) putClaims(p Place, c claims) {
	value := make(key, 0, 8*(2+len(c.recent))).number(uint64(c.floor)).number(uint64(c.skipped))
	for _, id := range c.recent {
		value = value.number(uint64(id))
	}
	tx.put(channelBucket, placeKey(p).tag('c'), value)
}

// Claim records that a command is handled, and reports false if it already was.
func (tx *Tx) Claim(p Place, id MessageID) bool {
	c := tx.claims(p)
	at, found := slices.BinarySearch(c.recent, id)
	if found || id <= c.floor {
		return false
	}
	if c.recent = slices.Insert(c.recent, at, id); len(c.recent) > rememberedClaims {
		c.floor, c.recent = c.recent[0], c.recent[1:]
	}
	tx.putClaims(p, c)
	return true
}

// Skip raises LastSeen without claiming the command.
func (tx *Tx) Skip(p Place, id MessageID) {
	c := tx.claims(p)
	c.skipped = max(c.skipped, id)
	tx.putClaims(p, c)
}

// LastSeen returns the highest id that was claimed or skipped in a place.
func (tx *Tx) LastSeen(p Place) MessageID {
	c := tx.claims(p)
	return slices.Max(append(c.recent, c.skipped))
}

// Unanswered marks a place whose game has changed, until the reply is known to be sent.
type Unanswered struct {
	ReplyTo MessageID `json:"reply_to,omitzero"`
	// Nonce lets Discord drop a second send.
	Nonce string `json:"nonce"`
}

// Unanswered returns a place's mark, if it has one.
func (tx *Tx) Unanswered(p Place) (mark Unanswered, ok bool) {
	ok = tx.getRecord(unansweredBucket, placeKey(p), &mark)
	return mark, ok
}

// PutUnanswered sets a place's mark. The zero mark clears it.
func (tx *Tx) PutUnanswered(p Place, mark Unanswered) {
	if mark == (Unanswered{}) {
		tx.put(unansweredBucket, placeKey(p), nil)
	} else {
		tx.putRecord(unansweredBucket, placeKey(p), mark)
	}
}

// UnansweredPlaces yields a server's marked places.
func (tx *Tx) UnansweredPlaces(s ServerID) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		for k := range tx.scan(unansweredBucket, serverKey(s)) {
			if !yield(k.place()) {
				return
			}
		}
	}
}
