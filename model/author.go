package model

import "strings"

// A ReviewRequest asks someone who has reviewed to do so again, at the next submit.
type ReviewRequest struct {
	UID        string `json:"uid"`
	Reviewer   string `json:"reviewer"`
	ReviewerID string `json:"reviewer_id"`
	// SentAfter is the ID of their last review when the request first left, and is
	// empty until then. A later review answers it.
	SentAfter string `json:"sent_after,omitempty"`
}

// A Waiver is a maintainer's word that a finding need not be fixed.
type Waiver struct {
	By     string `json:"by"`
	Reason string `json:"reason"`
}

// AnswerOccasion begins the Occasion of a reply that is proposed to the author of
// a pull request, on a reviewer's thread.
const AnswerOccasion = "answer "

// IsAnswer reports whether the action is such a reply.
func (a Action) IsAnswer() bool { return strings.HasPrefix(a.Occasion, AnswerOccasion) }
