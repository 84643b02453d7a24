package source

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"slices"
)

// A Tree is the tracked files of one side of a change.
type Tree interface {
	Paths(ctx context.Context) ([]string, error)
	// Read fails with fs.ErrNotExist for anything but a tracked file.
	Read(ctx context.Context, path string) ([]byte, error)
	// Search lists the files that hold a word.
	Search(ctx context.Context, word string) ([]string, error)
}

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

// Search lists the files that hold a word.
func (t MemoryTree) Search(ctx context.Context, word string) ([]string, error) {
	paths, err := t.Paths(ctx)
	return slices.DeleteFunc(paths, func(path string) bool { return !bytes.Contains(t[path], []byte(word)) }), err
}
