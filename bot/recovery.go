package bot

import (
	"slices"

	"chessbot/bot/internal/command"
	"chessbot/bot/internal/discord"
	"chessbot/bot/internal/uptime"
	"chessbot/storage"
)

// load reads what the last run left of this process's servers.
func (b *bot) load() error {
	return b.store.View(func(tx *storage.Tx) error {
		servers := slices.DeleteFunc(tx.Servers(), func(s storage.ServerID) bool { return !b.shards.own(s) || s == command.ConsolePlace.Server })
		b.uptime.Load(tx, b.shards.count, servers, b.tick)
		for _, server := range servers {
			for g := range tx.RunningGames(server, 0) {
				b.games.put(g.Place, b.summarise(g))
			}
			for place := range tx.UnansweredPlaces(server) {
				b.unanswered[uptime.Group(server)] = append(b.unanswered[uptime.Group(server)], place)
			}
		}
		return nil
	})
}

// markBehind has each of a server's games catch up before it does anything else.
func (b *bot) markBehind(server storage.ServerID) (urgent, others []storage.Place) {
	urgent = slices.Clone(b.unanswered[server])
	b.games.each(server, func(place storage.Place, w *watched) {
		if w.hurried {
			urgent = append(urgent, place)
		} else {
			others = append(others, place)
		}
	})
	for _, place := range slices.Concat(urgent, others) {
		b.fallBehind(place)
	}
	return urgent, others
}

func (b *bot) fallBehind(place storage.Place) {
	// Missed moves are timed as of now, however long their channel waits for its turn.
	now, _ := b.uptime.Now(place.Server)
	b.queues.FallBehind(place, func() { b.catchUp(place, now) })
}

// catchUp plays the moves that were typed while the bot was away, and sends one
// board if it played any or an earlier change is still unanswered.
func (b *bot) catchUp(place storage.Place, since storage.Uptime) {
	s, ok := b.locate(place)
	if !ok {
		return
	}
	var highest storage.MessageID
	for _, req := range b.missed(place, s) {
		req.Missed, req.Uptime, highest = true, since, req.ID
		b.prepare(&req, s)
		b.watch(b.commands.Handle(req).Game)
	}
	// A move that was not legal then must not be played by a later catch-up.
	if highest != 0 {
		b.store.Later(func(tx *storage.Tx) { tx.Skip(place, highest) })
	}
	b.unasked(b.arrival(place), b.commands.Recap)
}

// missed returns the moves in a channel's history that are newer than all it has
// seen, and older than the live commands that wait.
func (b *bot) missed(place storage.Place, s site) (moves []command.Request) {
	if !b.games.has(place) || !s.permissions.Has(discord.View|discord.ReadHistory) {
		return nil
	}
	history, err := b.client.History(b.running, discord.ID(place.Channel))
	var seen storage.MessageID
	if err == nil {
		seen, err = b.lastSeen(place)
	}
	if discord.IsUnknownChannel(err) {
		b.abandon(place)
	} else if err != nil && b.running.Err() == nil {
		b.log.Warn("cannot read a channel's history for missed moves", "channel", place.Channel, "error", err)
	}
	live := b.queues.FirstWaiting(place)
	for i := 0; err == nil && i < len(history); i++ {
		m := &history[i]
		if id := storage.MessageID(m.ID); id <= seen || live != 0 && id >= live || m.Edited != "" {
			continue
		}
		if req, ok := b.recognise(place, m); ok && command.IsMove(req) {
			moves = append(moves, req)
		}
	}
	return moves
}

func (b *bot) lastSeen(place storage.Place) (seen storage.MessageID, err error) {
	// A skip may still be waiting for a commit. If that fails, so will any move.
	_ = b.store.Flush()
	err = b.store.View(func(tx *storage.Tx) error { seen = tx.LastSeen(place); return nil })
	return seen, err
}
