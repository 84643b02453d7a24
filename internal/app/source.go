package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A source is where a change comes from: git, GitHub, a patch or the store.
type source interface {
	// Change lists the files at once. They need not have their hunks.
	Change() model.Change
	// Stream gives every listed file, in order and with its hunks.
	Stream(ctx context.Context, each func(model.File) error) error
	// Content gives one side of a streamed file, or fs.ErrNotExist if the
	// source will never have it.
	Content(ctx context.Context, file model.File, side model.Side) ([]byte, error)
	// Tree reaches beyond the changed files, and is nil where the source cannot.
	Tree(side model.Side) review.Tree
	Close()
}

// A gitSource reads a change from the clone.
type gitSource struct{ *git.Comparison }

func (g gitSource) Tree(side model.Side) review.Tree { return g.Comparison.Tree(side) }

// A storedSource reads a change that the store kept.
type storedSource struct {
	store *store.Store
	kept  store.Snapshot
}

func (s storedSource) key() string { return s.kept.Key }

func (s storedSource) Change() model.Change { return s.kept.Change }

func (s storedSource) Stream(ctx context.Context, each func(model.File) error) error {
	return s.store.Stream(ctx, s.kept, each)
}

func (s storedSource) Content(ctx context.Context, file model.File, side model.Side) ([]byte, error) {
	content, err := s.store.Blob(ctx, file.Blob(side))
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("the contents of %s were not kept: %w", file.Path, fs.ErrNotExist)
	}
	return content, err
}

func (storedSource) Tree(model.Side) review.Tree { return nil }

func (storedSource) Close() {}
