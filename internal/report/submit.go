package report

import "github.com/gh-grippy/gh-grippy/internal/submission"

// A Plan is what submit prints when it sends nothing.
type Plan = submission.Plan

// Submitted is what submit prints once it has sent a review. A link to what was
// not written is null.
type Submitted struct {
	ReviewURL  *string `json:"review_url"`
	SummaryURL *string `json:"summary_url"`
	submission.Result
}

// NewSubmitted reports the result of a submit.
func NewSubmitted(result submission.Result) Submitted {
	return Submitted{orNull(result.ReviewURL), orNull(result.SummaryURL), result}
}
