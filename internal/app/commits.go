package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
)

// Commits lists the change's commits, oldest first.
func (s *Session) Commits(ctx context.Context) ([]model.Commit, error) {
	if s.target.Kind == PullRequest {
		pr, err := s.Record.PullRequest(ctx)
		return pr.Commits, err
	}
	change := s.Source.Change()
	if s.Source.Origin().Kind != source.FromGit || change.Head == "" || change.Base == change.Head {
		return nil, nil
	}
	repo, err := s.App.Repo()
	if err != nil {
		return nil, err
	}
	return repo.Log(ctx, change.Base, change.Head)
}

// CommitChange loads what one of the change's own commits changed.
func (s *Session) CommitChange(ctx context.Context, id string) (source.Excerpt, error) {
	commits, err := s.Commits(ctx)
	if err != nil {
		return source.Excerpt{}, err
	}
	if !slices.ContainsFunc(commits, func(c model.Commit) bool { return c.ID == id }) {
		return source.Excerpt{}, fmt.Errorf("commit %.12s is not part of %s", id, s.target.Label)
	}
	repo, err := s.App.Repo()
	if s.target.Kind == PullRequest && (err != nil || !repo.HasCommit(ctx, id)) {
		return s.hostedCommitChange(ctx, id)
	} else if err != nil {
		return source.Excerpt{}, err
	}
	comparison, err := repo.Commit(ctx, id)
	if err != nil {
		return source.Excerpt{}, err
	}
	return s.Source.Beside(source.Git(comparison)).Excerpt(ctx)
}

func (s *Session) hostedCommitChange(ctx context.Context, id string) (source.Excerpt, error) {
	from, err := s.App.Hosts.CommitsSource(ctx, s.target.Ref.Repository, id+"^", id)
	if err != nil {
		return source.Excerpt{}, err
	}
	return s.Source.Beside(from).Excerpt(ctx)
}
