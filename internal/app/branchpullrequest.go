package app

import (
	"context"
	"errors"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// ErrNoPullRequest reports a target that has no open pull request.
var ErrNoPullRequest = errors.New("there is no open pull request")

// A BranchPullRequest is the open pull request of a local branch.
type BranchPullRequest struct {
	Ref model.PullRequestRef
	// Shared says that the branch's own review has its threads. It does not when
	// the branch has another name on the host.
	Shared bool
	// Offline says why it is as it was last read, if it is.
	Offline error
}

// SyncPullRequestOf reads the pull request of the branch that a request names, so
// that the branch's next sync has its threads. That head does not count as seen.
// The error is ErrNoPullRequest if there is none, or the request names no branch.
func (a *App) SyncPullRequestOf(ctx context.Context, req Request) (BranchPullRequest, error) {
	branch, err := a.featureBranch(ctx, req)
	if err != nil {
		return BranchPullRequest{}, err
	}
	hosted, err := a.PullRequestOf(ctx, req)
	if err != nil {
		return BranchPullRequest{}, err
	}
	hosted.StoredIfSilent = true
	s, err := a.openUnshown(ctx, hosted)
	if err != nil {
		return BranchPullRequest{}, err
	}
	defer s.Close()
	pr, err := store.Get(ctx, s.store, s.view, record.PullRequestIn)
	if err != nil {
		return BranchPullRequest{}, err
	}
	if !pr.Open() {
		return BranchPullRequest{}, ErrNoPullRequest
	}
	own, err := s.store.FindRecord(ctx, branch.Alias)
	shared := err == nil && own.Record == s.view.Record
	return BranchPullRequest{Ref: s.target.Ref, Shared: shared, Offline: s.Offline()}, nil
}

// featureBranch is the target of a request for a hosted repository's branch, other
// than the default one.
func (a *App) featureBranch(ctx context.Context, req Request) (Target, error) {
	kind, _, err := req.parse(a.Hosts.Sites)
	if err != nil {
		return Target{}, err
	}
	if kind != Worktree && req.Branch == "" {
		return Target{}, ErrNoPullRequest
	}
	target, _, err := a.locate(ctx, req)
	if err != nil {
		return target, err
	}
	if target.Branch == "" || target.Ref.Repository == (model.Repository{}) {
		return target, ErrNoPullRequest
	}
	repo, err := a.Repo()
	if err != nil {
		return target, err
	}
	main, err := repo.DefaultBranch(ctx)
	if err == nil && main == target.Branch {
		err = ErrNoPullRequest
	}
	return target, err
}

// TakeInPullRequest is SyncPullRequestOf for a session that is already synced.
func (s *Session) TakeInPullRequest(ctx context.Context) (BranchPullRequest, error) {
	found, err := s.App.SyncPullRequestOf(ctx, s.request)
	if err == nil && found.Shared {
		_, err = s.Sync(ctx)
	}
	return found, err
}
