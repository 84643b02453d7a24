package submission

import (
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// Unsent is what the user made in one view and would miss, as they would
// not miss a planned action.
type Unsent struct {
	Findings []string // by id
	Actions  int
	Drafts   int // the review's body and event count as one
}

// Total counts all three.
func (u Unsent) Total() int { return len(u.Findings) + u.Actions + u.Drafts }

// ReadUnsent reads a view's stored state, and what is unsent in it.
func ReadUnsent(tx *store.Tx) (record.State, Unsent, error) {
	state, err := record.StateIn(tx)
	if err != nil {
		return state, Unsent{}, err
	}
	box, err := outboxDocument.Get(tx)
	work := Unsent{Drafts: len(state.Drafts), Actions: len(state.Requests) + len(state.Messages)}
	if box.holdsReview() {
		work.Drafts++
	}
	for _, f := range state.Findings {
		if f.Pending() {
			work.Findings = append(work.Findings, f.ID)
		}
	}
	for _, action := range state.Actions {
		if action.Decision == model.Accepted && action.Occasion == "" {
			work.Actions++
		}
	}
	return state, work, err
}
