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
	// polls is keyed by channel, while its crowd game runs.
	polls = storage.Table[Poll]{Name: "polls"}
	// votes is keyed by channel and member, for one turn.
	votes = storage.Table[vote.Choice]{Name: "votes"}
)

// ShowVotes edits a crowd's board to show the votes.
const ShowVotes task.Kind[struct{}] = "tally"

// A Poll is what a crowd game keeps beside the game.
type Poll struct {
	Starter storage.UserID `json:"starter,omitzero"`
	Tally   vote.Tally     `json:"tally,omitempty"`
	// Written is when the board was last edited.
	Written time.Time `json:"written,omitzero"`
}

// Current returns this channel's.
func (ballots Polls) Current() Poll {
	p, _ := polls.Get(ballots.tx.Tx, ballots.tx.Place.Server, uint64(ballots.tx.Place.Channel))
	return p
}

func (ballots Polls) putPoll(p Poll) {
	polls.Put(ballots.tx.Tx, p, ballots.tx.Place.Server, uint64(ballots.tx.Place.Channel))
}

// OwnsCrowd reports whether a member has started a crowd game in which nobody else has voted yet.
func (ballots Polls) OwnsCrowd(m match.Match, member storage.UserID) bool {
	return m.HasCrowd() && !m.Memo.Crowd.Contested && ballots.Current().Starter == member
}

// Vote counts a voter's choice. The turn's first opens the window.
func (ballots Polls) Vote(m match.Match, voter storage.UserID, choice vote.Choice) error {
	if err := cmp.Or(m.CheckVote(), ballots.tx.CheckMember(voter)); err != nil {
		return err
	}
	if choice.Move != 0 {
		if err := ballots.tx.checkPractice(m, voter, m.Play.Position().Play(choice.Move)); err != nil {
			return err
		}
	}
	p, channel := ballots.Current(), uint64(ballots.tx.Place.Channel)
	earlier, _ := votes.Get(ballots.tx.Tx, ballots.tx.Place.Server, channel, uint64(voter))
	votes.Put(ballots.tx.Tx, choice, ballots.tx.Place.Server, channel, uint64(voter))
	p.Tally = p.Tally.Cast(choice, earlier)
	ballots.putPoll(p)

	crowd := m.Memo.Crowd
	crowd.Closes, crowd.Contested = cmp.Or(crowd.Closes, ballots.tx.Uptime.Add(crowd.Window)), crowd.Contested || voter != p.Starter
	if crowd != m.Memo.Crowd {
		m.Memo.Crowd = crowd
		ballots.tx.Save(m)
	}
	ballots.showTally(p)
	return nil
}

func (ballots Polls) showTally(p Poll) {
	t := ShowVotes.Only(ballots.tx.Place, struct{}{})
	t.NotBefore = p.Written.Add(EditSpacing)
	ballots.tx.Schedule(t)
}

// RecordVotesShown notes that the board has been edited.
func (ballots Polls) RecordVotesShown() {
	if p := ballots.Current(); len(p.Tally) > 0 {
		p.Written = ballots.tx.Wall.UTC()
		ballots.putPoll(p)
	}
}

// closePoll acts on the votes, and forgets who cast them.
func (ballots Polls) closePoll(m match.Match) error {
	p := ballots.Current()
	offer, answered, err := m.Decide(p.Tally)
	if err != nil {
		return err
	}
	votes.Delete(ballots.tx.Tx, ballots.tx.Place.Server, uint64(ballots.tx.Place.Channel))
	ballots.putPoll(Poll{Starter: p.Starter, Written: p.Written})
	switch won := p.Tally.Winner(); {
	case won.Move != 0:
		ballots.tx.SaveAndShow(m, Notice{Kind: Moved, Answered: answered})
	case m.Ending != nil:
		ballots.tx.SaveAndShow(m, Notice{Kind: Ended})
	case offer != nil:
		ballots.tx.SaveAndShow(m, Notice{Kind: Offered, Offers: []storage.Offer{*offer}})
		fallthrough
	default:
		ballots.tx.SaveAndShow(m, Notice{Kind: Revote, DrawDeclined: won.Choice == vote.Draw && m.AgainstComputer()})
	}
	return nil
}

func (ballots Polls) dropPoll(channel storage.ChannelID) {
	polls.Delete(ballots.tx.Tx, ballots.tx.Place.Server, uint64(channel))
	votes.Delete(ballots.tx.Tx, ballots.tx.Place.Server, uint64(channel))
}

// crowdsOf returns the channels in which a member has started the running crowd game.
func (ballots Polls) crowdsOf(starter storage.UserID) (channels []storage.ChannelID) {
	for key, p := range polls.Scan(ballots.tx.Tx, ballots.tx.Place.Server) {
		if p.Starter == starter {
			channels = append(channels, storage.ChannelID(key[0]))
		}
	}
	return channels
}

// withdrawVotes takes a member's votes out of the count too, or else they could vote again.
func (ballots Polls) withdrawVotes(member storage.UserID) {
	server := ballots.tx.Place.Server
	var channels []uint64
	for key := range polls.Scan(ballots.tx.Tx, server) {
		channels = append(channels, key[0])
	}
	for _, channel := range channels {
		if choice, voted := votes.Get(ballots.tx.Tx, server, channel, uint64(member)); voted {
			there := ballots.tx.In(storage.ChannelID(channel))
			p := there.Polls().Current()
			p.Tally.Withdraw(choice)
			there.Polls().putPoll(p)
			there.Polls().showTally(p)
			votes.Delete(ballots.tx.Tx, server, channel, uint64(member))
		}
	}
}

func (ballots Polls) forgetInPolls(member storage.UserID) {
	for _, channel := range ballots.crowdsOf(member) {
		p := ballots.tx.In(channel).Polls().Current()
		p.Starter = 0
		ballots.tx.In(channel).Polls().putPoll(p)
	}
}

// challenger returns who has begun a game whose other side is given.
func (tx *Tx) challenger(m match.Match, other chess.Color) storage.UserID {
	if m.HasCrowd() {
		return tx.Polls().Current().Starter
	}
	return m.Seats[other.Other()].Member
}

// EditSpacing is the least time between two edits of a message.
const EditSpacing = 2 * time.Second

// Polls are the votes of a server's crowd games.
type Polls struct{ tx *Tx }

// Polls returns the server's, within this transaction.
func (tx *Tx) Polls() Polls { return Polls{tx} }
