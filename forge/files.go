package forge

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// Compare lists what head changed since its merge base with base, as a pull
// request shows it. Close the result.
func (c *Client) Compare(ctx context.Context, repo model.Repository, base, head string) (*Comparison, error) {
	changes, err := public(c.host.Compare(ctx, repo, base, head))
	comparison := c.comparison(repo, head, changes)
	if err == nil && !changes.Whole {
		err = comparison.listFromTrees(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("list the changes in %.12s: %w", head, err)
	}
	return comparison.prepare()
}

// Changes is Compare for a pull request, where the host can tell more.
func (c *Client) Changes(ctx context.Context, pr model.PullRequest) (*Comparison, error) {
	if pr.Additions+pr.Deletions > diff.MaxPatchLines || pr.ChangedFiles > diff.MaxPatchFiles {
		return nil, fmt.Errorf("%s: %w", pr.Ref, errTooLarge)
	}
	changes, err := public(c.host.Changes(ctx, pr))
	comparison := c.comparison(pr.Ref.Repository, pr.Head, changes)
	if err == nil && !changes.Whole {
		err = comparison.listFromTrees(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("list the files of %s: %w", pr.Ref, err)
	}
	return comparison.prepare()
}

func (c *Client) comparison(repo model.Repository, head string, changes host.Changes) *Comparison {
	return &Comparison{left: c.Tree(repo, changes.MergeBase), right: c.Tree(repo, head), listed: changes.Files}
}

// bareFile has no hunks or counts.
func bareFile(l host.File) model.File {
	return model.File{Path: l.Path, OldPath: l.OldPath, Status: l.Status}
}

// isBinary takes the host's guess only where git made no patch either.
func isBinary(l host.File, old, current host.Blob) bool {
	return (old.IsBinary || current.IsBinary) && l.Patch == ""
}

// mergeTypeChanges joins the removal and the addition that stand for a change of type.
func mergeTypeChanges(listed []host.File) []host.File {
	var files []host.File
	for _, l := range listed {
		if last := len(files) - 1; last >= 0 && files[last].Path == l.Path {
			files[last] = host.File{Path: l.Path, Status: model.TypeChanged}
		} else {
			files = append(files, l)
		}
	}
	return files
}

// listFromTrees adds the files that a list which was cut short left out.
func (c *Comparison) listFromTrees(ctx context.Context) error {
	before, err := c.left.wholeListing(ctx)
	if err != nil {
		return err
	}
	after, err := c.right.wholeListing(ctx)
	if err != nil {
		return err
	}
	known := map[string]bool{}
	for _, l := range c.listed {
		known[l.Path] = true
		if l.Status == model.Renamed {
			known[l.OldPath] = true
		}
	}
	for _, side := range []map[string]host.TreeEntry{before, after} {
		for path := range side {
			if !known[path] && before[path] != after[path] {
				known[path] = true
				c.listed = append(c.listed, host.File{Path: path, Status: treeStatus(before[path], after[path])})
			}
		}
	}
	slices.SortFunc(c.listed, func(a, b host.File) int { return cmp.Compare(a.Path, b.Path) })
	return nil
}

func treeStatus(before, after host.TreeEntry) model.FileStatus {
	switch {
	case before.SHA == "":
		return model.Added
	case after.SHA == "":
		return model.Deleted
	}
	return model.Modified
}
