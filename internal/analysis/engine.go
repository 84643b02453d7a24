package analysis

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// subjectOf is the session's change as the engine takes it. What could not be
// read of the repository's rules is a warning: a change that mends them must
// still get its review.
func subjectOf(ctx context.Context, s *app.Session) (subject review.Subject, warning, err error) {
	subject.Snapshot, err = s.Source.Snapshot(ctx)
	if err != nil {
		return subject, nil, err
	}
	subject.Tree = s.Source.Tree(model.Right)
	subject.Only = s.Paths().HasFile
	subject.Rules, warning = s.Rules()
	subject.Rules, err = subject.Rules.Deepen(ctx, subject.Snapshot.Change.Files)
	if warning == nil {
		warning = err
	}
	// A pull request's branch has its description too.
	pr, err := s.Record.PullRequest(ctx)
	if err != nil {
		return subject, nil, err
	}
	subject.Title = pr.Title
	subject.Description = pr.Body
	// The messages only help the model, and a shallow clone may lack them.
	subject.Commits, _ = s.Commits(ctx)
	subject.CommitDiff = func(ctx context.Context, id string) ([]model.File, error) {
		commit, err := s.CommitChange(ctx, id)
		return commit.Change.Files, err
	}
	return subject, warning, nil
}

// openEngine opens the user's model on the session's change, and tells asking
// which that is.
func openEngine(ctx context.Context, s *app.Session, asking func(llm.Info)) (*review.Engine, error) {
	client, err := s.Model(ctx)
	if err != nil {
		return nil, err
	}
	asking(client.Info())
	subject, _, err := subjectOf(ctx, s)
	if err != nil {
		return nil, err
	}
	return engineFor(s, client, subject), nil
}

func engineFor(s *app.Session, client llm.Client, subject review.Subject) *review.Engine {
	options := engineOptions(s.App)
	options.Cache = answerCache{cacheOf(s)}
	return review.New(client, subject, options)
}

func engineOptions(a *app.App) review.Options {
	return review.Options{
		Effort: a.Settings.Effort, Strictness: a.Settings.Strictness,
		Tools: a.Settings.Tools, Concurrency: a.Settings.Concurrency,
	}
}

func cacheOf(s *app.Session) store.Cache {
	return s.Record.Cache(int64(s.App.Settings.CacheMegabytes) << 20)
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
