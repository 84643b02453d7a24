package submission

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
)

// maxPublishFailures is how often the same drafts may fail to be published before
// one of them is suspected.
const maxPublishFailures = 2

// A notesState is what publishNotes remembers between passes.
type notesState struct {
	// published holds the keys of the drafts in the last publish that was answered.
	published []string
	// failures counts the publishes in a row that brought nothing out, and left is
	// how much there was to publish at the last.
	failures, left int
	// fault is the last one's.
	fault error
	// singly is set once a draft is suspected of failing all the others.
	singly bool
}

// publishNotes is GitLab's way: each comment and the body is a draft, and one call
// publishes them all. That call can bring out some and keep every draft, or drop one
// and report success. So drafts that are out are deleted first, and what stays away
// is planned for another place.
func (r *run) publishNotes(ctx context.Context, plan Plan) error {
	if r.refuseDropped(plan) {
		return nil
	}
	if plan.posted != nil && len(plan.InBody) > 0 {
		return r.writeBody(ctx, plan)
	}
	r.countLeft(plan)
	if r.notes.singly {
		plan = plan.firstNote()
	}
	missing := plan.diffDraft(r.queue)
	hasBody := plan.draft != nil && plan.draft.Body != ""
	staleBody := hasBody && (plan.posted != nil || !post.Same(plan.draft.Body, plan.Body))
	switch {
	case staleBody || len(missing.stale) > 0:
		return r.deleteNotes(ctx, missing.stale, staleBody)
	case plan.posted == nil && !hasBody:
		if err := r.draftBody(ctx, plan); err != nil || r.refused.reviews != "" {
			return err
		}
	case missing.size() == 0:
		return r.publishDrafts(ctx, plan)
	}
	return r.perform(ctx,
		stage{doing: "sending comments", steps: steps(missing.comments, func(c Comment) step { return c.step(r.host.ID) })},
		stage{doing: "sending replies", optional: true, steps: steps(missing.replies, func(u Update) step { return u.step(r.host.ID) })})
}

func (r *run) draftBody(ctx context.Context, plan Plan) error {
	r.report("sending comments")
	err := r.send(ctx, step{Write: forge.StartReview(r.host.ID, plan.Head, plan.Body, nil)})[0].Err
	if errors.Is(err, forge.ErrForbidden) {
		r.refused.reviews = err.Error()
		return nil
	}
	return err
}

// deleteNotes deletes some drafts, and the body's too if asked and there is one.
func (r *run) deleteNotes(ctx context.Context, notes []markedComment, body bool) error {
	deletions := steps(notes, deleteStep)
	if d := r.host.draft; body && d.Body != "" {
		deletions = append(deletions, step{Write: forge.DiscardReview(d.ID)})
	}
	r.report("removing old drafts")
	for _, deletion := range deletions {
		if err := r.send(ctx, deletion)[0].Err; err != nil {
			return err
		}
	}
	return nil
}

func (r *run) publishDrafts(ctx context.Context, plan Plan) error {
	r.report("submitting the review")
	err := r.send(ctx, step{Write: forge.SubmitReview(r.host.ID, plan.Event, plan.Body)})[0].Err
	switch {
	case err == nil:
		r.notes.published = plan.noteKeys()
		r.submitted = r.submitted || plan.posted == nil
	case isRefusal(err):
		_ = r.abandonDraft(ctx)
		return fmt.Errorf("%s did not take the review: %w", r.host.name(), err)
	case errors.Is(err, forge.ErrOutcomeUnknown):
		r.notes.failures++
		r.notes.fault = err
	}
	return err
}

// refuseDropped gives up on the drafts that a publish left out, or that fail even
// alone, and reports whether there were any.
func (r *run) refuseDropped(plan Plan) bool {
	keys := plan.noteKeys()
	dropped := slices.DeleteFunc(r.notes.published, func(key string) bool { return !slices.Contains(keys, key) })
	r.notes.published = nil
	for _, key := range dropped {
		r.refused.byKey[key] = "it was left out when the drafts were published"
	}
	failsAlone := r.notes.singly && r.notes.failures >= maxPublishFailures && plan.size() == r.notes.left
	if failsAlone && plan.posted != nil && len(keys) > 0 {
		r.refused.byKey[keys[0]] = r.notes.fault.Error()
		return true
	}
	return len(dropped) > 0
}

// countLeft tells progress from a publish that keeps failing.
func (r *run) countLeft(plan Plan) {
	switch left := plan.size(); {
	case left != r.notes.left:
		r.notes.left = left
	case r.notes.failures >= maxPublishFailures && !r.notes.singly:
		r.notes.singly = true
	default:
		return
	}
	r.notes.failures = 0
	r.fewestLeft = math.MaxInt
}

// size counts the comments, the replies and the body that are still to be published.
func (p Plan) size() int {
	if p.posted == nil {
		return len(p.Comments) + len(p.Replies) + 1
	}
	return len(p.Comments) + len(p.Replies)
}

func (p Plan) noteKeys() []string {
	var keys []string
	for _, c := range p.Comments {
		keys = append(keys, c.step("").key)
	}
	for _, reply := range p.Replies {
		keys = append(keys, reply.uid)
	}
	return keys
}

// firstNote narrows a plan to its body, or else its first comment or reply.
func (p Plan) firstNote() Plan {
	switch {
	case p.posted == nil:
		p.Comments = nil
		p.Replies = nil
	case len(p.Comments) > 0:
		p.Comments = p.Comments[:1]
		p.Replies = nil
	case len(p.Replies) > 0:
		p.Replies = p.Replies[:1]
	}
	return p
}
