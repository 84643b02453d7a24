package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// Stored reads a change that the store kept. The store has no trees, so they
// come from the given function, which may be nil.
func Stored(db *store.Store, kept store.Snapshot, trees func(model.Side) Tree) Source {
	return storedSource{db, kept, trees}
}

type storedSource struct {
	store *store.Store
	kept  store.Snapshot
	trees func(model.Side) Tree
}

func (s storedSource) Origin() Origin { return Origin{Kind: FromStore, Key: s.kept.Key} }

func (s storedSource) Change() model.Change { return s.kept.Change }

func (s storedSource) Stream(ctx context.Context, each func(model.File) error) error {
	return s.store.Stream(ctx, s.kept, each)
}

func (s storedSource) Content(ctx context.Context, file model.File, side model.Side) ([]byte, error) {
	content, err := s.store.Blob(ctx, file.Blob(side))
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("the contents of %s were not kept: %w", file.Path, fs.ErrNotExist)
	}
	return diff.AsText(content), err
}

func (s storedSource) Tree(side model.Side) Tree {
	if s.trees == nil {
		return nil
	}
	return s.trees(side)
}

func (storedSource) Close() {}
