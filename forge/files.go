package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// GitHub's lists of changed files stop at these lengths.
	comparedFiles = 300
	listedFiles   = 3000

	// parallelReads stays well below GitHub's limit on concurrent requests.
	parallelReads = 4
)

// ErrHeadMoved means that a push arrived while a pull request was being read.
var ErrHeadMoved = errors.New("it was pushed to while it was being read; try again")

// A listedFile is an entry of a REST list. Large and binary files have no patch.
type listedFile struct {
	Filename         string
	PreviousFilename string `json:"previous_filename"`
	Status, Patch    string
}

func (l listedFile) file() model.File {
	status := map[string]model.FileStatus{
		"added": model.Added, "removed": model.Deleted, "renamed": model.Renamed,
		"copied": model.Copied, "changed": model.TypeChanged,
	}[l.Status]
	return model.File{Path: l.Filename, OldPath: l.PreviousFilename, Status: cmp.Or(status, model.Modified)}
}

// isBinary takes GitHub's guess only where git made no patch either.
func (l listedFile) isBinary(old, current blob) bool {
	return (old.IsBinary || current.IsBinary) && l.Patch == ""
}

// mergeTypeChanges joins the removal and the addition that stand for a change of type.
func mergeTypeChanges(listed []listedFile) []listedFile {
	var files []listedFile
	for _, l := range listed {
		if last := len(files) - 1; last >= 0 && files[last].Filename == l.Filename {
			files[last] = listedFile{Filename: l.Filename, Status: "changed"}
		} else {
			files = append(files, l)
		}
	}
	return files
}

// Compare lists what head changed since its merge base with base, as a pull
// request shows it. Close the result.
func (c *Client) Compare(ctx context.Context, repo model.Repository, base, head string) (*Comparison, error) {
	comparison, whole, err := c.compare(ctx, repo, base, head)
	if err == nil && !whole {
		err = comparison.listFromTrees(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("list the changes in %.12s: %w", head, err)
	}
	return comparison.prepare()
}

// Changes is Compare for a pull request, where GitHub can tell more.
func (c *Client) Changes(ctx context.Context, pr model.PullRequest) (*Comparison, error) {
	if pr.Additions+pr.Deletions > diff.MaxPatchLines || pr.ChangedFiles > diff.MaxPatchFiles {
		return nil, fmt.Errorf("%s: %w", pr.Ref, errTooLarge)
	}
	comparison, whole, err := c.compare(ctx, pr.Ref.Repository, pr.Base, pr.Head)
	if err == nil && !whole {
		comparison.listed, err = c.pullRequestFiles(ctx, pr)
		whole = len(comparison.listed) == pr.ChangedFiles && pr.ChangedFiles < listedFiles
		if errors.Is(err, ErrRefused) || (err == nil && !whole) {
			err = comparison.listFromTrees(ctx)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("list the files of %s: %w", pr.Ref, err)
	}
	return comparison.prepare()
}

// compare finds the merge base, and says whether it got the whole list of files.
func (c *Client) compare(ctx context.Context, repo model.Repository, base, head string) (_ *Comparison, whole bool, err error) {
	var reply struct {
		MergeBase struct{ SHA string } `json:"merge_base_commit"`
		Files     []listedFile
	}
	// The pages are of the commits, which are not needed. Only the first has files.
	path := fmt.Sprintf("repos/%s/compare/%s...%s?per_page=1", repo, url.PathEscape(base), url.PathEscape(head))
	err = c.getJSON(ctx, path, &reply)
	whole = err == nil && len(reply.Files) < comparedFiles
	if errors.Is(err, ErrRefused) { // the diff is too large for GitHub to make
		err = c.getJSON(ctx, path+"&page=2", &reply)
	}
	return &Comparison{left: c.Tree(repo, reply.MergeBase.SHA), right: c.Tree(repo, head), listed: reply.Files}, whole, err
}

func (c *Client) pullRequestFiles(ctx context.Context, pr model.PullRequest) ([]listedFile, error) {
	files := min(max(pr.ChangedFiles, comparedFiles), listedFiles)
	pages := make([][]listedFile, (files+pageSize-1)/pageSize)
	var group errgroup.Group
	group.SetLimit(parallelReads)
	for i := range pages {
		path := fmt.Sprintf("repos/%s/pulls/%d/files?per_page=%d&page=%d", pr.Ref.Repository, pr.Ref.Number, pageSize, i+1)
		group.Go(func() error { return c.getJSON(ctx, path, &pages[i]) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	// This list cannot be asked for by commit, so it may be of a newer one.
	if head, err := c.Head(ctx, pr.ID); err != nil || head != pr.Head {
		return nil, cmp.Or(err, ErrHeadMoved)
	}
	return slices.Concat(pages...), nil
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
		known[l.Filename] = true
		if l.Status == "renamed" {
			known[l.PreviousFilename] = true
		}
	}
	for _, side := range []map[string]treeEntry{before, after} {
		for path := range side {
			if !known[path] && before[path] != after[path] {
				known[path] = true
				c.listed = append(c.listed, listedFile{Filename: path, Status: treeStatus(before[path], after[path])})
			}
		}
	}
	slices.SortFunc(c.listed, func(a, b listedFile) int { return cmp.Compare(a.Filename, b.Filename) })
	return nil
}

func treeStatus(before, after treeEntry) string {
	switch {
	case before.SHA == "":
		return "added"
	case after.SHA == "":
		return "removed"
	}
	return "modified"
}
