// Package analysis has a model or a linter read a session's change, and merges
// what they find into its record. It also puts the user's questions to the model
// and measures a model. It decides nothing, and sends nothing to a host.
package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// rememberedDecisions is how many of the user's decisions teach what to fold.
const rememberedDecisions = 300

// ReviewOptions steer a review run. The functions may be nil, and are called
// from other goroutines, one at a time.
type ReviewOptions struct {
	// NoModel goes by the checks alone, as the setting "model: none" does.
	NoModel bool
	// First names the file to read next, such as the one on screen.
	First func() string
	// Progress is first called before any code is sent.
	Progress func(ReviewProgress)
	// Deadline, if set, ends the run with context.DeadlineExceeded. Unlike one
	// on the context, it lets cached answers count even when it has passed.
	Deadline time.Time
}

// ReviewProgress says who is reading, and how far they have come.
type ReviewProgress struct {
	Model, Host string
	Local       bool
	review.Progress
	// Changed is set when findings were stored since the last report.
	Changed bool
}

// A ReviewResult says how a run went. What it found is in the State.
type ReviewResult struct {
	// Unavailable says why no model could be used, or why it had to stop.
	Unavailable error
	// BrokenRules says what could not be read of the repository's rules.
	BrokenRules error
	// Linters says what the user's linters left unread, and why.
	Linters error
	// Unchecked names the files that not even the built-in checks could read.
	Unchecked error
	// Caveat says what kept the model from doing its best.
	Caveat string
	review.Cost
	Took time.Duration
}

// Problems lists all that kept the run from reading everything.
func (r ReviewResult) Problems() []error {
	return slices.DeleteFunc([]error{r.Unavailable, r.BrokenRules, r.Linters, r.Unchecked}, func(problem error) bool { return problem == nil })
}

// Review has the model read a synced session's change and re-check what changed
// since the last round. Findings are stored as they come, and the coverage at
// the end, even when ctx cuts the run short. Having no model is no error.
func Review(ctx context.Context, s *app.Session, o ReviewOptions) (result ReviewResult, err error) {
	start := time.Now()
	var subject review.Subject
	subject, result.BrokenRules, err = subjectOf(ctx, s)
	if err != nil {
		return result, err
	}
	result.Linters = runLinters(ctx, s, o.Deadline)
	result.Unchecked = unchecked(review.Unchecked(subject))
	if o.NoModel || s.App.Settings.Model == config.NoModel {
		coverage := review.Survey(subject, "checks only")
		coverage.ChecksOnly = true
		err = s.Record.SaveCoverage(ctx, coverage)
	} else if client, unavailable := s.Model(ctx); unavailable != nil {
		result.Unavailable = unavailable
		err = errors.Join(ctx.Err(), s.Record.SaveCoverage(ctx, review.Survey(subject, "no model read it")))
	} else {
		// Only a cancellation keeps it from folding, and that ends the run too.
		subject.Folds, _ = s.Folds(ctx)
		engine := engineFor(s, client, subject)
		err = runEngine(ctx, s, engine, client.Info(), o)
		if stopped, ok := errors.AsType[*review.StoppedError](err); ok {
			result.Unavailable = stopped.Cause
			err = nil
		}
		if err == nil && result.Unavailable == nil && s.Target().Kind == app.Worktree {
			err = checkAnswers(ctx, s, func(llm.Info) bool { return true })
		}
		result.Cost = engine.Cost()
		result.Caveat = engine.Caveat()
	}
	if err == nil && s.Target().Kind != app.PullRequest {
		err = s.Record.EndRound(ctx)
	}
	result.Took = time.Since(start)
	return result, err
}

func unchecked(files []model.Skip) error {
	if len(files) == 0 {
		return nil
	}
	return fmt.Errorf("no check read %s, such as %q: %s", text.Pluralize(len(files), "file"), files[0].Path, files[0].Reason)
}

func runEngine(ctx context.Context, s *app.Session, engine *review.Engine, info llm.Info, o ReviewOptions) error {
	decided, err := record.Get(ctx, s.Record, func(tx *store.Tx) ([]model.Finding, error) {
		return tx.Decided(rememberedDecisions)
	})
	if err != nil {
		return err
	}
	timed := ctx
	if !o.Deadline.IsZero() {
		var cancel context.CancelFunc
		timed, cancel = context.WithDeadline(ctx, o.Deadline)
		defer cancel()
	}
	merger := s.Record.Merger()
	progress := ReviewProgress{Model: info.Model, Host: info.Host, Local: info.Local}
	coverage, err := engine.Run(ctx, review.Hooks{
		First: o.First, Deadline: o.Deadline,
		Found: func(found []model.Finding) error {
			review.FoldUnwanted(found, decided)
			progress.Changed = true
			if len(found) == 0 {
				return nil
			}
			known, err := merger.Known(ctx)
			if err != nil {
				return err
			}
			_, err = merger.Merge(ctx, engine.Arbitrate(timed, matcher(ctx, s, merger, found), found, known), found)
			return err
		},
		Progress: func(now review.Progress) {
			progress.Progress = now
			if o.Progress != nil {
				o.Progress(progress)
			}
			progress.Changed = false
		},
	})
	if saveErr := s.Record.SaveCoverage(ctx, coverage); saveErr != nil {
		return saveErr
	} else if err != nil {
		return err
	}
	return merger.Recheck(timed, engine.Recheck)
}
