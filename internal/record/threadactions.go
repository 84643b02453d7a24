package record

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// Reply queues a reply on a finding's thread, in place of one that the plan
// proposed. With an empty body it accepts the proposed one. An agent's reply is
// local, and so is one on a finding that has no thread.
func (r *Record) Reply(ctx context.Context, id, body string) (Undo, error) {
	f, err := Get(ctx, r, func(tx *store.Tx) (model.Finding, error) { return r.finding(tx, id) })
	if err != nil {
		return nil, err
	}
	if r.RepliesLocally(f) {
		return r.ReplyLocally(ctx, id, body)
	}
	return r.changeQueue(ctx, id, func(q *threadQueue) error {
		if err := needThread(q.finding); err != nil {
			return err
		}
		proposed := q.find(model.Reply, model.Proposed)
		switch {
		case strings.TrimSpace(body) != "":
			if proposed != nil {
				proposed.Decision = model.Rejected
			}
			// The same command twice is a retry, not a wish to say it twice.
			if !slices.ContainsFunc(q.actions, func(a model.Action) bool { return a.Decision == model.Accepted && a.Body == body }) {
				q.add(model.Reply, body)
			}
		case proposed != nil:
			proposed.Decision = model.Accepted
		default:
			return errors.New("a reply needs some text")
		}
		return nil
	})
}

// SetResolved queues a resolve or a reopening of a finding's thread, and takes
// back the opposite if that was queued.
func (r *Record) SetResolved(ctx context.Context, id string, resolved bool) (Undo, error) {
	want := model.Resolve
	opposite := model.Reopen
	if !resolved {
		want, opposite = opposite, want
	}
	return r.changeQueue(ctx, id, func(q *threadQueue) error {
		if err := needThread(q.finding); err != nil {
			return err
		}
		tookBack := q.cancel(opposite)
		if proposed := q.find(want, model.Proposed); proposed != nil {
			proposed.Decision = model.Accepted
		}
		// Otherwise it is queued even if the thread looks that way already, since
		// what is stored may be old.
		if q.find(want, model.Accepted) == nil && (!tookBack || q.finding.Thread.Resolved != resolved) {
			q.add(want, "")
		}
		return nil
	})
}

// Unqueue takes a finding's queued actions of one kind out of the pending review.
func (r *Record) Unqueue(ctx context.Context, id string, kind model.ActionKind) (Undo, error) {
	return r.changeQueue(ctx, id, func(q *threadQueue) error {
		if !q.cancel(kind) {
			return fmt.Errorf("no %s is pending for %s", kind, id)
		}
		return nil
	})
}

func needThread(f model.Finding) error {
	switch {
	case f.Thread != nil:
		return nil
	case f.Posted():
		return fmt.Errorf("finding %s was posted without a thread of its own, or its thread is gone", f.ID)
	}
	return fmt.Errorf("finding %s has no thread, since it is not posted; `gh grippy edit %[1]s` changes it", f.ID)
}

// A threadQueue is the unsent actions on one thread.
type threadQueue struct {
	view    store.View
	finding model.Finding
	round   int
	actions []model.Action
}

func (q *threadQueue) find(kind model.ActionKind, decision model.Decision) *model.Action {
	i := slices.IndexFunc(q.actions, func(a model.Action) bool { return a.Kind == kind && a.Decision == decision })
	if i < 0 {
		return nil
	}
	return &q.actions[i]
}

func (q *threadQueue) add(kind model.ActionKind, body string) {
	q.actions = append(q.actions, model.Action{FindingID: q.finding.ID, Kind: kind, Body: body, Round: q.round, Decision: model.Accepted})
}

// cancel rejects and does not delete, so that the plan does not propose it again.
func (q *threadQueue) cancel(kind model.ActionKind) (found bool) {
	for i, a := range q.actions {
		if a.Kind == kind && a.Decision != model.Rejected {
			q.actions[i].Decision = model.Rejected
			found = true
		}
	}
	return found
}

// changeQueue works on the pull request's view, whichever view the session is of.
func (r *Record) changeQueue(ctx context.Context, id string, change func(*threadQueue) error) (Undo, error) {
	before := map[string]model.Decision{}
	var view store.View
	err := r.Update(ctx, func(tx *store.Tx) error {
		q, err := r.threadQueue(tx, id)
		if err != nil {
			return err
		}
		view = q.view
		old := slices.Clone(q.actions)
		err = change(q)
		for i := range q.actions {
			was := model.Action{Decision: model.Rejected}
			if i < len(old) {
				was = old[i]
			}
			if a := &q.actions[i]; err == nil && *a != was {
				err = tx.In(view).SaveAction(a)
				before[a.UID] = was.Decision
			}
		}
		return err
	})
	return func(ctx context.Context) error {
		return r.Update(ctx, func(tx *store.Tx) error {
			return ChangeActions(tx.In(view), func(a *model.Action) {
				if decision, changed := before[a.UID]; changed && !a.Sent {
					a.Decision = decision
				}
			})
		})
	}, err
}

func (r *Record) threadQueue(tx *store.Tx, id string) (*threadQueue, error) {
	f, err := r.finding(tx, id)
	if err != nil {
		return nil, err
	}
	view, err := tx.ViewOf(store.PullRequestView)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("finding %s has no thread, since it is not on a pull request", id)
	} else if err != nil {
		return nil, err
	}
	round, err := tx.In(view).Round()
	if err != nil {
		return nil, err
	}
	actions, err := tx.In(view).Actions()
	actions = slices.DeleteFunc(actions, func(a model.Action) bool { return a.Sent || a.FindingID != id })
	return &threadQueue{view: view, finding: f, round: round.Number, actions: actions}, err
}

// readQueues gives each finding's actions, sent ones too, by its id.
func readQueues(tx *store.Tx) (map[string][]model.Action, error) {
	actions, err := tx.Actions()
	queues := map[string][]model.Action{}
	for _, a := range actions {
		queues[a.FindingID] = append(queues[a.FindingID], a)
	}
	return queues, err
}

// MarkRead records the last comment that the user has been shown of each
// finding's thread, by the finding's id.
func (r *Record) MarkRead(ctx context.Context, last map[string]string) error {
	return r.changeFindings(ctx, slices.Sorted(maps.Keys(last)), func(_ *store.Tx, f *model.Finding) error {
		if f.Thread != nil {
			f.Thread.Read = last[f.ID]
		}
		return nil
	})
}
