package submission

import (
	"context"
	"errors"
	"fmt"

	"github.com/gh-grippy/gh-grippy/forge"
)

// GitHub publishes no limit on the size of a request; these are well below the
// sizes at which it has been seen to fail.
const (
	firstThreads = 25
	batchSize    = 10
)

func draftStrategy(s strategy) strategy {
	s.publish = (*run).publishDraft
	s.batchSize = batchSize
	s.oneReview = true
	return s
}

// publishDraft is GitHub's way: it fills a private review, and submits that whole.
func (r *run) publishDraft(ctx context.Context, plan Plan) error {
	switch stateOf(plan, r.queue) {
	case stateStarting:
		return r.start(ctx, plan)
	case stateFilling:
		return r.fill(ctx, plan.draft.ID, plan.diffDraft(r.queue))
	case stateReplacing:
		r.report("removing an old draft")
		return r.discard(ctx, plan.draft.ID)
	default:
		return r.submit(ctx, plan)
	}
}

func (r *run) start(ctx context.Context, plan Plan) error {
	missing := plan.diffDraft(r.queue)
	var first []forge.NewThread
	if r.startMode == startWithComments {
		first, missing.comments = takeFirstThreads(missing.comments)
	}
	r.report("sending comments")
	started := r.send(ctx, step{Write: forge.StartReview(r.host.ID, plan.Head, plan.Body, first)})[0]
	if started.Err != nil {
		return r.startFailed(started.Err)
	}
	r.progress.Done += len(first)
	return r.fill(ctx, started.ID, missing)
}

// takeFirstThreads picks what can go with the start of a review, which takes no
// comment on a whole file.
func takeFirstThreads(comments []Comment) (first []forge.NewThread, rest []Comment) {
	for _, c := range comments {
		if c.Line != nil && len(first) < firstThreads {
			first = append(first, c.thread())
		} else {
			rest = append(rest, c)
		}
	}
	return first, rest
}

// startFailed chooses how to go on, and returns the fault to wait out, if any.
func (r *run) startFailed(err error) error {
	switch {
	case errors.Is(err, forge.ErrForbidden):
		r.refused.reviews = err.Error()
		return nil
	case isRateLimit(err):
		return err
	case !isRefusal(err):
		r.startMode = startInDoubt
		return err
	case r.startMode == startInDoubt: // so the draft in the way is ours
		return errNotShown
	case r.startMode == startWithComments:
		// One bad line can fail the whole call, and so can a draft that has just
		// appeared. Singly, and after a fresh reading, each shows for what it is.
		r.startMode = startEmpty
		return nil
	}
	return err
}

// fill adds before it deletes, since a draft vanishes with its last comment.
func (r *run) fill(ctx context.Context, reviewID string, missing draftDiff) error {
	if err := r.unseal(); err != nil {
		return err
	}
	stages := []stage{
		{doing: "sending comments", atHead: true, steps: steps(missing.comments, func(c Comment) step { return c.step(reviewID) })},
		{doing: "sending replies", optional: true, steps: steps(missing.replies, func(u Update) step { return u.step(reviewID) })},
		{doing: "removing old comments", steps: steps(missing.stale, deleteStep)},
	}
	return r.perform(ctx, stages...)
}

func (r *run) submit(ctx context.Context, plan Plan) error {
	r.report("submitting the review")
	if err := r.seal(plan.draft); err != nil {
		return err
	}
	err := r.send(ctx, step{Write: forge.SubmitReview(plan.draft.ID, plan.Event, plan.Body)})[0].Err
	if err == nil {
		r.submitted = true
		return nil
	}
	if !isRefusal(err) {
		return err
	}
	// An earlier call, given up for lost, may have got there first.
	if err := r.read(ctx); err != nil || r.reviewShown() {
		return err
	}
	// It has, whatever that reading said, if the draft can no longer be deleted.
	_ = r.abandonDraft(ctx)
	if r.submitted {
		return nil
	}
	return fmt.Errorf("%s did not take the review: %w", r.host.name(), err)
}
