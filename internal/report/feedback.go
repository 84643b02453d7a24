package report

import (
	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Feedback is one entry of what feedback prints.
type Feedback struct {
	ID    string             `json:"id"`
	Kind  brief.FeedbackKind `json:"kind"`
	From  string             `json:"from"`
	State *string            `json:"state"`
	Body  string             `json:"body"`
	URL   *string            `json:"url"`
	// The rest is null unless it is a thread.
	Finding *Finding     `json:"finding"`
	Reply   *QueuedReply `json:"reply"`
}

// A QueuedReply is the reply that is proposed for a thread, or accepted and not yet sent.
type QueuedReply struct {
	Body     string         `json:"body"`
	Decision model.Decision `json:"decision"`
}

// NewFeedback reports a pull request's feedback, with the replies that a state has for it.
func NewFeedback(all []brief.Feedback, state record.State) []Feedback {
	return each(all, func(f brief.Feedback) Feedback {
		entry := Feedback{ID: f.ID, Kind: f.Kind, From: f.From, State: orNull(f.State), Body: f.Text, URL: orNull(f.URL)}
		if f.Finding != nil {
			entry.Finding = new(NewFinding(*f.Finding))
		}
		if reply, ok := state.QueuedReply(f.ID); ok {
			entry.Reply = &QueuedReply{reply.Body, reply.Decision}
		}
		return entry
	})
}

// ReviewRequests is what request-review prints: everyone whom the next submit asks.
type ReviewRequests struct {
	Reviewers []string `json:"reviewers"`
}

// NewReviewRequests reports the queued requests.
func NewReviewRequests(queued []model.ReviewRequest) ReviewRequests {
	return ReviewRequests{each(queued, func(r model.ReviewRequest) string { return r.Reviewer })}
}
