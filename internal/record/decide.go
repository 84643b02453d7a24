package record

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// An Undo takes back one change. It leaves alone whatever else has changed since.
type Undo func(context.Context) error

// Decide accepts or rejects findings: all of them or, on an error, none. The
// reason goes with a rejection and may be empty.
func (r *Record) Decide(ctx context.Context, decision model.Decision, reason string, ids ...string) (Undo, error) {
	before := make(map[string]model.Finding, len(ids))
	err := r.changeFindings(ctx, ids, func(_ *store.Tx, f *model.Finding) error {
		if _, repeated := before[f.ID]; !repeated {
			before[f.ID] = *f
		}
		r.decide(f, decision)
		if decision == model.Rejected {
			f.Reason = reason
		}
		return nil
	})
	return func(ctx context.Context) error {
		return r.changeFindings(ctx, ids, func(_ *store.Tx, f *model.Finding) error {
			restoreDecision(f, before[f.ID])
			return nil
		})
	}, err
}

// decide keeps an acceptance private unless it is made on the pull request.
func (r *Record) decide(f *model.Finding, decision model.Decision) {
	alreadyPublic := (f.Decision == model.Accepted && !f.Private) || f.Posted()
	public := r.view.Kind == store.PullRequestView || alreadyPublic
	f.Decision = decision
	f.Private = decision == model.Accepted && !public
	f.Reason = ""
}

func restoreDecision(f *model.Finding, before model.Finding) {
	f.Decision = before.Decision
	f.Private = before.Private
	f.Reason = before.Reason
}

// changeFindings reads, changes and writes findings in one transaction, so
// that another window's changes to them are never overwritten.
func (r *Record) changeFindings(ctx context.Context, ids []string, change func(*store.Tx, *model.Finding) error) error {
	return r.Update(ctx, func(tx *store.Tx) error {
		for _, id := range ids {
			f, err := r.finding(tx, id)
			if err != nil {
				return err
			}
			f.TouchedAt = time.Now().UTC()
			if err := change(tx, &f); err != nil {
				return err
			}
			if err := tx.SaveFinding(&f); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *Record) finding(tx *store.Tx, id string) (model.Finding, error) {
	f, err := tx.Finding(id)
	if errors.Is(err, store.ErrNotFound) {
		err = r.NoSuchFinding(id)
	}
	return f, err
}

// NoSuchFinding is the error for an id that this record does not have.
func (r *Record) NoSuchFinding(id string) error {
	return fmt.Errorf("%s: %w", r.label, UnknownFinding(id))
}

// UnknownFinding is the error for an id that no record has.
func UnknownFinding(id string) error {
	return fmt.Errorf("there is no finding %q here; `gh grippy list` shows the ids", id)
}
