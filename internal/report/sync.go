package report

import (
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// Sync is what sync prints.
type Sync struct {
	Round     int           `json:"round"`
	Head      *string       `json:"head"`
	Rewritten bool          `json:"history_rewritten"`
	Score     int           `json:"score"`
	Verdict   model.Verdict `json:"verdict"`
	Findings  []Finding     `json:"findings"`
	Plan      []Action      `json:"plan"`
	Rounds    []Round       `json:"rounds"`
}

// NewSync reports a review's state at head. The plan holds the actions that
// follow from the statuses.
func NewSync(head string, state record.State, plan []model.Action) Sync {
	round := state.Round()
	return Sync{
		Round: round.Number, Head: orNull(head), Rewritten: round.Rewritten,
		Score: state.Score, Verdict: state.Verdict,
		Findings: NewFindings(state.Findings),
		Plan:     each(plan, newAction),
		Rounds:   each(state.Rounds, newRound),
	}
}

// A Round has no score or verdict until it has ended.
type Round struct {
	Round     int            `json:"round"`
	Head      *string        `json:"head"`
	Rewritten bool           `json:"history_rewritten"`
	Score     *int           `json:"score"`
	Verdict   *model.Verdict `json:"verdict"`
}

func newRound(r model.Round) Round {
	out := Round{Round: r.Number, Head: orNull(r.Head), Rewritten: r.Rewritten}
	if r.Ended() {
		out.Score = &r.Score
		out.Verdict = orNull(r.Verdict)
	}
	return out
}
