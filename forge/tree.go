package forge

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Tree is the files of one commit, fetched when they are first asked for.
type Tree struct {
	client *Client
	repo   model.Repository
	commit string

	mu        sync.Mutex
	entries   map[string]host.TreeEntry // nil until listed
	truncated bool
	contents  sync.Map // by path; a nil value for a file that is not there
}

// Tree gives the files of a commit.
func (c *Client) Tree(repo model.Repository, commit string) *Tree {
	return &Tree{client: c, repo: repo, commit: commit}
}

// Paths lists the files, sorted. A host may stop at 100,000.
func (t *Tree) Paths(ctx context.Context) ([]string, error) {
	entries, _, err := t.listing(ctx)
	paths := slices.Sorted(maps.Keys(entries))
	return slices.DeleteFunc(paths, func(path string) bool { return entries[path].Type != "blob" }), err
}

// Read returns a file, or fs.ErrNotExist.
func (t *Tree) Read(ctx context.Context, path string) ([]byte, error) {
	known, ok := t.contents.Load(path)
	if !ok {
		found, err := public(t.client.host.Blobs(ctx, t.repo, []host.BlobRequest{{Commit: t.commit, Path: path, WithText: true}}))
		if err == nil && found[0].Oid != "" {
			known, err = t.client.content(ctx, t.repo, found[0], nil)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		t.contents.Store(path, known)
	}
	if known == nil {
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	return known.([]byte), nil
}

func (t *Tree) wholeListing(ctx context.Context) (map[string]host.TreeEntry, error) {
	entries, truncated, err := t.listing(ctx)
	if truncated {
		err = errors.New(t.repo.Kind.Name() + " cannot list so many files; run this inside a clone of the repository")
	}
	return entries, err
}

func (t *Tree) listing(ctx context.Context) (entries map[string]host.TreeEntry, truncated bool, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.entries == nil {
		listed, cut, err := t.client.host.Tree(ctx, t.repo, t.commit)
		if err != nil {
			return nil, false, publicError(err)
		}
		t.entries = make(map[string]host.TreeEntry, len(listed))
		t.truncated = cut
		for _, entry := range listed {
			if entry.Type != "tree" {
				t.entries[entry.Path] = entry
			}
		}
	}
	return t.entries, t.truncated, nil
}

// content returns a blob's exact bytes: the guess or its text if either has the
// blob's id, and otherwise a download.
func (c *Client) content(ctx context.Context, repo model.Repository, b host.Blob, guess []byte) ([]byte, error) {
	if b.Oid == "" {
		return nil, nil
	}
	for _, known := range [][]byte{guess, []byte(b.Text)} {
		if b.Matches(known) {
			return known, nil
		}
	}
	if b.ByteSize > host.MaxBlobBytes {
		return nil, fmt.Errorf("a file of %d MiB is too large to download; the limit is %d", b.ByteSize>>20, host.MaxBlobBytes>>20)
	}
	return public(c.host.Download(ctx, repo, b))
}
