package codenav

import (
	"context"
	"path"
	"slices"
)

// A listing is the files on one side.
type listing struct {
	paths    []string
	byFolder map[string][]string
	partial  bool
}

// Paths lists the files, sorted, in a slice that callers share. They are partial
// when only the changed ones are known.
func (c *Codebase) Paths(ctx context.Context) (paths []string, partial bool) {
	files := c.list(ctx)
	return files.paths, files.partial
}

func (c *Codebase) list(ctx context.Context) *listing {
	return c.listing.get("", func() (*listing, error) {
		files := &listing{byFolder: map[string][]string{}, partial: true}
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
