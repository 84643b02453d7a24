package forge

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"slices"
	"sync"

	"github.com/gh-grippy/gh-grippy/model"
)

// A Tree is the files of one commit, fetched when they are first asked for.
type Tree struct {
	client *Client
	repo   model.Repository
	commit string

	mu        sync.Mutex
	entries   map[string]treeEntry // nil until listed
	truncated bool
	contents  sync.Map // by path; a nil value for a file that is not there
}

type treeEntry struct{ Path, Mode, Type, SHA string }

// Tree gives the files of a commit.
func (c *Client) Tree(repo model.Repository, commit string) *Tree {
	return &Tree{client: c, repo: repo, commit: commit}
}

// Paths lists the files, sorted. GitHub stops at 100,000.
func (t *Tree) Paths(ctx context.Context) ([]string, error) {
	entries, _, err := t.listing(ctx)
	paths := slices.Sorted(maps.Keys(entries))
	return slices.DeleteFunc(paths, func(path string) bool { return entries[path].Type != "blob" }), err
}

// Read returns a file, or fs.ErrNotExist.
func (t *Tree) Read(ctx context.Context, path string) ([]byte, error) {
	known, ok := t.contents.Load(path)
	if !ok {
		found, err := t.client.blobs(ctx, t.repo, []blobRequest{{t.commit, path, true}})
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

func (t *Tree) wholeListing(ctx context.Context) (map[string]treeEntry, error) {
	entries, truncated, err := t.listing(ctx)
	if truncated {
		err = errors.New("GitHub cannot list so many files; run this inside a clone of the repository")
	}
	return entries, err
}

func (t *Tree) listing(ctx context.Context) (entries map[string]treeEntry, truncated bool, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.entries == nil {
		var reply struct {
			Tree      []treeEntry
			Truncated bool
		}
		path := fmt.Sprintf("repos/%s/git/trees/%s?recursive=1", t.repo, url.PathEscape(t.commit))
		if err := t.client.getJSON(ctx, path, &reply); err != nil {
			return nil, false, err
		}
		t.entries = make(map[string]treeEntry, len(reply.Tree))
		t.truncated = reply.Truncated
		for _, entry := range reply.Tree {
			if entry.Type != "tree" {
				t.entries[entry.Path] = entry
			}
		}
	}
	return t.entries, t.truncated, nil
}
