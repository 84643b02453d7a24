package gitea

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// Compare leaves the files to the trees: Gitea lists only those of each commit.
func (c *Client) Compare(ctx context.Context, repo model.Repository, base, head string) (host.Changes, error) {
	mergeBase, err := c.mergeBase(ctx, repo, base, head)
	return host.Changes{MergeBase: mergeBase}, err
}

// ahead lists the commits that head has and base lacks.
func (c *Client) ahead(ctx context.Context, repo model.Repository, base, head string) ([]commit, error) {
	var reply struct{ Commits []commit }
	_, err := c.api.Get(ctx, fmt.Sprintf("repos/%s/compare/%s...%s?%s", repo, url.PathEscape(base), url.PathEscape(head), onlyCommits), &reply)
	return reply.Commits, err
}

// mergeBase is the newest parent that is outside head's own commits. A pull request's
// merge_base is of an earlier head for a while after a push.
func (c *Client) mergeBase(ctx context.Context, repo model.Repository, base, head string) (string, error) {
	commits, err := c.ahead(ctx, repo, base, head)
	if err != nil || len(commits) == 0 {
		return head, err
	}
	seen := map[string]bool{}
	for _, own := range commits {
		seen[own.SHA] = true
	}
	var outside []string
	for _, own := range commits {
		for _, parent := range own.Parents {
			if !seen[parent.SHA] {
				seen[parent.SHA] = true
				outside = append(outside, parent.SHA)
			}
		}
	}
	if len(outside) == 0 {
		return "", errors.New("it has no history in common with its base")
	}
	newest := outside[0]
	for _, other := range outside[1:] {
		newer, err := c.ahead(ctx, repo, newest, other)
		if err != nil {
			return "", err
		}
		if len(newer) > 0 {
			newest = other
		}
	}
	return newest, nil
}

// Changes waits for the list of files, which follows a push by a moment.
func (c *Client) Changes(ctx context.Context, pr model.PullRequest) (host.Changes, error) {
	var files []sdk.ChangedFile
	var err error
	poll(ctx, 6, func() bool {
		files, err = list[sdk.ChangedFile](ctx, c, fmt.Sprintf("repos/%s/pulls/%d/files", pr.Ref.Repository, pr.Ref.Number))
		ofAnotherHead := func(f sdk.ChangedFile) bool { return !strings.Contains(f.ContentsURL, pr.Head) }
		if err == nil && slices.ContainsFunc(files, ofAnotherHead) {
			err = host.ErrHeadMoved
		}
		return !errors.Is(err, host.ErrHeadMoved)
	})
	if err != nil {
		return host.Changes{}, err
	}
	changes, err := c.Compare(ctx, pr.Ref.Repository, pr.Base, pr.Head)
	changes.Files = host.Convert(files, changedFile)
	changes.Whole = len(files) > 0 && len(files) == pr.ChangedFiles
	return changes, err
}

func changedFile(f sdk.ChangedFile) host.File {
	status := map[string]model.FileStatus{"added": model.Added, "deleted": model.Deleted, "renamed": model.Renamed, "copied": model.Copied}[f.Status]
	file := host.File{Path: f.Filename, Status: cmp.Or(status, model.Modified)}
	if f.PreviousFilename != "" && f.PreviousFilename != f.Filename {
		file.OldPath = f.PreviousFilename
		file.Status = cmp.Or(status, model.Renamed)
	}
	return file
}

func (c *Client) readFile(ctx context.Context, repo model.Repository, commit, path string, consume func(io.Reader) error) error {
	escaped := strings.Join(host.Convert(strings.Split(path, "/"), url.PathEscape), "/")
	return c.api.GetRaw(ctx, fmt.Sprintf("repos/%s/raw/%s?ref=%s", repo, escaped, url.QueryEscape(commit)), consume)
}

// Tree lists a commit's files, a thousand at a time.
func (c *Client) Tree(ctx context.Context, repo model.Repository, commit string) (entries []host.TreeEntry, truncated bool, err error) {
	const maxTreePages = 100
	for page := 1; page <= maxTreePages; page++ {
		tree, err := read(ctx, c, func(s *sdk.Client) (*sdk.GitTreeResponse, *sdk.Response, error) {
			return s.GetTrees(repo.Owner, repo.Name, sdk.ListTreeOptions{ListOptions: sdk.ListOptions{Page: page}, Ref: commit, Recursive: true})
		})
		if err != nil {
			return nil, false, err
		}
		for _, e := range tree.Entries {
			entries = append(entries, host.TreeEntry{Path: e.Path, Mode: e.Mode, Type: e.Type, SHA: e.SHA})
		}
		if len(tree.Entries) == 0 || len(entries) >= tree.TotalCount {
			return entries, false, nil
		}
	}
	return entries, true, nil
}
