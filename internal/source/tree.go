package source

import (
	"context"
	"io/fs"
	"maps"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/git"
)

// A Tree is the tracked files of one side of a change.
type Tree interface {
	Paths(ctx context.Context) ([]string, error)
	// Read fails with fs.ErrNotExist for anything but a tracked file.
	Read(ctx context.Context, path string) ([]byte, error)
	// Search gives the files that hold a pattern as it finds them, and may give
	// others too. It stops at the first error from found.
	Search(ctx context.Context, pattern Pattern, found func(path string) error) error
}

// A Pattern is what a Tree is searched for.
type Pattern = git.Pattern

// A MemoryTree is a Tree held in memory, by path.
type MemoryTree map[string][]byte

// Paths lists every file.
func (t MemoryTree) Paths(context.Context) ([]string, error) { return slices.Sorted(maps.Keys(t)), nil }

// Read returns one file.
func (t MemoryTree) Read(_ context.Context, path string) ([]byte, error) {
	if text, ok := t[path]; ok {
		return text, nil
	}
	return nil, fs.ErrNotExist
}

// Search goes through the files in order.
func (t MemoryTree) Search(ctx context.Context, pattern Pattern, found func(path string) error) error {
	for _, path := range slices.Sorted(maps.Keys(t)) {
		if !pattern.MayMatch(string(t[path])) {
			continue
		}
		if err := found(path); err != nil {
			return err
		}
	}
	return ctx.Err()
}
