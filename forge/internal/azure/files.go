package azure

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// A change is one file of an iteration, or of a comparison of commits.
type change struct {
	// ChangeType is a list, such as "edit, rename".
	ChangeType                     string
	ChangeTrackingID               int
	OriginalPath, SourceServerItem string
	Item                           struct {
		Path     string
		IsFolder bool
	}
}

func (c change) is(kind string) bool { return slices.Contains(strings.Split(c.ChangeType, ", "), kind) }

// changedFiles leaves out folders, and the entry for a renamed file's old name.
func changedFiles(entries any) []change {
	return slices.DeleteFunc(reshape[[]change](entries), func(c change) bool { return c.Item.IsFolder || c.is("sourceRename") })
}

func (c change) file() host.File {
	former := unrooted(cmp.Or(c.OriginalPath, c.SourceServerItem))
	f := host.File{Path: cmp.Or(unrooted(c.Item.Path), former), Status: model.Modified}
	switch {
	case c.is("delete"):
		f.Status = model.Deleted
	case c.is("rename") && former != "":
		f.Status = model.Renamed
		f.OldPath = former
	case c.is("add"), c.is("rename"):
		f.Status = model.Added
	}
	return f
}

func unrooted(name string) string { return strings.TrimPrefix(name, "/") }

func listed(mergeBase string, changes []change) host.Changes {
	files := host.Convert(changes, change.file)
	slices.SortStableFunc(files, func(a, b host.File) int { return cmp.Compare(a.Path, b.Path) })
	return host.Changes{MergeBase: mergeBase, Files: files, Whole: true}
}

func (c *client) Changes(ctx context.Context, pr model.PullRequest) (host.Changes, error) {
	t, err := c.reach(ctx, pr.ID)
	if err != nil {
		return host.Changes{}, err
	}
	it, err := t.iterationOf(ctx, pr.Head)
	if err != nil {
		return host.Changes{}, err
	}
	changes, err := t.changesIn(ctx, it.number)
	return listed(it.common, changes), err
}

func (c *client) Compare(ctx context.Context, repo model.Repository, base, head string) (host.Changes, error) {
	o, project, err := c.connectTo(ctx, repo.Owner)
	if err != nil {
		return host.Changes{}, err
	}
	var all []change
	skip := 0
	for range maxPages {
		page, err := read(ctx, o, o.git.GetCommitDiffs, git.GetCommitDiffsArgs{
			Project: project, RepositoryId: &repo.Name, DiffCommonCommit: new(true), Top: new(pageSize), Skip: &skip,
			BaseVersionDescriptor:   &git.GitBaseVersionDescriptor{BaseVersion: &base, BaseVersionType: &git.GitVersionTypeValues.Commit},
			TargetVersionDescriptor: &git.GitTargetVersionDescriptor{TargetVersion: &head, TargetVersionType: &git.GitVersionTypeValues.Commit},
		})
		all = append(all, changedFiles(page.Changes)...)
		count := len(value(page.Changes))
		if count == 0 || value(page.AllChangesIncluded) {
			return listed(value(page.CommonCommit), all), err
		}
		skip += count
	}
	return host.Changes{}, errTooLong
}

func version(commit string) *git.GitVersionDescriptor {
	return &git.GitVersionDescriptor{Version: &commit, VersionType: &git.GitVersionTypeValues.Commit}
}

func (c *client) Tree(ctx context.Context, repo model.Repository, commit string) ([]host.TreeEntry, bool, error) {
	o, project, err := c.connectTo(ctx, repo.Owner)
	if err != nil {
		return nil, false, err
	}
	items, err := read(ctx, o, o.git.GetItems, git.GetItemsArgs{
		Project: project, RepositoryId: &repo.Name, RecursionLevel: &git.VersionControlRecursionTypeValues.Full, VersionDescriptor: version(commit),
	})
	return host.Convert(items, func(item git.GitItem) host.TreeEntry {
		return host.TreeEntry{Path: unrooted(value(item.Path)), Type: string(value(item.GitObjectType)), SHA: value(item.ObjectId)}
	}), false, err
}

func (c *client) readFile(ctx context.Context, repo model.Repository, commit, name string, consume func(io.Reader) error) error {
	o, project, err := c.connectTo(ctx, repo.Owner)
	if err != nil {
		return err
	}
	return o.api.Read(ctx, func(ctx context.Context) error {
		content, err := o.git.GetItemContent(ctx, git.GetItemContentArgs{
			Project: project, RepositoryId: &repo.Name, Path: new("/" + name), Download: new(true), VersionDescriptor: version(commit),
		})
		if err != nil {
			return err
		}
		defer content.Close()
		return consume(content)
	})
}
