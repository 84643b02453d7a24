package codenav

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// A SearchResult is the files that hold a word.
type SearchResult struct {
	// Paths are sorted, and shared between callers.
	Paths []string
	// Partial is set when only the hunks could be searched.
	Partial bool
}

// Search lists the files that hold a word. It looks through the hunks itself,
// since the tree may lack a new file, or be unable to search at all.
func (c *Codebase) Search(ctx context.Context, word string) SearchResult {
	return c.searches.get(word, func() (SearchResult, error) {
		found := SearchResult{Partial: true}
		if c.tree != nil {
			paths, err := c.tree.Search(ctx, word)
			found = SearchResult{Paths: slices.Clone(paths), Partial: err != nil}
		}
		for name, f := range c.changed {
			if hunksHold(f, word) {
				found.Paths = append(found.Paths, name)
			}
		}
		slices.Sort(found.Paths)
		found.Paths = slices.DeleteFunc(slices.Compact(found.Paths), c.filter.keepsFromSearch)
		return found, ctx.Err()
	})
}

// hunksHold reports whether the right side of a file's hunks has a word.
func hunksHold(f model.File, word string) bool {
	for _, hunk := range f.Hunks {
		for _, line := range hunk.Lines {
			if !line.Deleted() && strings.Contains(line.Text, word) {
				return true
			}
		}
	}
	return false
}

// siblings lists the files in the same folder as a file.
func (c *Codebase) siblings(ctx context.Context, file string) []string {
	if c.tree == nil {
		return nil
	}
	byFolder := c.folders.get("", func() (map[string][]string, error) {
		// Without a listing there are no siblings, and asking again would not help.
		paths, _ := c.tree.Paths(ctx)
		folders := map[string][]string{}
		for _, p := range paths {
			folders[path.Dir(p)] = append(folders[path.Dir(p)], p)
		}
		return folders, ctx.Err()
	})
	return byFolder[path.Dir(file)]
}
