package codenav

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// maxUnsearchable is how many changed files are read whole when nothing can
	// say which hold a word. Each may be a request to the host.
	maxUnsearchable = 50
	// progressInterval is the least time between two reports of progress.
	progressInterval = 100 * time.Millisecond
)

// errEnough ends a scan that has found all that is wanted.
var errEnough = errors.New("enough")

// A scan reads the files that may hold a pattern.
type scan struct {
	pattern source.Pattern
	// first, if set, is a file to read before the others.
	first string
	// wanted, if set, says which files are worth reading.
	wanted func(path string) bool
	// visit gets each file once, and returns false when it needs no more.
	visit func(path, text string) bool
	// progress, if set, is called now and then after a visit.
	progress func()
}

// run visits the changed files whose hunks hold the pattern, which the tree may
// lack, and then what the tree finds. It reports whether anything was out of reach.
func (s scan) run(ctx context.Context, c *Codebase) (partial bool) {
	seen := map[string]bool{"": true}
	var quietUntil time.Time
	read := func(path string) error {
		path = c.pathOf(path)
		unwanted := s.wanted != nil && !s.wanted(path)
		if seen[path] || unwanted || c.filter.keepsFromSearch(path) {
			return ctx.Err()
		}
		seen[path] = true
		text, whole := c.text(ctx, path)
		partial = partial || !whole
		if !s.visit(path, text) {
			return errEnough
		}
		if start := time.Now(); s.progress != nil && start.After(quietUntil) {
			s.progress()
			// Reports grow with the results, and must not crowd out the search.
			quietUntil = time.Now().Add(max(progressInterval, 4*time.Since(start)))
		}
		return ctx.Err()
	}

	changed := c.changedPaths()
	err := readEach(append([]string{s.first}, s.inHunks(c, changed)...), read)
	if err == nil {
		err = errors.ErrUnsupported
		if c.tree != nil {
			err = c.tree.Search(ctx, s.pattern, func(path string) error {
				if f := c.other.changed[path]; f != nil { // the tree may be the other side's
					return readEach([]string{f.Path, path}, read)
				}
				return read(path)
			})
		}
	}
	if err == nil || errors.Is(err, errEnough) {
		return partial
	}
	_ = readEach(changed[:min(len(changed), maxUnsearchable)], read)
	return true
}

func readEach(paths []string, read func(path string) error) error {
	for _, path := range paths {
		if err := read(path); err != nil {
			return err
		}
	}
	return nil
}

func (s scan) inHunks(c *Codebase, changed []string) []string {
	holds := func(hunk model.Hunk) bool {
		return slices.ContainsFunc(hunk.Lines, func(line model.Line) bool {
			return line.Number(c.side) > 0 && s.pattern.MayMatch(line.Text)
		})
	}
	return slices.DeleteFunc(slices.Clone(changed), func(path string) bool {
		f := c.changed[path]
		return f.Unavailable == "" && !slices.ContainsFunc(f.Hunks, holds)
	})
}
