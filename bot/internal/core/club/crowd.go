package club

import (
	"cmp"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/vote"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

var (
	polls = storage.Table[Poll]{Name: "polls"}        // by channel, while its crowd game runs
	votes = storage.Table[vote.Choice]{Name: "votes"} // by channel and member, for one turn
)

// ShowVotes edits a crowd's board to show the votes.
const ShowVotes task.Kind[struct{}] = "tally"

// A Poll is what a crowd game keeps beside the game.
type Poll struct {
	Starter storage.UserID `json:"starter,omitzero"`
	Tally   vote.Tally     `json:"tally,omitempty"`
	Written time.Time      `json:"written,omitzero"` // when the board was last edited
}

// Poll returns this channel's.
func (tx *Tx) Poll() Poll {
	p, _ := polls.Get(tx.Tx, tx.Place.Server, uint64(tx.Place.Channel))
	return p
}

func (tx *Tx) putPoll(p Poll) { polls.Put(tx.Tx, p, tx.Place.Server, uint64(tx.Place.Channel)) }

// OwnsCrowd reports whether a member has started a crowd game in which nobody else has voted yet.
func (tx *Tx) OwnsCrowd(m match.Match, member storage.UserID) bool {
	return m.HasCrowd() && !m.Memo.Crowd.Contested && tx.Poll().Starter == member
}

// Vote counts a voter's choice. The turn's first opens the window.
func (tx *Tx) Vote(m match.Match, voter storage.UserID, choice vote.Choice) error {
	if err := cmp.Or(m.CheckVote(), tx.CheckMember(voter)); err != nil {
		return err
	}
	if choice.Move != 0 {
		if err := tx.checkPractice(m, voter, m.Play.Position().Play(choice.Move)); err != nil {
			return err
		}
	}
	p, channel := tx.Poll(), uint64(tx.Place.Channel)
	earlier, _ := votes.Get(tx.Tx, tx.Place.Server, channel, uint64(voter))
	votes.Put(tx.Tx, choice, tx.Place.Server, channel, uint64(voter))
	p.Tally = p.Tally.Cast(choice, earlier)
	tx.putPoll(p)

	crowd := m.Memo.Crowd
	crowd.Closes, crowd.Contested = cmp.Or(crowd.Closes, tx.Uptime.Add(crowd.Window)), crowd.Contested || voter != p.Starter
	if crowd != m.Memo.Crowd {
		m.Memo.Crowd = crowd
		tx.Save(m)
	}
	tx.showTally(p)
	return nil
}

func (tx *Tx) showTally(p Poll) {
	t := ShowVotes.Only(tx.Place, struct{}{})
	t.NotBefore = p.Written.Add(EditSpacing)
	tx.Schedule(t)
}

// RecordVotesShown notes that the board has been edited.
func (tx *Tx) RecordVotesShown() {
	if p := tx.Poll(); len(p.Tally) > 0 {
		p.Written = tx.Wall.UTC()
		tx.putPoll(p)
	}
}

// closePoll acts on the votes, and forgets who cast them.
func (tx *Tx) closePoll(m match.Match) error {
	p := tx.Poll()
	offer, answered, err := m.Decide(p.Tally)
	if err != nil {
		return err
	}
	votes.Delete(tx.Tx, tx.Place.Server, uint64(tx.Place.Channel))
	tx.putPoll(Poll{Starter: p.Starter, Written: p.Written})
	switch won := p.Tally.Winner(); {
	case won.Move != 0:
		tx.SaveAndShow(m, Notice{Kind: Moved, Answered: answered})
	case m.Ending != nil:
		tx.SaveAndShow(m, Notice{Kind: Ended})
	case offer != nil:
		tx.SaveAndShow(m, Notice{Kind: Offered, Offers: []storage.Offer{*offer}})
		fallthrough
	default:
		tx.SaveAndShow(m, Notice{Kind: Revote, DrawDeclined: won.Choice == vote.Draw && m.AgainstComputer()})
	}
	return nil
}

func (tx *Tx) dropPoll(channel storage.ChannelID) {
	polls.Delete(tx.Tx, tx.Place.Server, uint64(channel))
	votes.Delete(tx.Tx, tx.Place.Server, uint64(channel))
}

// crowdsOf returns the channels in which a member has started the running crowd game.
func (tx *Tx) crowdsOf(starter storage.UserID) (channels []storage.ChannelID) {
	for key, p := range polls.Scan(tx.Tx, tx.Place.Server) {
		if p.Starter == starter {
			channels = append(channels, storage.ChannelID(key[0]))
		}
	}
	return channels
}

// withdrawVotes takes a member's votes out of the count too, or else they could vote again.
func (tx *Tx) withdrawVotes(member storage.UserID) {
	server := tx.Place.Server
	var channels []uint64
	for key := range polls.Scan(tx.Tx, server) {
		channels = append(channels, key[0])
	}
	for _, channel := range channels {
		if choice, voted := votes.Get(tx.Tx, server, channel, uint64(member)); voted {
			there := tx.In(storage.ChannelID(channel))
			p := there.Poll()
			p.Tally.Withdraw(choice)
			there.putPoll(p)
			there.showTally(p)
			votes.Delete(tx.Tx, server, channel, uint64(member))
		}
	}
}

func (tx *Tx) forgetInPolls(member storage.UserID) {
	for _, channel := range tx.crowdsOf(member) {
		p := tx.In(channel).Poll()
		p.Starter = 0
		tx.In(channel).putPoll(p)
	}
}

// challenger returns who has begun a game whose other side is given.
func (tx *Tx) challenger(m match.Match, other chess.Color) storage.UserID {
	if m.HasCrowd() {
		return tx.Poll().Starter
	}
	return m.Seats[other.Other()].Member
}

// EditSpacing is the least time between two edits of a message.
const EditSpacing = 2 * time.Second
