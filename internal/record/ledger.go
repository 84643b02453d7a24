package record

import (
	"context"
	"reflect"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A ledger is a view's findings during one transaction. Saving it sets every
// status from the evidence, and the plan from the statuses.
type ledger struct {
	round    model.Round
	findings []model.Finding // those that were stored come first
	stored   []model.Finding
	// behind is set when the view is at another head than the loaded one. What
	// is seen of the code must then not replace what the view knows.
	behind bool
}

// A lister gives a view's findings: afresh, or from a cache that only one
// goroutine uses and whose findings nobody alters in place.
type lister func(*store.Tx) ([]model.Finding, error)

func cachingLister() lister { return new(store.FindingCache).Findings }

func readLedger(tx *store.Tx, key string, list lister) (*ledger, error) {
	position, err := tx.Position()
	if err != nil {
		return nil, err
	}
	l := &ledger{behind: position.Snapshot != key}
	l.round, err = tx.Round()
	if err != nil {
		return nil, err
	}
	l.stored, err = list(tx)
	l.findings = slices.Clone(l.stored)
	return l, err
}

// withLedger changes the view's findings, as they stand at the loaded head,
// in one transaction. An agent gets ErrUserOnly.
func (r *Record) withLedger(ctx context.Context, list lister, change func(*ledger) error) error {
	if err := r.actor.MustBeUser(); err != nil {
		return err
	}
	_, err := r.withLedgerAsAnyone(ctx, list, change)
	return err
}

func (r *Record) withLedgerAsAnyone(ctx context.Context, list lister, change func(*ledger) error) (*ledger, error) {
	now, tracker, err := r.tracker(ctx)
	if err != nil {
		return nil, err
	}
	var l *ledger
	err = r.UpdateAsAnyone(ctx, func(tx *store.Tx) (err error) {
		l, err = readLedger(tx, now.Key, list)
		if err != nil {
			return err
		}
		for i, f := range l.findings {
			if l.behind || f.Placement != model.Outdated {
				l.findings[i] = tracker.Follow(f)
			}
		}
		if err := change(l); err != nil {
			return err
		}
		return l.save(tx)
	})
	return l, err
}

// settle brings statuses and the plan up to date with threads and decisions.
func (r *Record) settle(ctx context.Context) error {
	_, err := r.withLedgerAsAnyone(ctx, (*store.Tx).Findings, func(*ledger) error { return nil })
	return err
}

func (l *ledger) find(id string) (*model.Finding, bool) {
	i := slices.IndexFunc(l.findings, func(f model.Finding) bool { return f.ID == id })
	if i < 0 {
		return nil, false
	}
	return &l.findings[i], true
}

func (l *ledger) save(tx *store.Tx) error {
	if tx.View().Kind == store.PullRequestView {
		l.noteRepeats()
	}
	for i := range l.findings {
		f := &l.findings[i]
		if l.behind && i < len(l.stored) {
			marked := f.Marked
			f.Tracking = l.stored[i].Tracking
			f.Marked = marked
		}
		*f = lifecycle.Classify(*f, l.round.Number)
		if i < len(l.stored) && reflect.DeepEqual(*f, l.stored[i]) {
			continue
		}
		if err := tx.SaveFinding(f); err != nil {
			return err
		}
	}
	if tx.View().Kind != store.PullRequestView {
		return nil
	}
	return l.plan(tx)
}

// plan makes the queue's planned actions those that the statuses call for. One
// that is still called for keeps the user's decision and words.
func (l *ledger) plan(tx *store.Tx) error {
	queues, err := readQueues(tx)
	if err != nil {
		return err
	}
	answers, err := readAnswerer(tx)
	if err != nil {
		return err
	}
	choice, err := SummaryChoiceIn(tx)
	if err != nil {
		return err
	}
	for _, f := range l.findings {
		queue := queues[f.ID]
		wanted := append(lifecycle.Plan(f, l.round.Number, queue), answers.plan(f, l.round.Number, queue)...)
		if err := replan(tx, queue, choice.withoutBadges(f, wanted)); err != nil {
			return err
		}
	}
	return nil
}

func replan(tx *store.Tx, queue, wanted []model.Action) error {
	for _, queued := range queue {
		if queued.Sent || queued.Occasion == "" {
			continue
		}
		var err error
		i := slices.IndexFunc(wanted, func(a model.Action) bool { return a.Occasion == queued.Occasion })
		if i < 0 {
			err = tx.DeleteAction(queued.UID)
		} else {
			if queued.Round != wanted[i].Round {
				queued.Round = wanted[i].Round
				err = tx.SaveAction(&queued)
			}
			wanted = slices.Delete(wanted, i, i+1)
		}
		if err != nil {
			return err
		}
	}
	for _, action := range wanted {
		if err := tx.SaveAction(&action); err != nil {
			return err
		}
	}
	return nil
}
