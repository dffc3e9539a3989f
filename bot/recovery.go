package bot

import (
	"errors"
	"slices"
	"time"

	"chessbot/bot/internal/club"
	"chessbot/bot/internal/command"
	"chessbot/bot/internal/courier"
	"chessbot/bot/internal/discord"
	"chessbot/bot/internal/duty"
	"chessbot/storage"
)

// catchUpPause spaces the attempts to save missed moves.
const catchUpPause = 10 * time.Second

// fallBehind has each of a server's games catch up before it does anything else. It returns their places.
func (b *bot) fallBehind(server storage.ServerID) (hurried, others []storage.Place) {
	hurried = b.club.Roster.Places(server, func(game club.Listing) bool { return game.Hurried })
	others = b.club.Roster.Places(server, func(game club.Listing) bool { return !game.Hurried })
	// Missed moves are timed as of the bot's return, however long their channel waits for its turn.
	returned, _ := b.uptime.Now(server)
	for _, place := range slices.Concat(hurried, others) {
		b.lanes.FallBehind(place, func() { b.catchUp(place, returned) })
	}
	return hurried, others
}

// spareTheQuiet calls off the catch-up where Discord's newest message is one that was dealt with.
// The cache must be fresh from the server's GUILD_CREATE, since no event keeps that id up to date.
func (b *bot) spareTheQuiet(places []storage.Place) {
	_ = b.store.View(func(tx *storage.Tx) error { // if it fails, they catch up
		for _, place := range places {
			channel, _ := b.cache.Channel(courier.GuildOf(place), discord.ID(place.Channel))
			newest := storage.MessageID(channel.LastMessage)
			if newest != 0 && newest <= tx.LastSeen(place) {
				b.lanes.Spare(place)
			} else {
				b.hearing.Note(place, newest)
			}
		}
		return nil
	})
}

// storeHearing has the next commit record how far each game's channel is dealt with.
func (b *bot) storeHearing() {
	for place, newest := range b.hearing.TakeSettled(b.lanes) {
		if _, running := b.club.Roster.At(place); running {
			b.store.Later(func(tx *storage.Tx) { tx.Skip(place, newest) })
		}
	}
}

// catchUp delivers what a place is owed, and plays the moves that were typed while
// the bot was away. It holds the lane until they are read and saved, so no flag
// falls before that.
func (b *bot) catchUp(place storage.Place, returned storage.Uptime) {
	const noTimers = 0
	b.tasks.Drain(place, noTimers)
	defer b.tasks.Drain(place, noTimers)

	missed, err := b.missed(place, returned)
	switch {
	case errors.Is(err, duty.ErrGone) || discord.IsUnknownChannel(err):
		b.club.Gone(place)
	case err != nil && b.running.Err() == nil:
		b.log.Warn("cannot read a channel's history for missed moves", "channel", place.Channel, "error", err)
	}
	for b.commands.CatchUp(missed) != nil {
		select {
		case <-time.After(catchUpPause):
		case <-b.running.Done():
			return
		}
	}
}

// missed returns the moves in a channel's history that are newer than all it has
// seen, and older than the live commands that wait.
func (b *bot) missed(place storage.Place, returned storage.Uptime) (moves []command.Request, err error) {
	access, err := b.courier.Access(b.running, place, club.Origin{})
	if _, running := b.club.Roster.At(place); err != nil || !running || !b.courier.CanReadHistory(place) {
		return nil, err
	}
	history, err := b.client.History(b.running, discord.ID(place.Channel))
	if err != nil {
		return nil, err
	}
	seen, err := b.lastSeen(place)
	if err != nil {
		return nil, err
	}
	live := b.lanes.FirstWaiting(place)
	for _, m := range history {
		if id := storage.MessageID(m.ID); id <= seen || live != 0 && id >= live || m.Edited != "" {
			continue
		}
		if req, ok := b.recognise(place, &m); ok && command.IsMove(req) {
			req.Uptime, req.Access = returned, access
			moves = append(moves, req)
		}
	}
	return moves, nil
}

func (b *bot) lastSeen(place storage.Place) (seen storage.MessageID, err error) {
	// A skip may still be waiting for a commit. If that fails, so will any move.
	_ = b.store.Flush()
	err = b.store.View(func(tx *storage.Tx) error { seen = tx.LastSeen(place); return nil })
	return seen, err
}
