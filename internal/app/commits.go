package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// Commits lists the change's commits, oldest first.
func (s *Session) Commits(ctx context.Context) ([]model.Commit, error) {
	if s.target.Kind == PullRequest {
		pr, err := store.Get(ctx, s.store, s.view, pullRequestDocument.Get)
		return pr.Commits, err
	}
	change := s.Change()
	if _, inClone := s.source.(gitSource); !inClone || change.Head == "" || change.Base == change.Head {
		return nil, nil
	}
	repo, err := s.app.repo()
	if err != nil {
		return nil, err
	}
	return repo.Log(ctx, change.Base, change.Head)
}

// An Excerpt is a loaded change to read beside the session's own.
type Excerpt struct {
	Change model.Change
	// Content gives one side of one of its files, or fs.ErrNotExist.
	Content func(context.Context, model.File, model.Side) ([]byte, error)
}

// CommitChange loads what one of the change's own commits changed.
func (s *Session) CommitChange(ctx context.Context, id string) (Excerpt, error) {
	commits, err := s.Commits(ctx)
	if err != nil {
		return Excerpt{}, err
	}
	if !slices.ContainsFunc(commits, func(c model.Commit) bool { return c.ID == id }) {
		return Excerpt{}, fmt.Errorf("commit %.12s is not part of %s", id, s.target.Label)
	}
	repo, err := s.app.repo()
	if s.target.Kind == PullRequest && (err != nil || !repo.HasCommit(ctx, id)) {
		return s.hostedCommitChange(ctx, id)
	} else if err != nil {
		return Excerpt{}, err
	}
	comparison, err := repo.Commit(ctx, id)
	if err != nil {
		return Excerpt{}, err
	}
	return s.excerpt(ctx, gitSource{comparison})
}

func (s *Session) excerpt(ctx context.Context, from source) (Excerpt, error) {
	other := s.beside(from)
	err := other.Load(ctx, nil)
	return Excerpt{other.Change(), from.Content}, err
}
