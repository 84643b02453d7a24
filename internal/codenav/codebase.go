// Package codenav finds its way around a repository as it is at the head of a
// change: it opens files, searches for words, and finds where names are defined.
//
// It reads the reviewed commit, whatever is checked out. Results go by name and
// not by type, so a caller must expect namesakes. What cannot be read is left
// out of a result and is no error.
package codenav

import (
	"bytes"
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// maxFileBytes is the largest file that can be opened.
	maxFileBytes = 2 << 20
	// maxOpenFiles is how many files' lines are kept at once.
	maxOpenFiles = 16
)

// A Filter keeps paths out of a Codebase. The zero Filter keeps none out.
type Filter struct {
	// Hidden files are neither opened nor searched.
	Hidden func(path string) bool
	// Unsearched files, such as generated ones, can only be opened by name.
	Unsearched func(path string) bool
}

func (f Filter) hides(path string) bool { return f.Hidden != nil && f.Hidden(path) }

func (f Filter) keepsFromSearch(path string) bool {
	return f.hides(path) || (f.Unsearched != nil && f.Unsearched(path))
}

// A File is a text file at the head.
type File struct {
	Path    string
	Lines   []string
	Symbols outline.Outline
}

// A Codebase is the text files at the head of a change. It remembers what it
// has read, and is safe for concurrent use.
type Codebase struct {
	snapshot lifecycle.Snapshot
	tree     source.Tree
	filter   Filter
	changed  map[string]model.File

	files    memo[*File]
	outlines memo[outline.Outline]
	searches memo[SearchResult]
	folders  memo[map[string][]string]
}

// New returns a Codebase, and reads nothing yet. The tree is the repository at
// the snapshot's head. If it is nil, only the changed files are known.
func New(snapshot lifecycle.Snapshot, tree source.Tree, filter Filter) *Codebase {
	changed := make(map[string]model.File, len(snapshot.Change.Files))
	for _, f := range snapshot.Change.Files {
		changed[f.Path] = f
	}
	return &Codebase{snapshot: snapshot, tree: tree, filter: filter, changed: changed, files: memo[*File]{limit: maxOpenFiles}}
}

// Changed returns what the change does to a file, if it touches it.
func (c *Codebase) Changed(path string) (model.File, bool) {
	if c.filter.hides(path) {
		return model.File{}, false
	}
	f, changed := c.changed[path]
	return f, changed
}

// Content is a changed file on one side, where more than its hunks is known.
func (c *Codebase) Content(path string, side model.Side) ([]byte, bool) {
	f, changed := c.Changed(path)
	hasText := changed && !f.Binary && f.Exists(side)
	if !hasText || c.snapshot.Content == nil {
		return nil, false
	}
	return c.snapshot.Content(path, side)
}

// Open returns nil for a file that is hidden, missing, binary or too large.
func (c *Codebase) Open(ctx context.Context, path string) *File {
	return c.files.get(path, func() (*File, error) {
		data, err := c.read(ctx, path)
		if err != nil || len(data) > maxFileBytes || !IsText(data) {
			return nil, ctx.Err()
		}
		lines := diff.SplitLines(data)
		return &File{Path: path, Lines: lines, Symbols: outline.Parse(path, lines)}, nil
	})
}

// IsText goes by git's sign of a binary file.
func IsText(data []byte) bool { return bytes.IndexByte(data, 0) < 0 }

func (c *Codebase) read(ctx context.Context, path string) ([]byte, error) {
	if !fs.ValidPath(path) || c.filter.hides(path) {
		return nil, fs.ErrNotExist
	}
	if _, changed := c.changed[path]; changed {
		if data, ok := c.Content(path, model.Right); ok {
			return data, nil
		}
	} else if c.tree != nil {
		return c.tree.Read(ctx, path)
	}
	return nil, fs.ErrNotExist
}

// symbols is a file's outline, which unlike its lines is small enough to keep.
func (c *Codebase) symbols(ctx context.Context, path string) outline.Outline {
	return c.outlines.get(path, func() (outline.Outline, error) {
		file := c.Open(ctx, path)
		if file == nil {
			return nil, ctx.Err()
		}
		symbols := slices.Clone(file.Symbols)
		for i, s := range symbols { // or each would hold on to the whole text
			symbols[i].Name = strings.Clone(s.Name)
			symbols[i].Owner = strings.Clone(s.Owner)
			symbols[i].Signature = strings.Clone(s.Signature)
		}
		return symbols, nil
	})
}
