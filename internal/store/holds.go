package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
)

// collectLock is held while snapshots are dropped and while a hold is taken, so
// a hold either comes in time or finds its snapshot gone.
const collectLock = "collect"

// Holds keeps Collect, in any process, from the snapshots that one session
// uses. Each hold is a shared lock on a file, so it ends if its process dies.
// It is safe for concurrent use.
type Holds struct {
	store  *Store
	record int64

	mu    sync.Mutex
	locks map[string]*flock.Flock // by key; nil once closed
}

// NewHolds holds nothing yet. The caller closes it.
func (s *Store) NewHolds(view View) *Holds {
	return &Holds{store: s, record: view.Record, locks: map[string]*flock.Flock{}}
}

// Add holds the record's snapshot with this key. Call it before reading or
// keeping the snapshot. It reports no error, since a store in a folder where
// nothing can be locked should still be read, and is never collected.
func (h *Holds) Add(ctx context.Context, key string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.locks == nil || key == "" || h.locks[key] != nil {
		return
	}
	unlock, err := h.store.Lock(ctx, collectLock)
	if err != nil {
		return
	}
	defer unlock()
	lock := flock.New(filepath.Join(h.store.holdsDir(), holdName(h.record, key)))
	if os.MkdirAll(h.store.holdsDir(), 0o700) == nil && lock.RLock() == nil {
		h.locks[key] = lock
	}
}

// KeepOnly ends every hold but that on one key.
func (h *Holds) KeepOnly(key string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for other, lock := range h.locks {
		if other != key {
			lock.Close()
			delete(h.locks, other)
		}
	}
}

// Close ends every hold, and Add does nothing from then on.
func (h *Holds) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, lock := range h.locks {
		lock.Close()
	}
	h.locks = nil
}

func (s *Store) holdsDir() string { return filepath.Join(filepath.Dir(s.path), "locks", "snapshots") }

func holdName(record int64, key string) string {
	return fmt.Sprintf("%d-%s", record, url.QueryEscape(key))
}

// liveHolds names the holds of all processes, and removes the files of those
// that have ended. The caller has collectLock.
func (s *Store) liveHolds() (map[string]bool, error) {
	entries, err := os.ReadDir(s.holdsDir())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	live := map[string]bool{}
	for _, entry := range entries {
		lock := flock.New(filepath.Join(s.holdsDir(), entry.Name()))
		ended, err := lock.TryLock()
		lock.Close()
		if err == nil && ended {
			_ = os.Remove(lock.Path()) // an empty file that stays does no harm
		} else {
			live[entry.Name()] = true
		}
	}
	return live, nil
}
