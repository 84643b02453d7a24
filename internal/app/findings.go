package app

import (
	"context"
	"errors"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// OpenFinding returns a stored session on the view in which the user last had a
// finding before them, and the id as the store spells it. The caller closes it.
func (a *App) OpenFinding(ctx context.Context, typed string) (s *Session, id string, err error) {
	view, id, err := a.findFinding(ctx, typed)
	if err != nil {
		return nil, "", err
	}
	s, err = a.openStoredView(ctx, view)
	return s, id, err
}

func (a *App) findFinding(ctx context.Context, typed string) (view store.View, id string, err error) {
	db, err := a.Store()
	if err != nil {
		return view, "", err
	}
	id = strings.ToLower(strings.TrimSpace(typed))
	view, err = db.ViewOfFinding(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		err = record.UnknownFinding(typed)
	}
	return view, id, err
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
		if _, err := s.Record.Decide(ctx, decision, reason, ids[s.view]...); err != nil {
			return nil, err
		}
		state, err := s.Record.State(ctx)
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
