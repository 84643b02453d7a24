package app

import (
	"context"
	"errors"
	"fmt"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/submission"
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
	db, err := a.Store()
	if err != nil {
		return Request{}, err
	}
	view, err := db.FindView(ctx, PullRequest, target.Alias)
	switch {
	case target.Kind != Worktree || target.Branch == "":
		return Request{}, notAPullRequest(target)
	case errors.Is(err, store.ErrNotFound):
		return a.askForPullRequest(ctx, req, target)
	case err != nil:
		return Request{}, err
	}
	aliases, err := store.Get(ctx, db, view, (*store.Tx).Aliases)
	if err != nil {
		return Request{}, err
	}
	return newTarget(PullRequest, aliasFor(view, aliases)).Request(), nil
}

// askForPullRequest asks GitHub for one that was never opened here.
func (a *App) askForPullRequest(ctx context.Context, req Request, branch Target) (Request, error) {
	repo, err := a.Hosts.Repository(ctx, req.Repo)
	if err != nil {
		return Request{}, notAPullRequest(branch)
	}
	client, err := a.Hosts.Client(repo.Host)
	if err != nil {
		return Request{}, err
	}
	ref, err := client.PullRequestOf(ctx, repo, branch.Branch)
	if errors.Is(err, forge.ErrNotFound) {
		return Request{}, notAPullRequest(branch)
	} else if err != nil {
		return Request{}, err
	}
	return PullRequestTarget(ref).Request(), nil
}

func notAPullRequest(target Target) error {
	return fmt.Errorf("a review is submitted to a pull request, and %s is not one; give its number, "+
		"or use `gh grippy export` to get a local review as text", target.Label)
}

func (a *App) hostOf(target Target) (submission.Host, error) {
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
	sender := submission.Sender{Host: host, Interval: a.Settings.GitHub.WriteInterval}
	return sender.ReportConfigError(ctx, target.Ref, post.ConfigError(problem))
}
