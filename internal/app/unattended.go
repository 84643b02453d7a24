package app

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// UnattendedOptions are those of a submit that no person decides on. It never
// approves.
func UnattendedOptions() SubmitOptions {
	return SubmitOptions{Options: submission.Options{Event: model.EventComment, Unattended: true}}
}

// AcceptUnattended makes the decisions that a person would: it accepts the
// findings that the settings allow and the whole thread plan, and counts the
// answers that the plan was made from as read.
func (s *Session) AcceptUnattended(ctx context.Context) error {
	if s.target.Kind != PullRequest {
		return notAPullRequest(s.target)
	}
	return s.update(ctx, func(tx *store.Tx) error {
		findings, err := tx.Findings()
		if err != nil {
			return err
		}
		for _, f := range findings {
			accept, unread := worthPosting(f, s.app.Settings.Submit), f.Thread != nil && len(f.Thread.Unread()) > 0
			if accept {
				s.decide(&f, model.Accepted)
			}
			if unread {
				f.Thread.Read = f.Thread.Comments[len(f.Thread.Comments)-1].ID
			}
			if accept || unread {
				if err := tx.SaveFinding(&f); err != nil {
					return err
				}
			}
		}
		return changeActions(tx, func(a *model.Action) {
			if a.Decision == model.Proposed && a.Occasion != "" {
				a.Decision = model.Accepted
			}
		})
	})
}

// worthPosting leaves out private notes, and whatever the review itself doubts.
func worthPosting(f model.Finding, limits config.Submit) bool {
	return f.Decision == model.Proposed && f.Open() && !f.Posted() &&
		slices.Contains([]model.Source{model.FromModel, model.FromCheck, model.FromImport}, f.Source) &&
		f.Severity.Rank() >= limits.MinSeverity.Rank() &&
		(f.Confidence == nil || *f.Confidence >= limits.MinConfidence) &&
		f.Folded == "" && f.Repeats == "" && f.Undoes == ""
}

// ReportConfigError posts or updates the one comment that says why an unattended
// review did not run. The problem must hold no value that the user gave.
func (a *App) ReportConfigError(ctx context.Context, req Request, problem string) error {
	target, _, err := a.locate(ctx, req)
	if err != nil {
		return err
	}
	if target.Kind != PullRequest {
		return notAPullRequest(target)
	}
	host, err := a.github(target.Ref.Repository.Host)
	if err != nil {
		return err
	}
	sender := submission.Sender{Host: host, Interval: a.Settings.GitHub.WriteInterval}
	return sender.ReportConfigError(ctx, target.Ref, post.ConfigError(problem))
}
