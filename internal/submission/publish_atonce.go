package submission

import (
	"context"
	"errors"
	"fmt"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/model"
)

func atOnceStrategy(s strategy) strategy {
	s.publish = (*run).publishAtOnce
	s.discard = (*run).discardOnceSettled
	// A draft that is all ours is what a call that was cut off left behind.
	s.continues = func(b *builder, d *draft) bool { return b.mayContinue(d) && !b.wroteAll(d, b.host) }
	s.verdictOnlyIfOpen = true
	return s
}

// publishAtOnce is Gitea's way: one call makes the whole review. A draft there would
// be public, and a second call would make a second review.
func (r *run) publishAtOnce(ctx context.Context, plan Plan) error {
	missing := plan.diffDraft(r.queue)
	if len(missing.stale) > 0 { // in a browser's draft, which the call takes along
		return r.perform(ctx, stage{doing: "removing old comments", steps: steps(missing.stale, deleteStep)})
	}
	var threads []forge.NewThread
	for _, c := range missing.comments {
		threads = append(threads, c.thread())
	}
	for _, reply := range missing.replies {
		thread := reply.place
		thread.Body = reply.Body
		threads = append(threads, thread)
	}
	r.report("submitting the review")
	if moved, err := r.headMoved(ctx); moved || err != nil {
		return err // the next plan has the obstacle
	}
	r.approving = plan.Event == model.EventApprove
	err := r.send(ctx, step{Write: forge.PublishReview(r.host.ID, plan.Head, plan.Event, plan.Body, threads)})[0].Err
	r.submitted = err == nil
	switch {
	case !isRefusal(err):
		return err
	case errors.Is(err, forge.ErrForbidden):
		r.refused.reviews = err.Error()
		return nil
	}
	// It is refused only after its comments are made.
	if err := r.read(ctx); err != nil {
		return err
	}
	_ = r.abandonDraft(ctx)
	return fmt.Errorf("%s did not take the review: %w", r.host.name(), err)
}

// discardOnceSettled fails until two readings agree on what a call that was cut off has
// made, since it may still be at work.
func (r *run) discardOnceSettled(ctx context.Context, draftID string) error {
	seen := len(r.host.draft.comments) + 1
	if seen == r.unsettled {
		r.unsettled = 0
		return r.discard(ctx, draftID)
	}
	r.unsettled = seen
	return errNotShown
}
