package submission

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// write takes a plan one state further, and returns the fault, if any.
func (r *run) write(ctx context.Context, state loopState, plan Plan) error {
	switch {
	case state == stateDiscarding:
		return r.discardPlanned(ctx, plan)
	case state == stateUpdating:
		return r.update(ctx, plan)
	case plan.publishing == model.PublishNotes:
		return r.publishNotes(ctx, plan)
	case plan.publishing == model.PublishAtOnce:
		return r.publishAtOnce(ctx, plan)
	case plan.publishing == model.PublishSeparately:
		return r.publishSeparately(ctx, plan)
	}
	return r.publishDraft(ctx, state, plan)
}

func (r *run) discardPlanned(ctx context.Context, plan Plan) error {
	if err := r.awaitSettled(plan); err != nil {
		return err
	}
	r.report("removing an old draft")
	at := slices.IndexFunc(plan.Deletions, Deletion.isDraft)
	if err := r.discard(ctx, plan.Deletions[at].id); err != nil {
		return err
	}
	r.queue.Draft = KeepDraft // the consent was for that draft alone
	return nil
}

// abandonDraft takes our own draft away, so that it does not block the user's
// next review in the browser. If that fails, the next submit sees to it.
func (r *run) abandonDraft(ctx context.Context) error {
	d := r.host.draft
	if d != nil && r.host.Traits.Publishing == model.PublishNotes { // where ours can go without the browser's
		return r.deleteNotes(ctx, slices.DeleteFunc(slices.Clone(d.comments), func(c markedComment) bool { return !r.queue.wrote(c, d) }))
	}
	if d != nil && r.queue.wroteAll(d, r.host) {
		return r.discard(ctx, d.ID)
	}
	return nil
}

func (r *run) update(ctx context.Context, plan Plan) error {
	var summary []step
	if plan.Summary != nil {
		summary = append(summary, plan.Summary.step(r.host.ID))
	}
	err := r.perform(ctx,
		stage{doing: "updating threads", optional: true, steps: steps(plan.Updates, func(u Update) step { return u.step("") })},
		stage{doing: "writing the summary", steps: summary},
		stage{doing: "tidying up", optional: true, steps: steps(plan.Deletions, Deletion.step)})
	if err != nil {
		return err
	}
	if err := r.sendMessages(ctx, plan.Messages); err != nil {
		return err
	}
	if err := r.requestReviews(ctx, plan.ReviewRequests); err != nil {
		return err
	}
	return r.vote(ctx, plan)
}
