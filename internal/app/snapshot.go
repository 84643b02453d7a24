package app

import (
	"context"
	"errors"
	"io/fs"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// snapshot is the session's change as lifecycle takes it.
func (s *Session) snapshot(ctx context.Context) (lifecycle.Snapshot, error) {
	key, err := s.Key(ctx)
	if err == nil {
		err = s.Load(ctx, nil)
	}
	content := func(path string, side model.Side) ([]byte, bool) {
		text, err := s.Content(ctx, path, side)
		return text, err == nil
	}
	return lifecycle.Snapshot{Key: key, Change: s.Change(), Content: content}, err
}

// snapshotAt is an earlier snapshot of the record, or store.ErrNotFound.
func (s *Session) snapshotAt(ctx context.Context, key string) (lifecycle.Snapshot, error) {
	earlier, err := s.showingKept(ctx, key)
	if err != nil {
		return lifecycle.Snapshot{}, err
	}
	return earlier.snapshot(ctx)
}

// maxKeptFile bounds the contents kept of one file. Its hunks are always kept.
const maxKeptFile = 16 << 20

// keep stores the session's change with both sides of its files.
func (s *Session) keep(ctx context.Context) error {
	snapshot, err := s.snapshot(ctx)
	if err != nil {
		return err
	}
	return s.store.Keep(ctx, s.view, snapshot.Key, snapshot.Change, func(file model.File, side model.Side) ([]byte, error) {
		content, err := s.source.Content(ctx, file, side)
		if errors.Is(err, fs.ErrNotExist) || len(content) > maxKeptFile {
			return nil, store.ErrNotFound
		}
		return content, err
	})
}

// showingKept returns a session like s on one of the record's snapshots, or
// store.ErrNotFound. It ends when s does.
func (s *Session) showingKept(ctx context.Context, key string) (*Session, error) {
	kept, err := s.store.Snapshot(ctx, s.view, key)
	if err != nil {
		return nil, err
	}
	other := *s
	return other.showing(s.keptSource(kept)), nil
}
