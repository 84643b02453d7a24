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
	const pollEvery = 20 * time.Millisecond
	dir := filepath.Join(filepath.Dir(s.path), "locks")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("take the %s lock: %w", name, err)
	}
	lock := flock.New(filepath.Join(dir, url.QueryEscape(name)))
	if _, err := lock.TryLockContext(ctx, pollEvery); err != nil {
		return nil, fmt.Errorf("take the %s lock: %w", name, err)
	}
	return func() { lock.Close() }, nil
}
