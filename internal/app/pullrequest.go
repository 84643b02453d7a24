package app

import (
	"context"
	"errors"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

var pullRequestDocument = store.Document[model.PullRequest]{Scope: store.PerRecord, Name: "pull_request"}

func (a *App) openPullRequest(ctx context.Context, req Request, target Target) (*Session, error) {
	return a.openStoredTarget(ctx, req, target)
}

func (s *Session) hostedCommitChange(context.Context, string) (Excerpt, error) {
	return Excerpt{}, errors.New("that commit is not in this clone")
}
