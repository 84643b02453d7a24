package submission

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// planPieces is planReview for a host on which a review's comments, body and verdict
// can each arrive without the others.
func (b *builder) planPieces(fresh []model.Finding) {
	if posted, ok := b.postedBody(); ok {
		b.planRest(posted, fresh)
	} else {
		b.planReview(fresh)
	}
	b.planVerdict()
	if text := b.host.strategy.caveat(b); text != "" && !b.begun {
		b.plan.Notes = append(b.plan.Notes, Note{Text: text})
	}
}

// owesBody reports whether a review's comments are out, and its body, which follows
// them and ends the round, is not.
func (b *builder) owesBody() bool {
	if !post.Piecemeal(b.host.Traits) {
		return false
	}
	if b.postedPieces() {
		return true
	}
	inRound := func(r model.Round) bool { return r.Number == b.round.Number }
	hasBody := slices.ContainsFunc(b.host.reviews, func(r review) bool { return slices.ContainsFunc(r.Rounds, inRound) })
	return !hasBody && slices.ContainsFunc(b.visible, func(f model.Finding) bool {
		return f.Posted() && f.Posting.CommentID != "" && f.Posting.Round == b.round.Number
	})
}

// postedPieces reports whether this submit has brought out a comment or a reply.
func (b *builder) postedPieces() bool {
	replied := slices.ContainsFunc(b.Actions, func(a model.Action) bool { return !a.Sent && b.host.replies[a.UID] })
	return b.publishedDrafts || replied || b.arrivedSince
}

// postedBody finds the body of this submit, or of one that this carries on or repeats.
func (b *builder) postedBody() (review, bool) {
	if own, ok := b.host.reviewOf(b.ID); ok || len(b.host.reviews) == 0 {
		return own, ok
	}
	last := b.host.reviews[len(b.host.reviews)-1]
	remarks := post.Parse(b.writer.Review(b.ID, b.Body, b.round).Text).Remarks
	atHead := len(last.Rounds) == 1 && last.Rounds[0].Head == b.Change.Head
	saysNoMore := atHead && (remarks == "" || remarks == last.Remarks)
	onlyVotes := len(b.plan.Replies) == 0 && !b.postedPieces() && !slices.ContainsFunc(b.Findings, model.Finding.Pending)
	return last, saysNoMore && (b.Resumed || onlyVotes)
}

// planRest sends what is missing from a review whose body is there. What finds no
// place is added to that body.
func (b *builder) planRest(posted review, fresh []model.Finding) {
	b.plan.posted = &posted
	b.plan.BodyPosted = true
	if b.host.Head != b.Change.Head {
		b.holdLeftovers(fresh)
		return
	}
	b.plan.Body = posted.Body
	for _, f := range fresh {
		b.place(f)
	}
	if len(b.plan.InBody) == 0 {
		b.plan.Body = ""
	}
	if b.including() {
		b.continueDraft(b.host.draft)
	}
	b.plan.Review = b.plan.publishes()
}

func (b *builder) planVerdict() {
	switch {
	case b.Event == model.EventComment, b.refused.reviews != "", b.refused.verdict != "":
	case b.host.verdict == b.Event && !b.renewsApproval():
	case b.plan.posted != nil && b.host.Head != b.Change.Head:
		b.plan.Held = append(b.plan.Held, verdictNote(b.Event, "the head moved before it was given"))
	case b.plan.posted != nil && b.baseMoved():
		b.plan.Held = append(b.plan.Held, verdictNote(b.Event, "the base moved before it was given"))
	default:
		b.plan.votes = true
		b.plan.Review = true
	}
}

// renewsApproval reports whether a standing approval is of an earlier head. It is given
// again where the host takes that, since a policy may count only those of the last.
func (b *builder) renewsApproval() bool {
	earlier := b.host.Head == b.Change.Head && b.host.verdictHead != b.Change.Head
	approves := b.Event == model.EventApprove && b.host.Traits.LooseApproval
	return approves && earlier && !b.voted
}

// withCountPosted says how much of an unfinished review is public, where part can be.
func (r *run) withCountPosted(err error) error {
	wanted := r.result.Wanted
	total := len(wanted.Comments) + len(wanted.Replies)
	if err == nil || total == 0 || !post.Piecemeal(r.host.Traits) {
		return err
	}
	posted := 0
	count := func(shown bool, key string) {
		if shown || (r.host.strategy.publicAtOnce && r.taken[key]) {
			posted++
		}
	}
	for _, c := range wanted.Comments {
		_, shown := r.host.postings[c.uid]
		count(shown, c.step("").key)
	}
	for _, reply := range wanted.Replies {
		count(r.host.replies[reply.uid], reply.uid)
	}
	if posted == 0 && errors.As(err, new(*Obstacle)) {
		return err
	}
	return fmt.Errorf("%d of %d comments posted; %w", posted, total, err)
}

// writeBody posts the body as a comment, or adds to the one that is there.
func (r *run) writeBody(ctx context.Context, plan Plan) error {
	r.report("writing the review's body")
	write := forge.AddComment(r.host.ID, plan.Body)
	if plan.posted != nil {
		write = forge.EditReview(plan.posted.ID, plan.Body)
	}
	err := r.send(ctx, step{Write: write})[0].Err
	r.submitted = r.submitted || (err == nil && plan.posted == nil)
	if errors.Is(err, forge.ErrForbidden) && plan.posted == nil {
		r.refused.reviews = err.Error()
		return nil
	}
	return err
}
