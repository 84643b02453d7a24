package analysis

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// CheckAnswers has the model look at each thread that the author is about to
// answer, if the settings let it start by itself. Having no model is no error.
func CheckAnswers(ctx context.Context, s *app.Session, asking func(llm.Info)) error {
	return checkAnswers(ctx, s, func(info llm.Info) bool {
		auto := s.App.Settings.AutoReview
		allowed := auto == "always" || (auto == "local" && info.Local)
		if allowed {
			asking(info)
		}
		return allowed
	})
}

// checkAnswers works on the pull request's head, which is what a reply speaks of,
// even if the session is of its branch.
func checkAnswers(ctx context.Context, s *app.Session, mayAsk func(llm.Info) bool) error {
	pr, err := s.Record.PullRequest(ctx)
	if err != nil || !pr.Mine || !pr.Open() {
		return err
	}
	hosted, err := s.App.Open(ctx, app.PullRequestTarget(pr.Ref).Request(), app.Stored)
	if err != nil {
		return err
	}
	defer hosted.Close()
	state, err := hosted.Record.State(ctx)
	unchecked := func(f model.Finding) bool { return f.Status == model.Unverified && lifecycle.NeedsAnswer(f) }
	if err != nil || !slices.ContainsFunc(state.Findings, unchecked) {
		return err
	}
	client, unavailable := hosted.Model(ctx)
	if unavailable != nil || !mayAsk(client.Info()) {
		return ctx.Err()
	}
	subject, _, err := subjectOf(ctx, hosted)
	if err != nil {
		return err
	}
	engine := engineFor(hosted, client, subject)
	return hosted.Record.Merger().Recheck(ctx, func(ctx context.Context, f model.Finding) (lifecycle.Recheck, error) {
		if !unchecked(f) {
			return lifecycle.Recheck{}, nil
		}
		return engine.Recheck(ctx, f)
	})
}
