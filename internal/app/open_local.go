package app

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
)

// openLocal has git list the files while the store finds the record, since the
// first screen waits for both.
func (a *App) openLocal(ctx context.Context, req Request, kind TargetKind) (*Session, error) {
	repo, err := a.Repo()
	if err != nil {
		return nil, err
	}
	var o *opening
	var base string
	var finding errgroup.Group
	finding.Go(func() error {
		target, _, err := a.locate(ctx, req)
		if err == nil {
			o, err = a.openView(ctx, req, target)
		}
		if err == nil {
			base, err = o.pullRequestBase(ctx, repo)
		}
		return err
	})
	comparison, err := compareAsAsked(ctx, repo, req, kind)
	if findErr := finding.Wait(); findErr != nil {
		discard(comparison)
		return nil, findErr
	}
	// The branch's pull request may go into another branch than the default.
	notOfHead := err != nil || req.Branch != ""
	if base != "" && (notOfHead || !forksAt(ctx, repo, base, comparison.Change().Base)) {
		discard(comparison)
		req.Base = base
		comparison, err = compareAsAsked(ctx, repo, req, kind)
	}
	if err != nil {
		return nil, err
	}
	return o.session(source.Git(comparison)), nil
}

func forksAt(ctx context.Context, repo *git.Repo, base, commit string) bool {
	fork, err := repo.MergeBase(ctx, base, "HEAD")
	return err == nil && fork == commit
}

func discard(comparison *git.Comparison) {
	if comparison != nil {
		comparison.Close()
	}
}

func (o *opening) compare(ctx context.Context) (*git.Comparison, error) {
	repo, err := o.App.Repo()
	if err != nil {
		return nil, err
	}
	req := o.request
	base, err := o.pullRequestBase(ctx, repo)
	if err != nil {
		return nil, err
	}
	req.Base = cmp.Or(req.Base, base)
	return compareAsAsked(ctx, repo, req, o.target.Kind)
}

func compareAsAsked(ctx context.Context, repo *git.Repo, req Request, kind TargetKind) (*git.Comparison, error) {
	switch {
	case kind == Index:
		return repo.Staged(ctx)
	case req.Commit != "":
		return repo.OneCommit(ctx, req.Commit)
	case req.Branch != "":
		return repo.OneBranch(ctx, req.Branch, req.Base)
	case kind == Range:
		return repo.Range(ctx, req.Target)
	}
	return repo.Worktree(ctx, req.Base)
}

// pullRequestBase is the clone's name for the branch that the record's pull
// request goes into, or empty if there is no such pull request or branch, or
// the request needs none. A Jujutsu change begins at its parent, which is HEAD.
func (o *opening) pullRequestBase(ctx context.Context, repo *git.Repo) (string, error) {
	fixedRange := o.target.Kind == Range && o.request.Branch == ""
	if o.target.Kind == Index || fixedRange || o.request.Base != "" {
		return "", nil
	}
	if o.target.Alias.Kind == store.ChangeAlias && repo.HasCommit(ctx, "HEAD") {
		return "HEAD", nil
	}
	pr, err := store.Get(ctx, o.store, o.view, record.PullRequestIn)
	if err != nil || pr.BaseBranch == "" {
		return "", err
	}
	return repo.BaseRef(ctx, pr.BaseBranch)
}

// openPush shows a push in the record of its branch, under the name that the
// working tree uses and the one that a pull request will.
func (a *App) openPush(ctx context.Context, req Request) (*Session, error) {
	repo, err := a.Repo()
	if err != nil {
		return nil, err
	}
	key, keyErr := a.localRepositoryKey(ctx, repo)
	main, err := repo.DefaultBranch(ctx)
	if err := cmp.Or(keyErr, err); err != nil {
		return nil, err
	}
	branch := func(name string) store.Alias {
		return store.Alias{Repository: key, Kind: store.BranchAlias, Name: name}
	}
	target := a.newTarget(Push, branch(req.push.Remote))
	shared := []store.Alias(nil)
	// The default branch shares its record with no other.
	if local := req.push.Local; local != "" && local != main && local != req.push.Remote {
		target = a.newTarget(Push, branch(local))
		if req.push.Remote != main {
			shared = append(shared, branch(req.push.Remote))
		}
	}
	target.Label += " (push)"
	if err := a.followRename(ctx, repo, target.Alias); err != nil {
		return nil, err
	}
	o, err := a.openView(ctx, req, target, shared...)
	if err != nil {
		return nil, err
	}
	comparison, err := repo.Pushed(ctx, *req.push)
	if err != nil {
		return nil, err
	}
	return o.session(source.Git(comparison)), nil
}
