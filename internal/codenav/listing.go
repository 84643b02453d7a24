package codenav

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

const (
	// maxSourceBytes is how much text is kept as tokens, which take several times as much.
	maxSourceBytes = 1 << 20
	// maxFolderFiles is how many of a folder's files are read to learn what it declares.
	maxFolderFiles = 400
)

// A listing is the files on one side.
type listing struct {
	paths    []string
	byFolder map[string][]string
	// byStem has the source files by the last part of their name as a module.
	byStem  map[string][]string
	partial bool
}

// Paths lists the files, sorted, in a slice that callers share. They are partial
// when only the changed ones are known.
func (c *Codebase) Paths(ctx context.Context) (paths []string, partial bool) {
	files := c.list(ctx)
	return files.paths, files.partial
}

func (c *Codebase) list(ctx context.Context) *listing {
	return c.listing.get("", func() (*listing, error) {
		files := &listing{byFolder: map[string][]string{}, byStem: map[string][]string{}, partial: true}
		if c.tree != nil {
			paths, err := c.tree.Paths(ctx)
			files.paths = slices.DeleteFunc(paths, func(p string) bool { return c.changed[p] != nil })
			files.partial = err != nil
		}
		files.paths = slices.DeleteFunc(append(files.paths, c.changedPaths()...), c.filter.hides)
		slices.Sort(files.paths)
		for _, p := range files.paths {
			folder := path.Dir(p)
			files.byFolder[folder] = append(files.byFolder[folder], p)
			if outline.Knows(p) {
				stem := path.Base(moduleOf(p))
				files.byStem[stem] = append(files.byStem[stem], p)
			}
		}
		return files, ctx.Err()
	})
}

// changedPaths lists the changed files that are on this side.
func (c *Codebase) changedPaths() []string {
	var paths []string
	for name := range c.changed {
		if c.pathOf(name) == name {
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return paths
}

func (l *listing) has(path string) bool {
	_, found := slices.BinarySearch(l.paths, path)
	return found
}

// source is a file's tokens. It has none if the file cannot be read.
func (c *Codebase) source(ctx context.Context, path string) *outline.Source {
	return c.sources.get(path, func() (*outline.Source, error) {
		text, _ := c.text(ctx, path)
		return outline.Read(path, text), ctx.Err()
	})
}

// declaredIn says which of a folder's files declare each name, and which have
// members of each type, under its name and a dot.
func (c *Codebase) declaredIn(ctx context.Context, folder string) map[string][]string {
	return c.folders.get(folder, func() (map[string][]string, error) {
		files := map[string][]string{}
		paths := slices.DeleteFunc(slices.Clone(c.list(ctx).byFolder[folder]), func(p string) bool {
			return !outline.Knows(p) || c.filter.keepsFromSearch(p)
		})
		for _, p := range paths[:min(len(paths), maxFolderFiles)] {
			for _, d := range c.source(ctx, p).Declarations {
				for _, key := range []string{d.Name, d.Owner + "."} {
					if known := files[key]; len(known) == 0 || known[len(known)-1] != p {
						files[strings.Clone(key)] = append(known, p)
					}
				}
			}
		}
		return files, ctx.Err()
	})
}
