package git

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

// A Tree is the tracked files of a commit, the index or the working tree. It
// gives nothing else: no ignored file, no submodule, nothing behind a link.
type Tree struct {
	repo    *Repo
	commit  string
	place   place
	cleaner *cleaner // for the working tree

	mu    sync.Mutex
	blobs map[string]string // by path; nil until first needed
}

// TreeAt gives the files of a commit.
func (r *Repo) TreeAt(ctx context.Context, revision string) (*Tree, error) {
	commit, err := r.Resolve(ctx, revision)
	if err != nil {
		return nil, err
	}
	return &Tree{repo: r, commit: commit}, nil
}

func (t *Tree) list(ctx context.Context) (map[string]string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.blobs != nil {
		return t.blobs, nil
	}
	args := []string{"ls-files", "-z", "--stage"}
	idColumn := 1
	if t.place == inCommit {
		args = []string{"ls-tree", "-z", "-r", "--full-tree", t.repo.treeOf(t.commit)}
		idColumn = 2
	}
	records, err := t.repo.records(ctx, args...)
	if err != nil {
		return nil, err
	}
	t.blobs = make(map[string]string, len(records))
	for _, record := range records {
		metadata, path, _ := strings.Cut(record, "\t")
		if columns := strings.Fields(metadata); columns[0] != modeSubmodule {
			t.blobs[path] = columns[idColumn]
		}
	}
	return t.blobs, nil
}

// Paths lists the files, sorted.
func (t *Tree) Paths(ctx context.Context) ([]string, error) {
	blobs, err := t.list(ctx)
	return slices.Sorted(maps.Keys(blobs)), err
}

// Read returns a file, or fs.ErrNotExist. A link's content is its target's name.
func (t *Tree) Read(ctx context.Context, path string) ([]byte, error) {
	blobs, err := t.list(ctx)
	if err != nil {
		return nil, err
	}
	id, tracked := blobs[path]
	if !tracked {
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	if t.place == inWorktree {
		content, err := t.cleaner.read(ctx, path)
		return diff.AsText(content), err
	}
	blob, err := t.repo.objects.read(ctx, id)
	return diff.AsText(blob.content), err
}
