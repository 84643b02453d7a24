package record

import (
	"context"
	"errors"
	"io/fs"

	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// snapshotAt is an earlier snapshot of the record, or store.ErrNotFound.
func (r *Record) snapshotAt(ctx context.Context, key string) (lifecycle.Snapshot, error) {
	r.holds.Add(ctx, key)
	kept, err := r.store.Snapshot(ctx, r.view, key)
	if err != nil {
		return lifecycle.Snapshot{}, err
	}
	return r.source.Beside(r.history.Stored(kept)).Snapshot(ctx)
}

// maxKeptFile bounds the contents kept of one file. Its hunks are always kept.
const maxKeptFile = 16 << 20

// keep stores a change with both sides of its files.
func (r *Record) keep(ctx context.Context, change *source.Loader) error {
	snapshot, err := change.Snapshot(ctx)
	if err != nil {
		return err
	}
	loaded, err := change.Excerpt(ctx)
	if err != nil {
		return err
	}
	r.holds.Add(ctx, snapshot.Key)
	return r.store.Keep(ctx, r.view, snapshot.Key, snapshot.Change, func(file model.File, side model.Side) ([]byte, error) {
		content, err := loaded.Content(ctx, file, side)
		if errors.Is(err, fs.ErrNotExist) || len(content) > maxKeptFile {
			return nil, store.ErrNotFound
		}
		return content, err
	})
}

// Collect drops, after a Sync, the snapshots that no window and nothing in the
// record needs any more.
func (r *Record) Collect(ctx context.Context) error {
	key, err := r.source.Key(ctx)
	if err != nil {
		return err
	}
	r.holds.KeepOnly(key)
	return r.store.Collect(ctx, r.view)
}
