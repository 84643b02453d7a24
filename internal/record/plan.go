package record

import (
	"context"

	"github.com/gh-grippy/gh-grippy/model"
)

// CodeChanges shows what happened to the code around a finding since it was
// last known to hold. It is empty when nothing did.
func (r *Record) CodeChanges(ctx context.Context, f model.Finding) ([]model.Hunk, error) {
	_, tracker, err := r.tracker(ctx)
	if err != nil {
		return nil, err
	}
	return tracker.Changes(f), nil
}

// DecidePlan accepts or rejects everything that is planned for a finding's
// thread. What the user queued there themselves stays as it is.
func (r *Record) DecidePlan(ctx context.Context, id string, decision model.Decision) (Undo, error) {
	return r.changeQueue(ctx, id, func(q *threadQueue) error {
		// The user's own reply has taken the place of the planned one.
		own := q.find(model.Reply, model.Accepted)
		for i, a := range q.actions {
			replaced := a.Kind == model.Reply && own != nil && own.Occasion == ""
			if a.Occasion != "" && !replaced {
				q.actions[i].Decision = decision
			}
		}
		return nil
	})
}
