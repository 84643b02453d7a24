package app

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// subject is the session's change as the engine takes it. What could not be
// read of the repository's rules is a warning: a change that mends them must
// still get its review.
func (s *Session) subject(ctx context.Context) (subject review.Subject, warning, err error) {
	if subject.Snapshot, err = s.snapshot(ctx); err != nil {
		return subject, nil, err
	}
	subject.Tree = s.source.Tree(model.Right)
	subject.Rules, warning = s.rules()
	if subject.Rules, err = subject.Rules.Deepen(ctx, subject.Snapshot.Change.Files); warning == nil {
		warning = err
	}
	// A pull request's branch has its description too.
	pr, err := store.Get(ctx, s.store, s.view, pullRequestDocument.Get)
	if err != nil {
		return subject, nil, err
	}
	subject.Title, subject.Description = pr.Title, pr.Body
	// The messages only help the model, and a shallow clone may lack them.
	subject.Commits, _ = s.Commits(ctx)
	subject.CommitDiff = func(ctx context.Context, id string) ([]model.File, error) {
		commit, err := s.CommitChange(ctx, id)
		return commit.Change.Files, err
	}
	return subject, warning, nil
}

// engine opens the user's model on the session's change, and tells asking
// which that is.
func (s *Session) engine(ctx context.Context, asking func(llm.Info)) (*review.Engine, error) {
	client, err := s.client(ctx)
	if err != nil {
		return nil, err
	}
	asking(client.Info())
	subject, _, err := s.subject(ctx)
	if err != nil {
		return nil, err
	}
	return s.engineFor(client, subject), nil
}

func (s *Session) engineFor(client llm.Client, subject review.Subject) *review.Engine {
	options := s.app.engineOptions()
	options.Cache = answerCache{s.cache()}
	return review.New(client, subject, options)
}

func (a *App) engineOptions() review.Options {
	return review.Options{
		Effort: a.Settings.Effort, Strictness: a.Settings.Strictness,
		Tools: a.Settings.Tools, Concurrency: a.Settings.Concurrency,
	}
}

func (s *Session) cache() store.Cache {
	return s.store.Cache(s.view, int64(s.app.Settings.CacheMegabytes)<<20)
}

// An answerCache takes a failure for a miss. A store that is really broken
// shows when the findings are saved.
type answerCache struct{ store.Cache }

func (c answerCache) Get(ctx context.Context, key string) ([]byte, bool) {
	value, found, _ := c.Cache.Get(ctx, key)
	return value, found
}

func (c answerCache) Put(ctx context.Context, key string, value []byte) {
	_ = c.Cache.Put(ctx, key, value)
}
