package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// pullRequestDocument is the last reading, less its threads, which are findings.
var pullRequestDocument = store.Document[model.PullRequest]{Scope: store.PerRecord, Name: "pull_request"}

// A hosting is what a session had from GitHub when it was opened.
type hosting struct {
	// reading is nil unless the pull request was read for this session.
	reading *model.PullRequest
	// offline is why it could not be, if that was tried.
	offline error
	note    string
}

// Fresh reports whether the session's pull request was read from GitHub when
// the session was opened, rather than from the store.
func (s *Session) Fresh() bool { return s.hosting.reading != nil }

// Offline says why GitHub could not be read, for a session that shows the
// stored pull request in its place. It is nil for any other.
func (s *Session) Offline() error { return s.hosting.offline }

// github returns the client for a host. Finding a token can take a process, so
// clients are kept.
func (a *App) github(host string) (*forge.Client, error) {
	if known, ok := a.clients.Load(host); ok {
		return known.(*forge.Client), nil
	}
	client, err := forge.Open(host, forge.Options{Timeout: a.Settings.GitHub.Timeout})
	if err == nil {
		a.clients.Store(host, client)
	}
	return client, err
}

// unreachable reports whether GitHub gave no answer that a later try might not.
func unreachable(err error) bool {
	_, limited := errors.AsType[*forge.RateLimitError](err)
	return limited || errors.Is(err, forge.ErrOffline)
}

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
	if unreachable(err) {
		return a.openOffline(ctx, req, target, err)
	}
	return s, err
}

func (a *App) openOffline(ctx context.Context, req Request, target Target, cause error) (*Session, error) {
	s, err := a.openStoredTarget(ctx, req, target)
	if errors.Is(err, ErrNothingStored) {
		return nil, fmt.Errorf("%w; it is not stored here either: run `gh grippy sync %s` when you are online", cause, target.Label)
	} else if err != nil {
		return nil, err
	}
	pr, err := store.Get(ctx, s.store, s.view, pullRequestDocument.Get)
	age := text.RelativeTimeAgo(time.Now(), pr.FetchedAt)
	s.hosting = hosting{offline: cause, note: fmt.Sprintf("Offline: this is %s as it was %s (%v).", target.Label, age, cause)}
	return s, err
}

func (a *App) fetchPullRequest(ctx context.Context, req Request, target Target) (*Session, error) {
	client, err := a.github(target.Ref.Repository.Host)
	if err != nil {
		return nil, err
	}
	pr, err := client.PullRequest(ctx, target.Ref)
	if err != nil {
		return nil, err
	}
	branches, err := a.claimBranches(ctx, pr)
	if err != nil {
		return nil, err
	}
	s, err := a.openView(ctx, req, target, branches...)
	if err != nil {
		return nil, err
	}
	// What it shows is as old as the reading, however long the rest takes.
	s.hosting.reading, s.opened = &pr, pr.FetchedAt

	if kept, ok := s.showingUnchanged(ctx, pr); ok {
		return kept, nil
	}
	from, err := a.pullRequestSource(ctx, client, pr)
	if err != nil {
		return nil, err
	}
	return s.showing(from), nil
}

// showingUnchanged spares the downloads when the store has this very change.
func (s *Session) showingUnchanged(ctx context.Context, pr model.PullRequest) (*Session, bool) {
	last, err := store.Get(ctx, s.store, s.view, baseDocument.Get)
	if err != nil || last.Head != pr.Head || last.Base != pr.Base {
		return nil, false
	}
	kept, err := s.showingKept(ctx, last.Snapshot)
	return kept, err == nil
}

// claimBranches names the local branches that share a pull request's record,
// and takes them from any earlier pull request of the same branch.
func (a *App) claimBranches(ctx context.Context, pr model.PullRequest) ([]store.Alias, error) {
	db, err := a.store()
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
		holder, err := store.Get(ctx, db, view, pullRequestDocument.Get)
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
		return store.Alias{Repository: repositoryKey(repo), Kind: store.BranchAlias, Name: pr.HeadBranch}
	}
	// A clone of the user's own fork goes by the name of its upstream, if it has one.
	if pr.Mine && !pr.HeadRepository.Is(pr.Ref.Repository) {
		return []store.Alias{in(pr.Ref.Repository), in(*pr.HeadRepository)}
	}
	return []store.Alias{in(*pr.HeadRepository)}
}
