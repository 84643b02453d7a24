package app

import (
	"context"
	"strconv"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A TargetKind says what sort of thing is under review.
type TargetKind = store.ViewKind

// The kinds of target.
const (
	PullRequest = store.PullRequestView
	Worktree    = store.WorktreeView
	Index       = store.IndexView
	Push        = store.PushView
	Range       = store.RangeView
	Patch       = store.PatchView
)

// A Target is what a session has under review.
type Target struct {
	Kind TargetKind
	// Label names it for people, such as "acme/shop#482" or "feature (staged)".
	Label string
	// Ref has a Repository if that is hosted, and a Number for a pull request.
	Ref model.PullRequestRef
	// Branch is set for the working tree, the index and a push, when on one.
	Branch string

	alias store.Alias
}

func newTarget(kind TargetKind, alias store.Alias) Target {
	t := Target{Kind: kind, Label: alias.Name, alias: alias}
	t.Ref.Repository, _ = repositoryOfKey(alias.Repository)
	switch alias.Kind {
	case store.PullRequestAlias:
		t.Ref.Number, _ = strconv.Atoi(alias.Name)
		t.Label = t.Ref.String()
	case store.BranchAlias:
		t.Branch = alias.Name
	case store.DetachedAlias:
		t.Label = "detached HEAD"
	case store.PatchAlias:
		t.Label = "patch"
	}
	if kind == Index {
		t.Label += " (staged)"
	}
	return t
}

func pullRequestTarget(ref model.PullRequestRef) Target {
	alias := store.Alias{Repository: repositoryKey(ref.Repository), Kind: store.PullRequestAlias, Name: strconv.Itoa(ref.Number)}
	return Target{Kind: PullRequest, Label: ref.String(), Ref: ref, alias: alias}
}

// locate works out which record and view a request means. It needs no network
// and no diff, but it reads a patch, which is known by its content.
func (a *App) locate(ctx context.Context, req Request) (Target, *patchSource, error) {
	kind, ref, err := req.parse()
	if err != nil {
		return Target{}, nil, err
	}
	switch kind {
	case PullRequest:
		if ref.Repository == (model.Repository{}) {
			ref.Repository, err = a.hostedRepository(ctx, req.Repo)
		}
		return pullRequestTarget(ref), nil, err
	case Patch:
		patch, err := a.readPatch(req.Patch)
		if err != nil {
			return Target{}, nil, err
		}
		target := newTarget(kind, store.Alias{Kind: store.PatchAlias, Name: patch.change.Key()})
		if req.Patch != stdinName {
			target.Label = req.Patch
		}
		return target, patch, nil
	}
	alias, err := a.localAlias(ctx, kind, req.Target)
	return newTarget(kind, alias), nil, err
}

func (a *App) localAlias(ctx context.Context, kind TargetKind, typed string) (store.Alias, error) {
	repo, err := a.repo()
	if err != nil {
		return store.Alias{}, err
	}
	key, err := a.localRepositoryKey(ctx, repo)
	if err != nil || kind == Range {
		return store.Alias{Repository: key, Kind: store.RangeAlias, Name: typed}, err
	}
	branch, err := repo.Branch(ctx)
	if branch == "" {
		return store.Alias{Repository: key, Kind: store.DetachedAlias, Name: repo.Root}, err
	}
	alias := store.Alias{Repository: key, Kind: store.BranchAlias, Name: branch}
	return alias, a.followRename(ctx, repo, alias)
}
