package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// PullRequestOf returns the request for a pull request to submit to. With no
// target that is the one of the current branch.
func (a *App) PullRequestOf(ctx context.Context, req Request) (Request, error) {
	target, _, err := a.locate(ctx, req)
	if err != nil {
		return Request{}, err
	}
	if target.Kind == PullRequest {
		return req, nil
	}
	if (target.Kind != Worktree && target.Kind != Range) || target.Branch == "" {
		return Request{}, notAPullRequest(target)
	}
	heads, err := a.Hosts.Heads(ctx, target.Branch)
	if err != nil {
		return Request{}, err
	}
	for _, head := range heads {
		ref, err := a.storedPullRequestOf(ctx, target, head)
		if errors.Is(err, store.ErrNotFound) {
			ref, err = a.askForPullRequest(ctx, req, head)
		}
		if !errors.Is(err, forge.ErrNotFound) {
			return PullRequestTarget(ref).Request(), err
		}
	}
	return Request{}, notAPullRequest(target)
}

// storedPullRequestOf needs no network, and gives store.ErrNotFound.
func (a *App) storedPullRequestOf(ctx context.Context, branch Target, head hosts.Head) (model.PullRequestRef, error) {
	db, err := a.Store()
	if err != nil {
		return model.PullRequestRef{}, err
	}
	alias := store.Alias{Repository: branch.Alias.Repository, Kind: store.BranchAlias, Name: head.Branch}
	if head.Repository != (model.Repository{}) {
		alias.Repository = hosts.Key(head.Repository)
	}
	view, err := db.FindView(ctx, PullRequest, alias)
	if err != nil {
		return model.PullRequestRef{}, err
	}
	aliases, err := store.Get(ctx, db, view, (*store.Tx).Aliases)
	return a.newTarget(PullRequest, aliasFor(view, aliases)).Ref, err
}

// askForPullRequest finds one that is not stored under its branch, or gives
// forge.ErrNotFound.
func (a *App) askForPullRequest(ctx context.Context, req Request, head hosts.Head) (model.PullRequestRef, error) {
	repo, err := a.Hosts.Repository(ctx, req.Repo)
	if err != nil {
		return model.PullRequestRef{}, forge.ErrNotFound
	}
	if head.Number > 0 {
		return model.PullRequestRef{Repository: cmp.Or(head.Repository, repo), Number: head.Number}, nil
	}
	client, err := a.Hosts.Client(repo.Host)
	if err != nil {
		return model.PullRequestRef{}, err
	}
	if head.Repository != (model.Repository{}) {
		return client.PullRequestFromFork(ctx, repo, head.Repository.Owner, head.Branch)
	}
	return client.PullRequestOf(ctx, repo, head.Branch)
}

// A notAPullRequest is ErrNoPullRequest for someone who wanted to submit.
type notAPullRequest Target

func (t notAPullRequest) Error() string {
	return fmt.Sprintf("a review is submitted to a pull request, and %s is not one; give its number, "+
		"or use `gh grippy export` to get a local review as text", t.Label)
}

func (notAPullRequest) Unwrap() error { return ErrNoPullRequest }

func (a *App) hostOf(target Target) (submission.Host, error) {
	if err := a.Actor.MustBeUser(); err != nil {
		return nil, err
	}
	if target.Kind != PullRequest {
		return nil, notAPullRequest(target)
	}
	return a.Hosts.Client(target.Ref.Repository.Host)
}

// ReportConfigError posts or updates the one comment that says why an unattended
// review did not run. The problem must hold no value that the user gave.
func (a *App) ReportConfigError(ctx context.Context, req Request, problem string) error {
	target, _, err := a.locate(ctx, req)
	if err != nil {
		return err
	}
	host, err := a.hostOf(target)
	if err != nil {
		return err
	}
	sender := submission.Sender{Host: host, Interval: a.Settings.WriteInterval}
	return sender.ReportConfigError(ctx, target.Ref, post.ConfigError(problem))
}
