package submission

import (
	"context"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A ReviewRequest asks someone to review again.
type ReviewRequest struct {
	Reviewer string `json:"reviewer"`

	uid string
}

// planRequests has no marker to go by. A request has arrived if its reviewer is
// asked now, or has reviewed since it left.
func (b *builder) planRequests() {
	for _, request := range b.Requests {
		hasLeft := request.SentAfter != ""
		answered := hasLeft && b.host.lastReviewBy(request.Reviewer) != request.SentAfter
		asked := slices.Contains(b.host.Requested, request.Reviewer)
		switch refusal := b.refused.byKey[request.UID]; {
		case asked && !hasLeft:
			b.plan.Notes = append(b.plan.Notes, Note{Text: request.Reviewer + " is asked for a review already"})
			b.plan.Done = append(b.plan.Done, request.UID)
		case asked, answered, slices.Contains(b.requested, request.UID):
			b.plan.Done = append(b.plan.Done, request.UID)
		case len(b.Only) > 0, slices.Contains(b.withdrawn, request.UID):
		case refusal != "":
			b.plan.Held = append(b.plan.Held, Note{Text: "asking " + request.Reviewer + " for a review: " + refusal})
		default:
			b.plan.ReviewRequests = append(b.plan.ReviewRequests, ReviewRequest{request.Reviewer, request.UID})
		}
	}
}

// lastReviewBy is the ID of someone's last review.
func (h *hostIndex) lastReviewBy(login string) string {
	for _, r := range slices.Backward(h.Reviews) {
		if r.Author == login {
			return r.ID
		}
	}
	return "none"
}

// noteProposedAnswers keeps an author from asking for a review without their replies.
func (b *builder) noteProposedAnswers() {
	proposed := 0
	for _, a := range b.Actions {
		if a.IsAnswer() && a.Decision == model.Proposed && b.selected(a.FindingID) {
			proposed++
		}
	}
	if proposed > 0 {
		b.plan.Notes = append(b.plan.Notes, Note{Text: fmt.Sprintf(
			"proposed replies stay behind until you accept them (%d; `gh grippy feedback` shows them)", proposed)})
	}
}

// requestReviews sends each alone, so that one who cannot be asked stops no other.
func (r *run) requestReviews(ctx context.Context, planned []ReviewRequest) error {
	for i := range r.queue.Requests {
		request := &r.queue.Requests[i]
		if !slices.Contains(planned, ReviewRequest{request.Reviewer, request.UID}) {
			continue
		}
		request.SentAfter = r.host.lastReviewBy(request.Reviewer)
		if err := r.Requesting(*request); err != nil {
			return err
		}
		r.report("asking for a review")
		batch := []step{{forge.RequestReview(r.host.ID, request.ReviewerID), request.UID}}
		outcomes := r.send(ctx, batch...)
		if err := r.recordOutcomes(stage{optional: true}, batch, outcomes); err != nil {
			return err
		}
		if outcomes[0].Err == nil {
			r.queue.requested = append(r.queue.requested, request.UID)
			continue
		}
		// It was refused, so no later review answers it.
		request.SentAfter = ""
		if err := r.Requesting(*request); err != nil {
			return err
		}
	}
	return nil
}

// countRequests names those whom this submit, or the one that it resumes, asked.
func (r *run) countRequests() {
	for _, request := range r.queue.Requests {
		if request.SentAfter != "" && slices.Contains(r.result.Final.Done, request.UID) {
			r.result.Requested = append(r.result.Requested, request.Reviewer)
		}
	}
}

func (o *Outbox) recordRequesting(ctx context.Context, request model.ReviewRequest) error {
	return o.Record.Update(ctx, func(tx *store.Tx) error {
		return record.ChangeRequests(tx, func(queued []model.ReviewRequest) []model.ReviewRequest {
			if i := slices.IndexFunc(queued, func(q model.ReviewRequest) bool { return q.UID == request.UID }); i >= 0 {
				queued[i] = request
			}
			return queued
		})
	})
}

func settleRequests(tx *store.Tx, done []string) error {
	return record.ChangeRequests(tx, func(queued []model.ReviewRequest) []model.ReviewRequest {
		return slices.DeleteFunc(queued, func(q model.ReviewRequest) bool { return slices.Contains(done, q.UID) })
	})
}
