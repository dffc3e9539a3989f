package club

import (
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// CheckShut stops or restarts a game's time, after a change in what the bot may do in its channel.
// The task follows from the running game and the chat's state, so it is never stored.
const CheckShut task.Kind[struct{}] = "check shut"

// PermissionsChanged has the time of a server's games stopped or restarted wherever the bot has lost or
// regained the right to post. A channel other than zero limits that to the games in it and in its threads.
func (c *Club) PermissionsChanged(server storage.ServerID, channel storage.ChannelID) {
	now, _ := c.Clock.Now(server)
	for _, game := range c.Index.list(server) {
		concerned := channel == 0 || channel == game.Place.Channel || channel == game.Parent
		if concerned && c.shutIsStale(game) {
			c.Tasks.Add(CheckShut.Only(game.Place, struct{}{}).At(now))
		}
	}
}

// UpdateShut brings the game that runs here up to date with whether the bot can post.
func (tx *Tx) UpdateShut() {
	m, err := tx.Running()
	if err != nil || m.Memo.ThreadLost || !m.SetShut(!tx.club.Channels.CanPost(tx.Place.Server, VenueOf(m))) {
		return
	}
	if m.Shut() {
		tx.Save(m)
	} else {
		tx.SaveAndShow(m, Notice{Kind: Reopened}) // The last board may never have been posted.
	}
	// The permissions may have changed back before the index showed this change.
	tx.afterCommit(func() { tx.club.PermissionsChanged(m.Place.Server, m.Place.Channel) })
}

func (c *Club) shutIsStale(game Listing) bool {
	return game.Shut == c.Channels.CanPost(game.Place.Server, Venue{Channel: game.Place.Channel, Parent: game.Parent})
}
