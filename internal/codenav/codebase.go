// Package codenav finds its way around a repository as it is on either side of a
// change: it opens and searches files, and finds where names are defined and used.
//
// It reads the reviewed commit, whatever is checked out. Results go by name, and
// are ranked by what the code says, not by a compiler, so a caller must expect
// namesakes. What cannot be read is left out of a result, which is then partial.
// The only error is that of a cancelled context.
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

// A File is a text file on one side.
type File struct {
	Path    string
	Lines   []string
	Symbols outline.Outline
}

// A Codebase is the text files on one side of a change. Its paths are those of
// that side, though a renamed file can also be asked for by its other name. It
// remembers what it has read, and is safe for concurrent use.
type Codebase struct {
	side     model.Side
	other    *Codebase
	snapshot lifecycle.Snapshot
	tree     source.Tree
	filter   Filter
	// changed has a renamed file under both of its names.
	changed map[string]*model.File

	files    memo[*File]
	sources  memo[*outline.Source]
	folders  memo[map[string][]string]
	modules  memo[string]
	listing  memo[*listing]
	names    memo[*occurrences]
	results  memo[Result]
	searches memo[Matches]
}

// New returns the head's Codebase, and reads nothing yet. The tree, which may be
// that of either side, gives the unchanged files. If it is nil, only the changed
// files are known.
func New(snapshot lifecycle.Snapshot, tree source.Tree, filter Filter) *Codebase {
	files := snapshot.Change.Files
	onSide := func(side model.Side) *Codebase {
		c := &Codebase{side: side, snapshot: snapshot, tree: tree, filter: filter, changed: map[string]*model.File{}}
		c.files.limit = maxOpenFiles / 2
		c.sources.limit = maxSourceBytes
		c.sources.weigh = func(s *outline.Source) int { return len(s.Text) }
		c.names.limit = maxKeptNames
		c.results.limit = maxKeptResults
		c.searches.limit = maxKeptResults
		for i, f := range files {
			c.changed[f.Path] = &files[i]
		}
		for i, f := range files {
			// A new file may have taken the old name.
			if f.Status == model.Renamed && (side == model.Left || c.changed[f.OldPath] == nil) {
				c.changed[f.OldPath] = &files[i]
			}
		}
		return c
	}
	head := onSide(model.Right)
	head.other = onSide(model.Left)
	head.other.other = head
	return head
}

// On gives the same repository on a side: the base for model.Left, else the head.
func (c *Codebase) On(side model.Side) *Codebase {
	if (side == model.Left) == (c.side == model.Left) {
		return c
	}
	return c.other
}

// Changed returns what the change does to a file, if it touches it.
func (c *Codebase) Changed(path string) (model.File, bool) {
	f := c.changed[path]
	if f == nil || c.filter.hides(path) || c.filter.hides(f.Path) {
		return model.File{}, false
	}
	return *f, true
}

// pathOf is the name that a file has on this side, or "" if it is not there.
func (c *Codebase) pathOf(path string) string {
	f := c.changed[path]
	switch {
	case f == nil:
		return path
	case c.side == model.Right && f.Exists(model.Right):
		return f.Path
	case !f.Exists(c.side), f.Status == model.Copied:
		return ""
	case f.Status == model.Renamed:
		return f.OldPath
	}
	return f.Path
}

// Content is a changed file on one side, where more than its hunks is known.
func (c *Codebase) Content(path string, side model.Side) ([]byte, bool) {
	f, changed := c.Changed(path)
	hasText := changed && !f.Binary && f.Exists(side)
	if !hasText || c.snapshot.Content == nil {
		return nil, false
	}
	return c.snapshot.Content(f.Path, side)
}

// Open returns nil for a file that is hidden, missing, binary or too large, and
// for one of which only the hunks are known.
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
	if c.changed[path] != nil {
		if data, ok := c.Content(path, c.side); ok {
			return data, nil
		}
	} else if c.tree != nil {
		return c.tree.Read(ctx, path)
	}
	return nil, fs.ErrNotExist
}

// text is as much of a file as can be searched: all of it, or else its hunks with
// empty lines between them.
func (c *Codebase) text(ctx context.Context, path string) (text string, whole bool) {
	data, err := c.read(ctx, path)
	switch {
	case err == nil && !IsText(data):
		return "", true
	case err == nil && len(data) <= maxFileBytes:
		return string(data), true
	}
	f, _ := c.Changed(path)
	var known strings.Builder
	next := 1
	for _, hunk := range f.Hunks {
		for _, line := range hunk.Lines {
			number := line.Number(c.side)
			if number < next || known.Len()+number-next+len(line.Text) > maxFileBytes {
				continue
			}
			known.WriteString(strings.Repeat("\n", number-next) + line.Text + "\n")
			next = number + 1
		}
	}
	return known.String(), f.Binary
}

// touchedLines are the lines of a file that the change added, or on the base's
// side deleted, in order.
func (c *Codebase) touchedLines(path string) []int {
	f, _ := c.Changed(path)
	var lines []int
	for _, hunk := range f.Hunks {
		for _, line := range hunk.Lines {
			if line.Number(c.other.side) == 0 {
				lines = append(lines, line.Number(c.side))
			}
		}
	}
	slices.Sort(lines)
	return lines
}
