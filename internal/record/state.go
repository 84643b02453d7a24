package record

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// State is everything stored about a view, as of one moment.
type State struct {
	// Revision differs from Record.Revision once anything has been written since.
	Revision int64
	// Behind is set when another process has synced the view to a later head.
	Behind bool

	Findings []model.Finding // oldest first, placed at the loaded head
	Drafts   []model.Draft
	Actions  []model.Action  // those not sent yet
	Viewed   map[string]bool // by path
	Rounds   []model.Round
	Sent     brief.Sent // to an agent
	// Requests are the queued requests for another review.
	Requests []model.ReviewRequest
	// Messages are the pending general comments and reactions.
	Messages []Message

	// PullRequest is nil for a local target.
	PullRequest *model.PullRequest
	// BranchPullRequest is the open pull request of a local branch, if one is known.
	// Actions and Requests are then those that are queued for it.
	BranchPullRequest *model.PullRequest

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

// Pending counts the findings, thread actions, messages and requests in the pending review.
func (s State) Pending() int {
	pending := len(s.Requests) + len(s.Messages)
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
func (r *Record) StateReader() func(context.Context) (State, error) {
	list := cachingLister()
	return func(ctx context.Context) (State, error) { return r.state(ctx, list) }
}

// State reads the view's state.
func (r *Record) State(ctx context.Context) (State, error) { return r.state(ctx, (*store.Tx).Findings) }

func (r *Record) state(ctx context.Context, list lister) (State, error) {
	key, err := r.source.Key(ctx)
	if err != nil {
		return State{}, err
	}
	var state State
	var marks viewedMarks
	var coverage storedCoverage
	err = r.Read(ctx, func(tx *store.Tx) error {
		position, err := r.position(tx)
		if err != nil {
			return err
		}
		state.Revision = position.Revision
		state.Behind = position.Snapshot != key && position.Snapshot != ""
		marks, err = viewedDocument.Get(tx)
		if err != nil {
			return err
		}
		coverage, err = coverageDocument.Get(tx)
		if err != nil {
			return err
		}
		if err := state.read(tx, list); err != nil {
			return err
		}
		return state.readBranchPullRequest(tx)
	})
	if err != nil {
		return State{}, err
	}
	if err := r.placeAtOwnHead(ctx, &state); err != nil {
		return State{}, err
	}
	state.Viewed, err = r.stillViewed(ctx, marks)
	if err != nil {
		return State{}, err
	}
	state.Coverage, err = r.currentCoverage(ctx, coverage)
	if err != nil {
		return State{}, err
	}
	if !state.Coverage.Suffices() {
		state.Coverage.Viewed = viewedTheRest(r.source.Change(), state.Coverage, state.Viewed)
	}
	state.Score = lifecycle.Score(state.Findings)
	state.Verdict = lifecycle.Verdict(state.Findings, state.Coverage.Suffices(), state.changesRequested())
	return state, nil
}

// StateIn reads the part of a view's state that needs no code: its findings as
// last placed, drafts, rounds, actions and pull request.
func StateIn(tx *store.Tx) (State, error) {
	var state State
	err := state.read(tx, (*store.Tx).Findings)
	return state, err
}

func (s *State) read(tx *store.Tx, list lister) (err error) {
	s.Findings, err = list(tx)
	if err != nil {
		return err
	}
	s.Drafts, err = tx.Drafts()
	if err != nil {
		return err
	}
	s.Rounds, err = tx.Rounds()
	if err != nil {
		return err
	}
	s.Sent, err = sentDocument.Get(tx)
	if err != nil {
		return err
	}
	s.Actions, err = tx.Actions()
	if err != nil {
		return err
	}
	s.Actions = slices.DeleteFunc(s.Actions, func(a model.Action) bool { return a.Sent })
	if tx.View().Kind == store.PullRequestView {
		pr, err := pullRequestDocument.Get(tx)
		if err != nil {
			return err
		}
		s.PullRequest = &pr
		s.Messages, err = messagesDocument.Get(tx)
		if err != nil {
			return err
		}
		s.Requests, err = requestsDocument.Get(tx)
		return err
	}
	return nil
}

func (s *State) readBranchPullRequest(tx *store.Tx) error {
	if s.PullRequest != nil {
		return nil
	}
	pr, err := pullRequestDocument.Get(tx)
	if err != nil || !pr.Open() {
		return err
	}
	view, err := tx.ViewOf(store.PullRequestView)
	if err != nil {
		return err
	}
	s.BranchPullRequest = &pr
	actions, actionsErr := tx.In(view).Actions()
	s.Actions = slices.DeleteFunc(actions, func(a model.Action) bool { return a.Sent })
	s.Requests, err = requestsDocument.Get(tx)
	return errors.Join(actionsErr, err)
}

// Revision rises whenever any process writes to the record. It is cheap to poll.
func (r *Record) Revision(ctx context.Context) (int64, error) {
	position, err := r.Position(ctx)
	return position.Revision, err
}

// Position says which snapshot the view is at, and which the user last saw.
func (r *Record) Position(ctx context.Context) (store.Position, error) {
	return Get(ctx, r, r.position)
}

func (r *Record) position(tx *store.Tx) (store.Position, error) {
	position, err := tx.Position()
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("the review of %s has been forgotten; open it again to start a new one", r.label)
	}
	return position, err
}

// WillBeResolved reports whether a finding's thread is resolved once the pending
// review has gone out.
func (s State) WillBeResolved(f model.Finding) bool {
	resolved := f.Thread != nil && f.Thread.Resolved
	for _, a := range s.Actions {
		setsResolved := a.Kind == model.Resolve || a.Kind == model.Reopen
		if a.FindingID == f.ID && a.Decision == model.Accepted && setsResolved {
			resolved = a.Kind == model.Resolve
		}
	}
	return resolved
}
