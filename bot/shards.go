package bot

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"time"

	"chessbot/storage"
)

// shards says which of Discord's shards this process serves.
type shards struct {
	count int
	ids   []int
}

func newShards(config Config, advised int) shards {
	s := shards{cmp.Or(config.ShardCount, advised, 1), slices.Compact(slices.Sorted(slices.Values(config.ShardIDs)))}
	for id := 0; len(config.ShardIDs) == 0 && id < s.count; id++ {
		s.ids = append(s.ids, id)
	}
	return s
}

// own is the one test that guards timers, catch-up, downtime and removal.
func (s shards) own(server storage.ServerID) bool {
	return slices.Contains(s.ids, server.Shard(s.count))
}

// Prune returns the stored servers that are outside the configured shards, and
// deletes them if asked to. The bot must be stopped.
func Prune(config Config, remove bool) (servers []storage.ServerID, err error) {
	if config.ShardCount <= 0 || len(config.ShardIDs) == 0 {
		return nil, errors.New("set shard_count and shard_ids to the shards that this copy is to keep")
	}
	if _, err := os.Stat(config.Database); err != nil {
		return nil, err
	}
	store, err := storage.Open(config.Database)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	err = store.View(func(tx *storage.Tx) error {
		servers = slices.DeleteFunc(tx.Servers(), newShards(config, 0).own)
		return nil
	})
	for i := 0; remove && err == nil && i < len(servers); i++ {
		err = store.Update(func(tx *storage.Tx) error {
			tx.DeleteServer(servers[i])
			tx.NoteErasure(time.Now())
			return nil
		})
	}
	return servers, err
}
