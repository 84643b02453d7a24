package app

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// Open returns a session on what the request names, as soon as its files are
// listed. Load then streams their hunks, and Sync brings the record up to date.
func (a *App) Open(ctx context.Context, req Request) (*Session, error) {
	go a.store() //nolint:errcheck // opens beside git's first calls; the next call gets any error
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
	if patch != nil {
		return s.showing(patch), nil
	}
	comparison, err := s.compare(ctx)
	if err != nil {
		return nil, err
	}
	return s.showing(gitSource{comparison}), nil
}

// OpenSynced is Open, Sync and Seen in one, for callers that show nothing meanwhile.
func (a *App) OpenSynced(ctx context.Context, req Request) (*Session, error) {
	s, err := a.Open(ctx, req)
	if err != nil {
		return nil, err
	}
	if _, err = s.Sync(ctx); err == nil {
		err = s.Seen(ctx)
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
	switch s.target.Kind {
	case Index:
		return repo.Staged(ctx)
	case Range:
		return repo.Range(ctx, s.request.Target)
	}
	base := s.request.Base
	if base == "" {
		if base, err = s.pullRequestBase(ctx, repo); err != nil {
			return nil, err
		}
	}
	return repo.Worktree(ctx, base)
}

// pullRequestBase is the clone's name for the branch that the record's pull
// request goes into, or empty if there is no such pull request or branch.
func (s *Session) pullRequestBase(ctx context.Context, repo *git.Repo) (string, error) {
	pr, err := store.Get(ctx, s.store, s.view, pullRequestDocument.Get)
	if err != nil || pr.BaseBranch == "" {
		return "", err
	}
	return repo.BaseRef(ctx, pr.BaseBranch)
}

// A gitSource reads a change from the clone.
type gitSource struct{ *git.Comparison }

func (g gitSource) Tree(side model.Side) review.Tree { return g.Comparison.Tree(side) }

// Note is a sentence for the user when the change is not quite the one that
// they asked for, such as the last commit in place of no change at all.
func (s *Session) Note() string {
	if noted, ok := s.source.(interface{ Note() string }); ok {
		return noted.Note()
	}
	return s.hosting.note
}
