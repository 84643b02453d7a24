package store

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Lock waits for a named lock that all processes on this store share. The
// system releases it if the holder dies.
func (s *Store) Lock(ctx context.Context, name string) (unlock func(), err error) {
	return s.lock(ctx, name, (*flock.Flock).TryLockContext)
}

// ShareLock is Lock for one that many may hold at once.
func (s *Store) ShareLock(ctx context.Context, name string) (unlock func(), err error) {
	return s.lock(ctx, name, (*flock.Flock).TryRLockContext)
}

// Locked reports whether anyone holds a named lock.
func (s *Store) Locked(name string) bool {
	lock := flock.New(s.lockPath(name), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryLock()
	return err == nil && !free
}

func (s *Store) lock(ctx context.Context, name string, take func(*flock.Flock, context.Context, time.Duration) (bool, error)) (unlock func(), err error) {
	const pollEvery = 20 * time.Millisecond
	path := s.lockPath(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("take the %s lock: %w", name, err)
	}
	lock := flock.New(path)
	if _, err := take(lock, ctx, pollEvery); err != nil {
		return nil, fmt.Errorf("take the %s lock: %w", name, err)
	}
	return func() { lock.Close() }, nil
}

func (s *Store) lockPath(name string) string {
	return filepath.Join(filepath.Dir(s.path), "locks", url.QueryEscape(name))
}
