package bot

import (
	"errors"
	"slices"
	"time"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/chat/outbox"
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// catchUpPause spaces the attempts to save missed moves.
const catchUpPause = 10 * time.Second

// needCatchUp has each of a server's games catch up before it does anything else. It returns their places.
func (b *bot) needCatchUp(server storage.ServerID) (hurried, others []storage.Place) {
	hurried = b.club.Index.Places(server, func(game club.Listing) bool { return game.Fast })
	others = b.club.Index.Places(server, func(game club.Listing) bool { return !game.Fast })
	// Missed moves are timed as of the bot's return, however long their channel waits for its turn.
	returned, _ := b.uptime.Now(server)
	for _, place := range slices.Concat(hurried, others) {
		b.queues.NeedCatchUp(place, func() { b.catchUp(place, returned) })
	}
	return hurried, others
}

// skipIdleChannels calls off the catch-up where Discord's newest message is one that was dealt with.
// The cache must be fresh from the server's GUILD_CREATE, since no event keeps that id up to date.
func (b *bot) skipIdleChannels(places []storage.Place) {
	_ = b.store.View(func(tx *storage.Tx) error { // If it fails, they catch up.
		for _, place := range places {
			channel, _ := b.cache.Channel(outbox.GuildOf(place), discord.ID(place.Channel))
			newest := storage.MessageID(channel.LastMessage)
			if newest != 0 && newest <= tx.LastSeen(place) {
				b.queues.CancelCatchUp(place)
			} else {
				b.lastSeen.Note(place, newest)
			}
		}
		return nil
	})
}

// storeLastSeen has the next commit record how far each game's channel is dealt with.
func (b *bot) storeLastSeen() {
	for place, newest := range b.lastSeen.TakeSettled(b.queues) {
		if _, running := b.club.Index.At(place); running {
			b.store.Later(func(tx *storage.Tx) { tx.Skip(place, newest) })
		}
	}
}

// catchUp delivers what a place is owed, and applies what was typed while
// the bot was away. It holds the queue until that is read and saved, so no flag
// falls before.
func (b *bot) catchUp(place storage.Place, returned storage.Uptime) {
	// As of an uptime of zero, no timer is due.
	deliverWhatIsOwed := func() { b.tasks.Drain(place, task.Moment{Wall: time.Now()}) }
	deliverWhatIsOwed()
	defer deliverWhatIsOwed()
	gap := command.Gap{Moment: club.Moment{Place: place, Wall: time.Now(), Uptime: returned}}
	switch err := b.readGap(&gap); {
	case errors.Is(err, worker.ErrGone) || discord.IsUnknownChannel(err):
		b.club.ChannelDeleted(place)
		return
	case err != nil && b.running.Err() != nil:
		return
	case err != nil:
		b.log.Warn("cannot read a channel's history for missed moves", "channel", place.Channel, "error", err)
	}
	for b.commands.CatchUp(gap) != nil {
		select {
		case <-time.After(catchUpPause):
		case <-b.running.Done():
			return
		}
	}
}

func (b *bot) storedLastSeen(place storage.Place) (seen storage.MessageID, err error) {
	// A skip may still be waiting for a commit. If that fails, so will any move.
	_ = b.store.Flush()
	err = b.store.View(func(tx *storage.Tx) error { seen = tx.LastSeen(place); return nil })
	return seen, err
}

// mostMissed is how many messages a catch-up reads in one channel.
const mostMissed = 10_000

// readGap reads a channel's history, from the last message that the bot has dealt with up to the first
// live command that waits.
func (b *bot) readGap(gap *command.Gap) error {
	access, err := b.outbox.Access(b.running, gap.Place, club.Origin{})
	if _, running := b.club.Index.At(gap.Place); err != nil || !running || !b.outbox.CanReadHistory(gap.Place) {
		return err
	}
	if gap.Newest, err = b.storedLastSeen(gap.Place); err != nil {
		return err
	}
	channel := discord.ID(gap.Place.Channel)
	for read := 0; ; read += discord.HistoryPage {
		page, err := b.client.History(b.running, channel, discord.ID(gap.Newest))
		if err != nil {
			return err
		}
		live := b.queues.FirstWaiting(gap.Place)
		for _, m := range page {
			if live != 0 && storage.MessageID(m.ID) >= live {
				return nil
			}
			if read == mostMissed {
				newest, err := b.client.NewestMessage(b.running, channel)
				gap.TooLong, gap.Newest = true, storage.MessageID(max(newest, m.ID))
				return err
			}
			b.addToGap(gap, &m, access)
		}
		if len(page) < discord.HistoryPage {
			return nil
		}
	}
}

func (b *bot) addToGap(gap *command.Gap, m *discord.Message, access view.Access) {
	gap.Newest = storage.MessageID(m.ID)
	if m.Author.ID == b.cache.Self().ID {
		if board, isBoard := view.ReadBoard(gap.Newest, m.Content, m.FirstFile(), m.ComponentIDs()); isBoard {
			gap.Entries = append(gap.Entries, command.GapEntry{Board: board})
		}
		return
	}
	if req, ok := b.recognise(gap.Place, m, true); ok && m.Edited == "" && b.commands.Table.CountsWhileAway(req) {
		// The history does not tell a member's roles, so they have a player's rights and reach no other channel.
		req.Uptime, req.Access = gap.Uptime, access
		req.Member.CanView = func(storage.ChannelID, bool) bool { return false }
		req.Member.AdminOf = func(storage.ChannelID) bool { return false }
		req.BotIn = func(storage.ChannelID) (view.Access, bool) { return view.Access{}, false }
		gap.Entries = append(gap.Entries, command.GapEntry{Request: &req})
	}
}
