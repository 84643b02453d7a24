package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// GitHub's lists of changed files stop at these lengths.
	comparedFiles = 300
	listedFiles   = 3000

	// parallelReads stays well below GitHub's limit on concurrent requests.
	parallelReads = 4
)

// A listedFile is an entry of a REST list. Large and binary files have no patch.
type listedFile struct {
	Filename         string
	PreviousFilename string `json:"previous_filename"`
	Status, Patch    string
}

func (l listedFile) file() host.File {
	status := map[string]model.FileStatus{
		"added": model.Added, "removed": model.Deleted, "renamed": model.Renamed,
		"copied": model.Copied, "changed": model.TypeChanged,
	}[l.Status]
	return host.File{Path: l.Filename, OldPath: l.PreviousFilename, Status: cmp.Or(status, model.Modified), Patch: l.Patch}
}

// Changes falls back on the pull request's own list, which is longer.
func (c *Client) Changes(ctx context.Context, pr model.PullRequest) (host.Changes, error) {
	changes, err := c.Compare(ctx, pr.Ref.Repository, pr.Base, pr.Head)
	if err != nil || changes.Whole {
		return changes, err
	}
	listed, err := c.pullRequestFiles(ctx, pr)
	changes.Files = host.Convert(listed, listedFile.file)
	changes.Whole = err == nil && len(listed) == pr.ChangedFiles && pr.ChangedFiles < listedFiles
	if errors.Is(err, host.ErrRefused) {
		return changes, nil
	}
	return changes, err
}

// Compare finds the merge base, and the first files.
func (c *Client) Compare(ctx context.Context, repo model.Repository, base, head string) (host.Changes, error) {
	var reply struct {
		MergeBase struct{ SHA string } `json:"merge_base_commit"`
		Files     []listedFile
	}
	// The pages are of the commits, which are not needed. Only the first has files.
	path := fmt.Sprintf("repos/%s/compare/%s...%s?per_page=1", repo, url.PathEscape(base), url.PathEscape(head))
	err := c.getJSON(ctx, path, &reply)
	whole := err == nil && len(reply.Files) < comparedFiles
	if errors.Is(err, host.ErrRefused) { // the diff is too large for GitHub to make
		err = c.getJSON(ctx, path+"&page=2", &reply)
	}
	return host.Changes{MergeBase: reply.MergeBase.SHA, Files: host.Convert(reply.Files, listedFile.file), Whole: whole}, err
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
		return nil, cmp.Or(err, host.ErrHeadMoved)
	}
	return slices.Concat(pages...), nil
}
