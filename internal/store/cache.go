package store

import (
	"context"
	"errors"
	"time"
)

// A Cache holds answers that can be had again, such as a model's. Any record
// can read an entry; it is forgotten with the record that wrote it.
type Cache struct {
	store    *Store
	view     View
	maxBytes int64
}

// Cache returns the store's cache, which drops the least recently used entries
// beyond maxBytes.
func (s *Store) Cache(view View, maxBytes int64) Cache { return Cache{s, view, maxBytes} }

// Get returns the value under a key, and whether there is one.
func (c Cache) Get(ctx context.Context, key string) ([]byte, bool, error) {
	type entry struct {
		value  []byte
		usedAt int64
	}
	found, err := Get(ctx, c.store, c.view, func(tx *Tx) (entry, error) {
		fields := func(e *entry) []any { return []any{&e.value, &e.usedAt} }
		return one(tx, fields, "SELECT value, used_at FROM cache WHERE key = ?", key)
	})
	if errors.Is(err, ErrNotFound) {
		return nil, false, nil
	}
	// Noting every use would turn each hit into a write to the disk.
	if err == nil && time.Since(time.Unix(0, found.usedAt)) > 24*time.Hour {
		err = c.store.Update(ctx, View{}, func(tx *Tx) error {
			return tx.exec("UPDATE cache SET used_at = ? WHERE key = ?", time.Now().UnixNano(), key)
		})
	}
	return found.value, err == nil, err
}

// Put stores a value under a key.
func (c Cache) Put(ctx context.Context, key string, value []byte) error {
	return c.store.Update(ctx, View{}, func(tx *Tx) error {
		err := tx.exec("INSERT OR REPLACE INTO cache (key, record_id, used_at, size, value) VALUES (?, ?, ?, ?, coalesce(?, x''))",
			key, c.view.Record, time.Now().UnixNano(), len(key)+len(value), value)
		if err != nil {
			return err
		}
		total, err := one(tx, scalar[int64], "SELECT sum(size) FROM cache")
		if err != nil || total <= c.maxBytes {
			return err
		}
		// Trimming below the limit keeps the next puts from trimming again.
		return tx.exec(`DELETE FROM cache WHERE rowid IN (SELECT entry FROM (
			SELECT rowid AS entry, sum(size) OVER (ORDER BY used_at DESC) AS newer FROM cache) WHERE newer > ?)`,
			c.maxBytes*9/10)
	})
}
