package record

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// AcceptUnattended makes the decisions that a person would: it accepts the
// findings that the limits allow and the whole thread plan, and counts the
// answers that the plan was made from as read.
func (r *Record) AcceptUnattended(ctx context.Context, limits config.Submit) error {
	return r.Update(ctx, func(tx *store.Tx) error {
		findings, err := tx.Findings()
		if err != nil {
			return err
		}
		for _, f := range findings {
			accept := worthPosting(f, limits)
			unread := f.Thread != nil && len(f.Thread.Unread()) > 0
			if accept {
				r.decide(&f, model.Accepted)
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
		return ChangeActions(tx, func(a *model.Action) {
			if a.Decision == model.Proposed && a.Occasion != "" && !a.IsAnswer() {
				a.Decision = model.Accepted
			}
		})
	})
}

// worthPosting leaves out private notes, and whatever the review itself doubts.
func worthPosting(f model.Finding, limits config.Submit) bool {
	undecided := f.Decision == model.Proposed && f.Open() && !f.Posted()
	fromTool := slices.Contains([]model.Source{model.FromModel, model.FromCheck, model.FromImport}, f.Source)
	severe := f.Severity.Rank() >= limits.MinSeverity.Rank()
	confident := f.Confidence == nil || *f.Confidence >= limits.MinConfidence
	doubted := f.Folded != "" || f.Repeats != "" || f.Undoes != ""
	if !undecided || !fromTool || doubted {
		return false
	}
	return severe && confident
}
