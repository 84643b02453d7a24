package app

import (
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// unsentWork is what the user made in one view and would miss, as they would
// not miss a planned action.
type unsentWork struct {
	findings []string // by id
	actions  int
	drafts   int // the review's body too
}

func (u unsentWork) total() int { return len(u.findings) + u.actions + u.drafts }

func readUnsent(tx *store.Tx) (State, unsentWork, error) {
	var state State
	if err := state.read(tx, (*store.Tx).Findings); err != nil {
		return state, unsentWork{}, err
	}
	box, err := outboxDocument.Get(tx)
	work := unsentWork{drafts: len(state.Drafts) + min(len(box.Body), 1)}
	for _, f := range state.Findings {
		if f.Pending() {
			work.findings = append(work.findings, f.ID)
		}
	}
	for _, action := range state.Actions {
		if action.Decision == model.Accepted && action.Occasion == "" {
			work.actions++
		}
	}
	return state, work, err
}
