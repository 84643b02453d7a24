package gitlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// listedFiles is where GitLab's lists of changed files stop, unless an administrator says otherwise.
const listedFiles = 1000

func (c *client) Compare(ctx context.Context, repo model.Repository, base, head string) (host.Changes, error) {
	mergeBase, err := get(ctx, c, func(o option) (*sdk.Commit, *sdk.Response, error) {
		return c.sdk.Repositories.MergeBase(repo.String(), &sdk.MergeBaseOptions{Ref: &[]string{base, head}}, o)
	})
	if err != nil {
		return host.Changes{}, err
	}
	compared, err := get(ctx, c, func(o option) (*sdk.Compare, *sdk.Response, error) {
		return c.sdk.Repositories.Compare(repo.String(), &sdk.CompareOptions{From: &mergeBase.ID, To: &head}, o)
	})
	files := host.Convert(compared.Diffs, func(d *sdk.Diff) host.File { return changedFile(valueOf(d)) })
	return host.Changes{MergeBase: mergeBase.ID, Files: files, Whole: !compared.CompareTimeout && len(files) < listedFiles}, err
}

// Changes needs none of the commits to be on a branch or a ref.
func (c *client) Changes(ctx context.Context, pr model.PullRequest) (host.Changes, error) {
	id, err := parseID(pr.ID)
	if err != nil {
		return host.Changes{}, err
	}
	diffs, err := list(ctx, c, func(page sdk.ListOptions, o option) ([]*sdk.MergeRequestDiff, *sdk.Response, error) {
		return c.sdk.MergeRequests.ListMergeRequestDiffs(id.project, id.iid, &sdk.ListMergeRequestDiffsOptions{ListOptions: page}, o)
	})
	if err != nil {
		return host.Changes{}, err
	}
	// This list cannot be asked for by commit, so it may be of a newer one.
	mr, err := c.mergeRequest(ctx, id.project, id.iid)
	if err != nil || mr.SHA != pr.Head || mr.DiffRefs.BaseSha != pr.Base {
		return host.Changes{}, cmp.Or(err, host.ErrHeadMoved)
	}
	files := host.Convert(diffs, func(d *sdk.MergeRequestDiff) host.File {
		return changedFile(sdk.Diff{
			Diff: d.Diff, NewPath: d.NewPath, OldPath: d.OldPath, NewFile: d.NewFile, RenamedFile: d.RenamedFile, DeletedFile: d.DeletedFile,
		})
	})
	// A count such as 1000+ is of a list that was cut short.
	whole := mr.ChangesCount == strconv.Itoa(len(files))
	return host.Changes{MergeBase: pr.Base, Files: files, Whole: whole}, nil
}

// changedFile has no patch for a file that is collapsed, too large or binary.
func changedFile(d sdk.Diff) host.File {
	f := host.File{Path: d.NewPath, Status: model.Modified}
	switch {
	case d.NewFile:
		f.Status = model.Added
	case d.DeletedFile:
		f.Status = model.Deleted
	case d.RenamedFile:
		f.Status = model.Renamed
		f.OldPath = d.OldPath
	}
	if strings.HasPrefix(d.Diff, "@@ ") {
		f.Patch = strings.TrimSuffix(d.Diff, "\n")
	}
	return f
}

func (c *client) Tree(ctx context.Context, repo model.Repository, commit string) (entries []host.TreeEntry, truncated bool, err error) {
	nodes, err := list(ctx, c, func(page sdk.ListOptions, o option) ([]*sdk.TreeNode, *sdk.Response, error) {
		return c.sdk.Repositories.ListTree(repo.String(), &sdk.ListTreeOptions{ListOptions: page, Ref: &commit, Recursive: new(true)}, o)
	})
	entries = host.Convert(nodes, func(n *sdk.TreeNode) host.TreeEntry {
		return host.TreeEntry{Path: n.Path, Mode: n.Mode, Type: n.Type, SHA: n.ID}
	})
	if errors.Is(err, errTooLong) {
		return entries, true, nil
	}
	return entries, false, err
}

// readFile streams, where the official client would hold a file of any size.
func (c *client) readFile(ctx context.Context, repo model.Repository, commit, path string, consume func(io.Reader) error) error {
	address := fmt.Sprintf("projects/%s/repository/files/%s/raw?ref=%s", sdk.PathEscape(repo.String()), sdk.PathEscape(path), url.QueryEscape(commit))
	return c.api.GetRaw(ctx, address, consume)
}
