package review

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/outline"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxSourceBytes is the largest file that serves as context. A larger one that
// changed is still read, hunk by hunk.
const maxSourceBytes = 2 << 20

// openSources is how many files' lines are kept at once.
const openSources = 16

// A source is a text file at the head.
type source struct {
	path    string
	lines   []string
	symbols outline.Outline
}

// A codebase is all that the model may see: the text files at the head, less
// those that the repository ignores. It remembers what it has read.
type codebase struct {
	subject Subject
	changed map[string]model.File

	sources  memo[*source]
	outlines memo[outline.Outline]
	searches memo[search]
	folders  memo[map[string][]string]
}

func newCodebase(subject Subject) *codebase {
	changed := make(map[string]model.File, len(subject.Snapshot.Change.Files))
	for _, f := range subject.Snapshot.Change.Files {
		changed[f.Path] = f
	}
	return &codebase{subject: subject, changed: changed, sources: memo[*source]{limit: openSources}}
}

// open returns nil for a path that the model may not or cannot see.
func (c *codebase) open(ctx context.Context, name string) *source {
	return c.sources.get(name, func() (*source, error) {
		data, err := c.read(ctx, name)
		if err != nil || len(data) > maxSourceBytes || !isText(data) {
			return nil, ctx.Err()
		}
		lines := diff.SplitLines(data)
		return &source{name, lines, outline.Parse(name, lines)}, nil
	})
}

// symbols is a file's outline, which unlike its lines is small enough to keep.
func (c *codebase) symbols(ctx context.Context, name string) outline.Outline {
	return c.outlines.get(name, func() (outline.Outline, error) {
		src := c.open(ctx, name)
		if src == nil {
			return nil, ctx.Err()
		}
		symbols := slices.Clone(src.symbols)
		for i, s := range symbols { // or each would hold on to the whole text
			symbols[i].Name, symbols[i].Owner, symbols[i].Signature = strings.Clone(s.Name), strings.Clone(s.Owner), strings.Clone(s.Signature)
		}
		return symbols, nil
	})
}

// isText goes by git's sign of a binary file.
func isText(data []byte) bool { return bytes.IndexByte(data, 0) < 0 }

func (c *codebase) read(ctx context.Context, name string) ([]byte, error) {
	if !fs.ValidPath(name) || c.subject.Rules.Ignores(name) {
		return nil, fs.ErrNotExist
	}
	if _, changed := c.changed[name]; changed {
		if data, ok := c.content(name, model.Right); ok {
			return data, nil
		}
	} else if c.subject.Tree != nil {
		return c.subject.Tree.Read(ctx, name)
	}
	return nil, fs.ErrNotExist
}

// content is a changed file on one side, where more than its hunks is known.
func (c *codebase) content(name string, side model.Side) ([]byte, bool) {
	if f := c.changed[name]; c.subject.Snapshot.Content == nil || f.Binary || !f.Exists(side) {
		return nil, false
	}
	return c.subject.Snapshot.Content(name, side)
}

// A search is the files that people wrote and that hold a word.
type search struct {
	paths []string
	// whole is false when only the hunks could be searched.
	whole bool
}

// holding looks through the hunks itself, since the tree may lack a new file,
// or be unable to search at all.
func (c *codebase) holding(ctx context.Context, word string) search {
	return c.searches.get(word, func() (search, error) {
		var found search
		if c.subject.Tree != nil {
			paths, err := c.subject.Tree.Search(ctx, word)
			found = search{slices.Clone(paths), err == nil}
		}
		unwritten := func(name string) bool { return c.subject.Rules.reasonByName(name) != "" }
		holds := func(line model.Line) bool { return !line.Deleted() && strings.Contains(line.Text, word) }
		for name, f := range c.changed {
			if slices.ContainsFunc(f.Hunks, func(h model.Hunk) bool { return slices.ContainsFunc(h.Lines, holds) }) {
				found.paths = append(found.paths, name)
			}
		}
		slices.Sort(found.paths)
		found.paths = slices.DeleteFunc(slices.Compact(found.paths), unwritten)
		return found, ctx.Err()
	})
}

// beside lists the files in the same folder as a file.
func (c *codebase) beside(ctx context.Context, name string) []string {
	if c.subject.Tree == nil {
		return nil
	}
	return c.folders.get("", func() (map[string][]string, error) {
		// Without a listing there are no neighbours, and asking again would not help.
		paths, _ := c.subject.Tree.Paths(ctx)
		folders := map[string][]string{}
		for _, p := range paths {
			folders[path.Dir(p)] = append(folders[path.Dir(p)], p)
		}
		return folders, ctx.Err()
	})[path.Dir(name)]
}

// rows are lines start to end, as far as the file has them.
func (s *source) rows(start, end int) []row {
	var rows []row
	for number := max(start, 1); number <= min(end, len(s.lines)); number++ {
		rows = append(rows, unchangedRow(number, s.lines[number-1]))
	}
	return rows
}

func (s *source) excerpt(start, end int) string {
	return fmt.Sprintf("%q:\n%s", s.path, render(s.rows(start, end), true))
}

// A memo keeps each value that was computed without error. Context is a help
// and never a must, so after an error the caller goes on with what it got.
type memo[V any] struct {
	// limit, if set, is how many values it holds before it starts afresh.
	limit int

	mu     sync.Mutex
	values map[string]V
}

func (m *memo[V]) get(key string, compute func() (V, error)) V {
	m.mu.Lock()
	value, known := m.values[key]
	m.mu.Unlock()
	if known {
		return value
	}
	value, err := compute()
	if err != nil {
		return value
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil || len(m.values) == m.limit {
		m.values = map[string]V{}
	}
	m.values[key] = value
	return value
}
