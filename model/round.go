package model

import "time"

// A Verdict is the one-word result of a review.
type Verdict string

// The verdicts.
const (
	Pass        Verdict = "PASS"
	Provisional Verdict = "PROVISIONAL"
	Incomplete  Verdict = "INCOMPLETE"
	Fail        Verdict = "FAIL"
)

// A Round is one pass over a view. It ends with a submit (locally, with a
// review run or a dispatch), and the next begins at the next new head.
type Round struct {
	Number   int    `json:"-"`
	Head     string `json:"head"`
	Snapshot string `json:"snapshot"` // the Change.Key last shown in this round
	// Rewritten is set when this round's head does not descend from the last.
	Rewritten bool `json:"rewritten,omitempty"`

	// The rest is set when the round ends.
	EndedAt time.Time `json:"ended_at,omitzero"`
	Score   int       `json:"score"`
	Verdict Verdict   `json:"verdict,omitempty"`
}

// Ended reports whether the round is over.
func (r Round) Ended() bool { return !r.EndedAt.IsZero() }
