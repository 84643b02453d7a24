package gitlab

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// listedFiles is where GitLab's lists of changed files stop, unless an administrator says otherwise.
const listedFiles = 1000

func (c *client) Compare(ctx context.Context, repo model.Repository, base, head string) (host.Changes, error) {
	route := projectRoute(repo) + "/repository/"
	mergeBase, err := get[commit](ctx, c, route+"merge_base?"+url.Values{"refs[]": {base, head}}.Encode())
	if err != nil {
		return host.Changes{}, err
	}
	type comparison struct {
		Diffs    []fileDiff
		CutShort bool `json:"compare_timeout"`
	}
	compared, err := get[comparison](ctx, c, route+"compare?"+url.Values{"from": {mergeBase.ID}, "to": {head}}.Encode())
	files := host.Convert(compared.Diffs, changedFile)
	return host.Changes{MergeBase: mergeBase.ID, Files: files, Whole: !compared.CutShort && len(files) < listedFiles}, err
}

// Changes needs none of the commits to be on a branch or a ref.
func (c *client) Changes(ctx context.Context, pr model.PullRequest) (host.Changes, error) {
	id, err := parseID(pr.ID)
	if err != nil {
		return host.Changes{}, err
	}
	diffs, err := list[fileDiff](ctx, c, id.route("diffs"), nil)
	if err != nil {
		return host.Changes{}, err
	}
	// This list cannot be asked for by commit, so it may be of a newer one.
	mr, err := c.mergeRequest(ctx, id.route())
	if err != nil || mr.SHA != pr.Head || mr.DiffRefs.BaseSHA != pr.Base {
		return host.Changes{}, cmp.Or(err, host.ErrHeadMoved)
	}
	files := host.Convert(diffs, changedFile)
	// A count such as 1000+ is of a list that was cut short.
	whole := mr.ChangesCount == strconv.Itoa(len(files))
	return host.Changes{MergeBase: pr.Base, Files: files, Whole: whole}, nil
}

// changedFile has no patch for a file that is collapsed, too large or binary.
func changedFile(d fileDiff) host.File {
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
	type node struct{ ID, Path, Mode, Type string }
	nodes, err := list[node](ctx, c, projectRoute(repo)+"/repository/tree", url.Values{"ref": {commit}, "recursive": {"true"}})
	entries = host.Convert(nodes, func(n node) host.TreeEntry {
		return host.TreeEntry{Path: n.Path, Mode: n.Mode, Type: n.Type, SHA: n.ID}
	})
	if errors.Is(err, errTooLong) {
		return entries, true, nil
	}
	return entries, false, err
}

func (c *client) readFile(ctx context.Context, repo model.Repository, commit, path string, consume func(io.Reader) error) error {
	return c.api.GetRaw(ctx, projectRoute(repo)+"/repository/files/"+escape(path)+"/raw?ref="+url.QueryEscape(commit), consume)
}
