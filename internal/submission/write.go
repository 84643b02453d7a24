package submission

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
)

// GitHub publishes no limit on the size of a request; these are well below the
// sizes at which it has been seen to fail.
const (
	firstThreads = 25
	batchSize    = 10
)

// maxStrikes is how often one write may fail in doubt before the rest go on
// without it.
const maxStrikes = 3

// write takes a plan one stage further.
func (r *run) write(ctx context.Context, plan Plan) error {
	if at := slices.IndexFunc(plan.Deletions, Deletion.isDraft); at >= 0 {
		r.report("removing an old draft")
		err := r.discard(ctx, plan.Deletions[at].id)
		if err == nil {
			r.queue.Draft = KeepDraft // the consent was for that draft alone
		}
		return err
	}
	if !plan.Review {
		return r.update(ctx, plan)
	}
	missing := plan.gap(r.queue)
	switch {
	case plan.draft == nil:
		return r.start(ctx, plan, missing)
	case missing.size() == 0:
		return r.submit(ctx, plan)
	case r.queue.Sealed != nil && plan.draft.intact() && len(plan.Included) == 0:
		// Mending it, if it has in fact been submitted, would delete what is published.
		r.report("removing an old draft")
		return r.discard(ctx, plan.draft.ID)
	}
	return r.fill(ctx, plan.draft.ID, missing)
}

func (r *run) start(ctx context.Context, plan Plan, missing gap) error {
	var first []forge.NewThread
	missing.comments = slices.DeleteFunc(missing.comments, func(c Comment) bool {
		fits := !r.bare && c.Line != nil && len(first) < firstThreads
		if fits {
			first = append(first, c.thread())
		}
		return fits
	})
	r.report("sending comments")
	started := r.send(ctx, step{Write: forge.StartReview(r.host.ID, plan.Head, plan.Body, first)})[0]
	switch {
	case started.Err == nil:
		r.progress.Done += len(first)
		return r.fill(ctx, started.ID, missing)
	case errors.Is(started.Err, forge.ErrForbidden):
		r.refused.reviews = started.Err.Error()
		return nil
	case isLimit(started.Err):
		return started.Err
	}
	// One bad line can fail the whole call, and so can a draft that has just
	// appeared. Singly, and after a fresh reading, each shows for what it is.
	retry := !r.bare
	switch r.bare = true; {
	case !isRefusal(started.Err):
		r.mayHaveStarted = true
	case r.mayHaveStarted: // so the draft in the way is ours
		return errNotShown
	case retry:
		return nil
	}
	return started.Err
}

// fill adds before it deletes, since a draft vanishes with its last comment.
func (r *run) fill(ctx context.Context, reviewID string, missing gap) error {
	if err := r.unseal(); err != nil {
		return err
	}
	stages := []stage{
		{doing: "sending comments", atHead: true, steps: steps(missing.comments, func(c Comment) step { return c.step(reviewID) })},
		{doing: "sending replies", optional: true, steps: steps(missing.replies, func(u Update) step { return u.step(reviewID) })},
		{doing: "removing old comments", steps: steps(missing.stale, func(c marked) step {
			return step{forge.DeleteReviewComment(c.ID), c.ID}
		})},
	}
	return r.perform(ctx, stages...)
}

func (r *run) submit(ctx context.Context, plan Plan) error {
	r.report("submitting the review")
	if err := r.seal(plan.draft); err != nil {
		return err
	}
	err := r.send(ctx, step{Write: forge.SubmitReview(plan.draft.ID, plan.Event, plan.Body)})[0].Err
	if r.submitted = err == nil; !isRefusal(err) {
		return err
	}
	// An earlier call, given up for lost, may have got there first.
	if err := r.read(ctx); err != nil || r.reviewed() {
		return err
	}
	// It has, whatever that reading said, if the draft can no longer be deleted.
	if _ = r.abandonDraft(ctx); r.submitted {
		return nil
	}
	return fmt.Errorf("GitHub did not take the review: %w", err)
}

// abandonDraft takes our own draft away, so that it does not block the user's
// next review in the browser. If that fails, the next submit sees to it.
func (r *run) abandonDraft(ctx context.Context) error {
	if d := r.host.draft; d != nil && d.intact() && d.Submission == r.queue.ID {
		return r.discard(ctx, d.ID)
	}
	return nil
}

func (r *run) update(ctx context.Context, plan Plan) error {
	var summary []step
	if plan.Summary != nil {
		summary = append(summary, plan.Summary.step(r.host.ID))
	}
	return r.perform(ctx,
		stage{doing: "updating threads", optional: true, steps: steps(plan.Updates, func(u Update) step { return u.step("") })},
		stage{doing: "writing the summary", steps: summary},
		stage{doing: "tidying up", optional: true, steps: steps(plan.Deletions, Deletion.step)})
}

// A stage is a list of like writes.
type stage struct {
	doing string
	steps []step
	// atHead says that the writes name lines, which only mean something at our head.
	atHead bool
	// optional says that a write may be left behind if the host keeps failing on it.
	optional bool
}

// perform stops at the first batch with a fault.
func (r *run) perform(ctx context.Context, stages ...stage) error {
	for _, s := range stages {
		for batch := range slices.Chunk(s.steps, batchSize) {
			r.report(s.doing)
			if s.atHead {
				if head, err := r.Host.Head(ctx, r.host.ID); err != nil || head != r.queue.Change.Head {
					return err
				}
			}
			if err := r.judge(s, batch, r.send(ctx, batch...)); err != nil {
				return err
			}
			r.progress.Done += len(batch)
		}
	}
	return nil
}

// judge notes the refusals in a batch and returns its first fault.
func (r *run) judge(s stage, batch []step, outcomes []forge.Outcome) (fault error) {
	for i, outcome := range outcomes {
		key, err := batch[i].key, outcome.Err
		_, answered := errors.AsType[*forge.PartialError](err)
		switch {
		case err == nil:
			continue
		case isRefusal(err):
			r.refuse(key, err)
			continue
		case isLimit(err) || !mayPass(err):
		case answered && fault == nil, !answered && s.optional:
			// Once one part of a request fails, the later ones are not to blame.
			if r.strikes[key]++; r.strikes[key] == maxStrikes {
				r.refuse(key, err)
			}
		}
		fault = cmp.Or(fault, err)
	}
	return fault
}

func (r *run) refuse(key string, err error) {
	r.refused.byKey[key] = err.Error()
	if key == summaryKey && errors.Is(err, forge.ErrForbidden) {
		r.refused.comments = err.Error()
	}
}

func isLimit(err error) bool { return errors.As(err, new(*forge.RateLimitError)) }

// isRefusal reports whether a write surely failed and would fail again.
func isRefusal(err error) bool {
	return !isLimit(err) && !errors.Is(err, forge.ErrOutcomeUnknown) &&
		(errors.Is(err, forge.ErrRefused) || errors.Is(err, forge.ErrForbidden))
}

// pace waits until the interval has passed since the last write.
func (r *run) pace(ctx context.Context) {
	_ = pause(ctx, r.Interval-time.Since(r.lastWrite)) // once cancelled, the write says so
}

// send makes one request.
func (r *run) send(ctx context.Context, batch ...step) []forge.Outcome {
	r.pace(ctx)
	writes := make([]forge.Write, len(batch))
	for i, s := range batch {
		writes[i] = s.Write
	}
	outcomes := r.Host.Send(ctx, writes...)
	r.lastWrite = time.Now()
	for _, outcome := range outcomes {
		if outcome.ID != "" {
			r.awaited = append(r.awaited, outcome.ID)
		}
	}
	return outcomes
}
