package submission

import (
	"context"
	"slices"
)

// write takes a plan one state further, and returns the fault, if any.
func (r *run) write(ctx context.Context, state loopState, plan Plan) error {
	switch state {
	case stateDiscarding:
		return r.discardPlanned(ctx, plan)
	case stateUpdating:
		return r.update(ctx, plan)
	default:
		return r.host.strategy.publish(r, ctx, plan)
	}
}

func (r *run) discardPlanned(ctx context.Context, plan Plan) error {
	r.report("removing an old draft")
	at := slices.IndexFunc(plan.Deletions, Deletion.isDraft)
	if err := r.host.strategy.discard(r, ctx, plan.Deletions[at].id); err != nil {
		return err
	}
	r.queue.Draft = KeepDraft // the consent was for that draft alone
	return nil
}

// abandonDraft takes our own draft away, so that it does not block the user's
// next review in the browser. If that fails, the next submit sees to it.
func (r *run) abandonDraft(ctx context.Context) error {
	if r.host.draft == nil {
		return nil
	}
	return r.host.strategy.abandon(r, ctx, r.host.draft)
}

// abandonWhole leaves a draft in which anyone else has written.
func (r *run) abandonWhole(ctx context.Context, d *draft) error {
	if r.queue.wroteAll(d, r.host) {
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
