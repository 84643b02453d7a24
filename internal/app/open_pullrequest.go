package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A hostAnswer is what a session had from GitHub when it was opened.
type hostAnswer struct {
	// reading is nil unless the pull request was read for this session.
	reading *model.PullRequest
	// offline is why it could not be, if that was tried.
	offline error
	note    string
}

// Fresh reports whether the session's pull request was read from GitHub when
// the session was opened, rather than from the store.
func (s *Session) Fresh() bool { return s.host.reading != nil }

// Offline says why GitHub could not be read, for a session that shows the
// stored pull request in its place. It is nil for any other.
func (s *Session) Offline() error { return s.host.offline }

func (a *App) openPullRequest(ctx context.Context, req Request, target Target) (*Session, error) {
	if req.PreferStored {
		if s, err := a.openStoredTarget(ctx, req, target); !errors.Is(err, ErrNothingStored) {
			return s, err
		}
	}
	s, err := a.fetchPullRequest(ctx, req, target)
	if errors.Is(err, forge.ErrHeadMoved) {
		s, err = a.fetchPullRequest(ctx, req, target)
	}
	if hosts.Unreachable(err) {
		return a.openOffline(ctx, req, target, err)
	}
	return s, err
}

func (a *App) openOffline(ctx context.Context, req Request, target Target, cause error) (*Session, error) {
	condition := "Offline"
	when := "when you are online"
	if _, limited := errors.AsType[*forge.RateLimitError](cause); limited {
		condition = "Rate limited"
		when = "once the limit has passed"
	}
	s, err := a.openStoredTarget(ctx, req, target)
	if errors.Is(err, ErrNothingStored) {
		return nil, fmt.Errorf("%w; it is not stored here either: run `gh grippy sync %s` %s", cause, target.Argument(), when)
	} else if err != nil {
		return nil, err
	}
	pr, err := s.Record.PullRequest(ctx)
	age := text.RelativeTimeAgo(time.Now(), pr.FetchedAt)
	s.host = hostAnswer{offline: cause, note: fmt.Sprintf("%s: this is %s as it was %s (%v).", condition, target.Label, age, cause)}
	return s, err
}

func (a *App) fetchPullRequest(ctx context.Context, req Request, target Target) (*Session, error) {
	client, err := a.Hosts.Client(target.Ref.Repository.Host)
	if err != nil {
		return nil, err
	}
	pr, err := a.readPullRequest(ctx, client, req, target)
	if err != nil {
		return nil, err
	}
	if err := a.followRepository(ctx, target, pr); err != nil {
		return nil, err
	}
	branches, err := a.claimBranches(ctx, pr)
	if err != nil {
		return nil, err
	}
	o, err := a.openView(ctx, req, target, branches...)
	if err != nil {
		return nil, err
	}
	// What it shows is as old as the reading, however long the rest takes.
	o.host.reading = &pr
	o.opened = pr.FetchedAt

	if kept, ok := o.unchangedSession(ctx, pr); ok {
		return kept, nil
	}
	from, err := a.Hosts.PullRequestSource(ctx, client, pr)
	if err != nil {
		return nil, err
	}
	return o.session(from), nil
}

// unchangedSession spares the downloads when the store has this very change.
func (o *opening) unchangedSession(ctx context.Context, pr model.PullRequest) (*Session, bool) {
	last, err := store.Get(ctx, o.store, o.view, baseDocument.Get)
	if err != nil || last.Head != pr.Head || last.Base != pr.Base {
		return nil, false
	}
	kept, err := o.keptSession(ctx, last.Snapshot)
	return kept, err == nil
}

// claimBranches names the local branches that share a pull request's record,
// and takes them from any earlier pull request of the same branch.
func (a *App) claimBranches(ctx context.Context, pr model.PullRequest) ([]store.Alias, error) {
	db, err := a.Store()
	if err != nil {
		return nil, err
	}
	branches := branchAliases(pr)
	for _, branch := range branches {
		view, err := db.FindView(ctx, PullRequest, branch)
		if errors.Is(err, store.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		holder, err := store.Get(ctx, db, view, record.PullRequestIn)
		if err == nil && holder.ID != "" && holder.Ref.Number < pr.Ref.Number {
			err = db.Update(ctx, view, (*store.Tx).ReleaseBranch)
		}
		if err != nil {
			return nil, err
		}
	}
	return branches, nil
}

// branchAliases leaves out a stranger's branch that merely has the name of ours.
func branchAliases(pr model.PullRequest) []store.Alias {
	if !pr.Open() || pr.HeadRepository == nil {
		return nil
	}
	in := func(repo model.Repository) store.Alias {
		return store.Alias{Repository: hosts.Key(repo), Kind: store.BranchAlias, Name: pr.HeadBranch}
	}
	// A clone of the user's own fork goes by the name of its upstream, if it has one.
	if pr.Mine && !pr.HeadRepository.Is(pr.Ref.Repository) {
		return []store.Alias{in(pr.Ref.Repository), in(*pr.HeadRepository)}
	}
	return []store.Alias{in(*pr.HeadRepository)}
}
