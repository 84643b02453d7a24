package app

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/store"
)

// Open returns a session on what the request names, as soon as its files are
// listed. Load then streams their hunks, and Sync brings the record up to date.
func (a *App) Open(ctx context.Context, req Request) (*Session, error) {
	go a.store() //nolint:errcheck // opens beside git's first calls; the next call gets any error
	if req.push != nil {
		return a.openPush(ctx, req)
	}
	if kind, _, err := req.parse(); err == nil && kind != PullRequest && kind != Patch {
		return a.openLocal(ctx, req, kind)
	}
	target, patch, err := a.locate(ctx, req)
	if err != nil {
		return nil, err
	}
	if target.Kind == PullRequest {
		return a.openPullRequest(ctx, req, target)
	}
	s, err := a.openView(ctx, req, target)
	if err != nil {
		return nil, err
	}
	return s.showing(patch), nil
}

// openLocal has git list the files while the store finds the record, since the
// first screen waits for both.
func (a *App) openLocal(ctx context.Context, req Request, kind TargetKind) (*Session, error) {
	repo, err := a.repo()
	if err != nil {
		return nil, err
	}
	var s *Session
	var base string
	var finding errgroup.Group
	finding.Go(func() error {
		target, _, err := a.locate(ctx, req)
		if err == nil {
			s, err = a.openView(ctx, req, target)
		}
		if err == nil {
			base, err = s.pullRequestBase(ctx, repo)
		}
		return err
	})
	comparison, err := compareAsAsked(ctx, repo, req, kind)
	if findErr := finding.Wait(); findErr != nil {
		discard(comparison)
		return nil, findErr
	}
	// The branch's pull request may go into another branch than the default.
	if base != "" && (err != nil || !forksAt(ctx, repo, base, comparison.Change().Base)) {
		discard(comparison)
		comparison, err = repo.Worktree(ctx, base)
	}
	if err != nil {
		return nil, err
	}
	return s.showing(gitSource{comparison}), nil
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

// OpenSynced is Open, Sync, Seen and KeepForOffline in one, for callers that
// show nothing meanwhile.
func (a *App) OpenSynced(ctx context.Context, req Request) (*Session, error) {
	s, err := a.Open(ctx, req)
	if err != nil {
		return nil, err
	}
	if _, err = s.Sync(ctx); err == nil {
		err = errors.Join(s.Seen(ctx), s.KeepForOffline(ctx))
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Reopen returns a new session on the same target as it is now. Comparing the
// two sessions' Keys tells whether anything moved.
func (s *Session) Reopen(ctx context.Context) (*Session, error) {
	if patch, ok := s.source.(*patchSource); ok {
		return s.app.newSession(s.store, s.view, s.request, s.target).showing(patch), nil
	}
	req := s.request
	req.PreferStored = false
	return s.app.Open(ctx, req)
}

// openView starts a session that still needs a source. Any shared aliases are
// as in store.OpenView.
func (a *App) openView(ctx context.Context, req Request, target Target, shared ...store.Alias) (*Session, error) {
	db, err := a.store()
	if err != nil {
		return nil, err
	}
	view, err := db.OpenView(ctx, target.Kind, target.alias, shared...)
	if err != nil {
		return nil, err
	}
	return a.newSession(db, view, req, target), nil
}

func (s *Session) compare(ctx context.Context) (*git.Comparison, error) {
	repo, err := s.app.repo()
	if err != nil {
		return nil, err
	}
	req := s.request
	base, err := s.pullRequestBase(ctx, repo)
	if err != nil {
		return nil, err
	}
	req.Base = cmp.Or(req.Base, base)
	return compareAsAsked(ctx, repo, req, s.target.Kind)
}

func compareAsAsked(ctx context.Context, repo *git.Repo, req Request, kind TargetKind) (*git.Comparison, error) {
	switch kind {
	case Index:
		return repo.Staged(ctx)
	case Range:
		return repo.Range(ctx, req.Target)
	}
	return repo.Worktree(ctx, req.Base)
}

// pullRequestBase is the clone's name for the branch that the record's pull
// request goes into, or empty if there is no such pull request or branch, or
// the request needs none.
func (s *Session) pullRequestBase(ctx context.Context, repo *git.Repo) (string, error) {
	if s.target.Kind == Index || s.target.Kind == Range || s.request.Base != "" {
		return "", nil
	}
	pr, err := store.Get(ctx, s.store, s.view, pullRequestDocument.Get)
	if err != nil || pr.BaseBranch == "" {
		return "", err
	}
	return repo.BaseRef(ctx, pr.BaseBranch)
}
