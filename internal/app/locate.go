package app

import (
	"context"
	"errors"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// locate works out which record and view a request means. It needs no network
// and no diff, but it reads a patch, which is known by its content.
func (a *App) locate(ctx context.Context, req Request) (Target, source.Source, error) {
	kind, ref, err := req.parse(a.Hosts.Sites)
	if err != nil {
		return Target{}, nil, err
	}
	switch kind {
	case PullRequest:
		if ref.Repository == (model.Repository{}) {
			ref.Repository, err = a.Hosts.Repository(ctx, req.Repo)
		}
		return PullRequestTarget(ref), nil, err
	case Patch:
		patch, err := a.readPatch(req.Patch)
		if err != nil {
			return Target{}, nil, err
		}
		target := a.newTarget(kind, store.Alias{Kind: store.PatchAlias, Name: patch.Change().Key()})
		if req.Patch != stdinName {
			target.Label = req.Patch
		}
		return target, patch, nil
	}
	alias, err := a.localAlias(ctx, kind, req)
	return a.newTarget(kind, alias), nil, err
}

func (a *App) localAlias(ctx context.Context, kind TargetKind, req Request) (store.Alias, error) {
	repo, err := a.Repo()
	if err != nil {
		return store.Alias{}, err
	}
	key, err := a.localRepositoryKey(ctx, repo)
	switch {
	case err != nil:
		return store.Alias{}, err
	case req.Commit != "":
		return commitAlias(ctx, repo, key, req.Commit)
	case req.Branch != "":
		alias := store.Alias{Repository: key, Kind: store.BranchAlias, Name: req.Branch}
		return alias, a.followRename(ctx, repo, alias)
	case kind == Range:
		return store.Alias{Repository: key, Kind: store.RangeAlias, Name: req.Target}, nil
	}
	branch, err := repo.Branch(ctx)
	if err != nil {
		return store.Alias{}, err
	}
	alias := store.Alias{Repository: key, Kind: store.BranchAlias, Name: branch}
	if change, err := a.currentChange(ctx, repo, alias); err != nil || change != "" {
		return store.Alias{Repository: key, Kind: store.ChangeAlias, Name: change}, err
	}
	if branch == "" {
		return store.Alias{Repository: key, Kind: store.DetachedAlias, Name: repo.Root}, nil
	}
	return alias, a.followRename(ctx, repo, alias)
}

func commitAlias(ctx context.Context, repo *git.Repo, key, typed string) (store.Alias, error) {
	revision, err := repo.Revision(ctx, typed)
	if revision.Change != "" {
		return store.Alias{Repository: key, Kind: store.ChangeAlias, Name: revision.Change}, err
	}
	return store.Alias{Repository: key, Kind: store.CommitAlias, Name: revision.Commit}, err
}

// currentChange is the Jujutsu change under review, if there is one. Jujutsu
// detaches HEAD, so work on a branch is git's. The exception is the default
// branch, where a new workspace begins, unless that has a review already.
func (a *App) currentChange(ctx context.Context, repo *git.Repo, branch store.Alias) (string, error) {
	if !repo.Colocated() {
		return "", nil
	}
	if branch.Name != "" {
		main, err := repo.DefaultBranch(ctx)
		if err != nil || (main != "" && main != branch.Name) {
			return "", err
		}
		db, err := a.Store()
		if err != nil {
			return "", err
		}
		if _, err := db.FindRecord(ctx, branch); !errors.Is(err, store.ErrNotFound) {
			return "", err
		}
	}
	return repo.CurrentChange(ctx)
}

// localRepositoryKey is how the store names the clone: as its hosted
// repository, else by its git directory.
func (a *App) localRepositoryKey(ctx context.Context, repo *git.Repo) (string, error) {
	remotes, err := a.Hosts.Remotes(ctx, repo)
	if err != nil || len(remotes) == 0 {
		return repo.CommonDir, err
	}
	key := hosts.Key(remotes[0].Repository)
	db, err := a.Store()
	if err != nil {
		return "", err
	}
	if err := followRemote(ctx, db, repo.CommonDir, key); err != nil {
		return "", err
	}
	// Reviews made before the first remote was added come along.
	return key, db.RenameRepository(ctx, repo.CommonDir, key)
}

// followRename gives a branch with no record the one that it had under another name.
func (a *App) followRename(ctx context.Context, repo *git.Repo, branch store.Alias) error {
	db, err := a.Store()
	if err != nil {
		return err
	}
	if _, err := db.FindRecord(ctx, branch); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	for _, name := range repo.FormerNames(ctx, branch.Name) {
		if repo.HasBranch(ctx, name) { // the name has gone to other work
			continue
		}
		if renamed, err := db.RenameBranch(ctx, branch.Repository, name, branch.Name); renamed || err != nil {
			return err
		}
	}
	return nil
}
