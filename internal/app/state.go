package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// State is everything stored about a view, as of one moment.
type State struct {
	// Revision differs from Session.Revision once anything has been written since.
	Revision int64
	// Behind is set when another process has synced the view to a later head.
	Behind bool

	Findings []model.Finding // oldest first, placed at the session's head
	Drafts   []model.Draft
	Actions  []model.Action  // those not sent yet
	Viewed   map[string]bool // by path
	Rounds   []model.Round

	// PullRequest is nil for a local target.
	PullRequest *model.PullRequest

	Coverage model.Coverage
	Score    int
	Verdict  model.Verdict
}

// Round is the current round.
func (s State) Round() model.Round {
	if len(s.Rounds) == 0 {
		return model.Round{Number: 1}
	}
	return s.Rounds[len(s.Rounds)-1]
}

// Finding looks one up by its id.
func (s State) Finding(id string) (model.Finding, bool) {
	i := slices.IndexFunc(s.Findings, func(f model.Finding) bool { return f.ID == id })
	if i < 0 {
		return model.Finding{}, false
	}
	return s.Findings[i], true
}

// Pending counts the findings and thread actions in the pending review.
func (s State) Pending() int {
	pending := 0
	for _, f := range s.Findings {
		if f.Pending() {
			pending++
		}
	}
	for _, action := range s.Actions {
		if action.Decision == model.Accepted {
			pending++
		}
	}
	return pending
}

// StateReader returns State for a caller that reads it often and only looks at it.
// The states share what did not change. It is for one goroutine at a time.
func (s *Session) StateReader() func(context.Context) (State, error) { return s.caching().State }

// State reads the view's state.
func (s *Session) State(ctx context.Context) (State, error) {
	key, err := s.Key(ctx)
	if err != nil {
		return State{}, err
	}
	var state State
	var marks viewedMarks
	var coverage storedCoverage
	err = s.store.Read(ctx, s.view, func(tx *store.Tx) error {
		position, err := s.position(tx)
		if err != nil {
			return err
		}
		state.Revision, state.Behind = position.Revision, position.Snapshot != key && position.Snapshot != ""
		if marks, err = viewedDocument.Get(tx); err != nil {
			return err
		}
		if coverage, err = coverageDocument.Get(tx); err != nil {
			return err
		}
		return state.read(tx, s.findings)
	})
	if err != nil {
		return State{}, err
	}
	if err := s.placeAtOwnHead(ctx, &state); err != nil {
		return State{}, err
	}
	if state.Viewed, err = s.stillViewed(ctx, marks); err != nil {
		return State{}, err
	}
	if state.Coverage, err = s.currentCoverage(ctx, coverage); err != nil {
		return State{}, err
	}
	state.Score = lifecycle.Score(state.Findings)
	state.Verdict = lifecycle.Verdict(state.Findings, state.Coverage.ChecksOnly || state.Coverage.Complete(), false)
	return state, nil
}

func (s *State) read(tx *store.Tx, findings func(*store.Tx) ([]model.Finding, error)) (err error) {
	if s.Findings, err = findings(tx); err != nil {
		return err
	}
	if s.Drafts, err = tx.Drafts(); err != nil {
		return err
	}
	if s.Rounds, err = tx.Rounds(); err != nil {
		return err
	}
	if s.Actions, err = tx.Actions(); err != nil {
		return err
	}
	s.Actions = slices.DeleteFunc(s.Actions, func(a model.Action) bool { return a.Sent })
	if tx.View().Kind == PullRequest {
		pr, err := pullRequestDocument.Get(tx)
		s.PullRequest = &pr
		return err
	}
	return nil
}

// Revision rises whenever any process writes to the record. It is cheap to poll.
func (s *Session) Revision(ctx context.Context) (int64, error) {
	position, err := store.Get(ctx, s.store, s.view, s.position)
	return position.Revision, err
}

func (s *Session) position(tx *store.Tx) (store.Position, error) {
	position, err := tx.Position()
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("the review of %s has been forgotten; open it again to start a new one", s.target.Label)
	}
	return position, err
}
