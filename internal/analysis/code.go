package analysis

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/lookups"
)

// Code is what a model or an agent may see of a session's repository.
func Code(ctx context.Context, s *app.Session) (*lookups.Code, error) {
	subject, _, err := subjectOf(ctx, s)
	if err != nil {
		return nil, err
	}
	return lookups.New(lookups.Change{
		Snapshot: subject.Snapshot, Rules: subject.Rules, Tree: subject.Tree, Commits: subject.Commits, CommitDiff: subject.CommitDiff,
	}), nil
}
