package app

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
func (s *Session) Decide(ctx context.Context, decision model.Decision, reason string, ids ...string) (Undo, error) {
	before := make(map[string]model.Finding, len(ids))
	err := s.changeFindings(ctx, ids, func(_ *store.Tx, f *model.Finding) error {
		if _, repeated := before[f.ID]; !repeated {
			before[f.ID] = *f
		}
		s.decide(f, decision)
		if decision == model.Rejected {
			f.Reason = reason
		}
		return nil
	})
	return func(ctx context.Context) error {
		return s.changeFindings(ctx, ids, func(_ *store.Tx, f *model.Finding) error {
			restoreDecision(f, before[f.ID])
			return nil
		})
	}, err
}

// decide keeps an acceptance private unless it is made on the pull request.
func (s *Session) decide(f *model.Finding, decision model.Decision) {
	public := s.target.Kind == PullRequest || (f.Decision == model.Accepted && !f.Private) || f.Posted()
	f.Decision, f.Private, f.Reason = decision, decision == model.Accepted && !public, ""
}

func restoreDecision(f *model.Finding, before model.Finding) {
	f.Decision, f.Private, f.Reason = before.Decision, before.Private, before.Reason
}

// changeFindings reads, changes and writes findings in one transaction, so
// that another window's changes to them are never overwritten.
func (s *Session) changeFindings(ctx context.Context, ids []string, change func(*store.Tx, *model.Finding) error) error {
	return s.update(ctx, func(tx *store.Tx) error {
		for _, id := range ids {
			f, err := s.finding(tx, id)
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

func (s *Session) finding(tx *store.Tx, id string) (model.Finding, error) {
	f, err := tx.Finding(id)
	if errors.Is(err, store.ErrNotFound) {
		err = s.noSuchFinding(id)
	}
	return f, err
}

// Decide accepts or rejects findings by their ids alone, each in the view where
// the user last had it before them. One unknown id changes nothing.
func (a *App) Decide(ctx context.Context, decision model.Decision, reason string, typed ...string) ([]model.Finding, error) {
	var sessions []*Session
	ids := map[store.View][]string{}
	for _, name := range typed {
		view, id, err := a.findFinding(ctx, name)
		if err != nil {
			return nil, err
		}
		if ids[view] == nil {
			s, err := a.openStoredView(ctx, view)
			if err != nil {
				return nil, err
			}
			defer s.Close()
			sessions = append(sessions, s)
		}
		ids[view] = append(ids[view], id)
	}
	var decided []model.Finding
	for _, s := range sessions {
		if _, err := s.Decide(ctx, decision, reason, ids[s.view]...); err != nil {
			return nil, err
		}
		state, err := s.State(ctx)
		if err != nil {
			return nil, err
		}
		for _, id := range ids[s.view] {
			f, _ := state.Finding(id)
			decided = append(decided, f)
		}
	}
	return decided, nil
}

func (s *Session) noSuchFinding(id string) error {
	return fmt.Errorf("%s: %w", s.target.Label, unknownFinding(id))
}
