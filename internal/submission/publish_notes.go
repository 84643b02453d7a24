package submission

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxPublishFailures is how often the same drafts may fail to be published before
// one of them is suspected.
const maxPublishFailures = 2

// A notesState is what publishNotes remembers between passes.
type notesState struct {
	// published holds the keys of the drafts in the last publish, if that was answered.
	published []string
	// fault is that of the last publish, if it may still be at work.
	fault error
	// left is how many comments and replies were missing at the last reading, and
	// failures how many publishes have failed since that last changed.
	left, failures int
	// waited says that a reading with as many left was passed over.
	waited bool
	// singly is set while one draft is suspected of failing all the others.
	singly bool
}

func notesStrategy(s strategy) strategy {
	s.publish = (*run).publishNotes
	s.discard = func(r *run, ctx context.Context, _ string) error { return r.deleteNotes(ctx, r.host.draft.comments) }
	s.abandon = (*run).abandonNotes
	// Each note has its own commit, so the draft need not be at the head.
	s.continues = func(b *builder, d *draft) bool { return b.wroteAll(d, b.host) || b.including() }
	s.caveat = (*builder).notesCaveat
	return s
}

// conditionalObjection is for the preview. The result says what became of it.
const conditionalObjection = "GitLab takes a request for changes only from an assigned reviewer on a paid tier; otherwise the review stays a comment"

func (b *builder) notesCaveat() string {
	if b.plan.votes && b.Event == model.EventRequestChanges {
		return conditionalObjection
	}
	return ""
}

// publishNotes is GitLab's way: each comment and reply is a draft, and one call
// publishes them all. That call can bring out some and keep every draft, or drop one
// and report success. So drafts that are out are deleted first, and what stays away
// is planned for another place. The body follows as a plain note: there it can hold
// those, and is no thread that someone must resolve.
func (r *run) publishNotes(ctx context.Context, plan Plan) error {
	if !r.notesSettled(plan) {
		r.report("checking what arrived")
		return pause(ctx, r.Interval)
	}
	if r.refuseUnpublishable(plan) {
		return nil
	}
	plan = plan.nextNotes(r.notes.singly)
	missing := plan.diffDraft(r.queue)
	spent := slices.Concat(missing.stale, r.host.publishedDrafts(plan, r.earlier))
	if len(spent) > 0 {
		return r.deleteNotes(ctx, spent)
	}
	switch {
	case missing.size() > 0:
		return r.draftNotes(ctx, missing)
	case plan.draft != nil:
		return r.publishDrafts(ctx, plan)
	}
	return r.writeBody(ctx, plan)
}

// notesSettled holds the next write back until two readings agree, wherever a publish
// may still be at work or its notes may not show yet.
func (r *run) notesSettled(plan Plan) bool {
	keys := plan.noteKeys()
	if len(keys) != r.notes.left {
		r.notes.left = len(keys)
		r.notes.failures = 0
		r.notes.waited = false
		r.fewestLeft = math.MaxInt
	}
	seemsDropped := slices.ContainsFunc(r.notes.published, func(key string) bool { return slices.Contains(keys, key) })
	partlyOut := plan.draft != nil && slices.ContainsFunc(plan.draft.comments, r.host.hasPublished)
	inDoubt := seemsDropped || partlyOut || r.notes.fault != nil
	if inDoubt && !r.notes.waited {
		r.notes.waited = true
		return false
	}
	return true
}

// refuseUnpublishable gives up on the drafts that a publish left out, or that fail
// even alone, and reports whether there were any.
func (r *run) refuseUnpublishable(plan Plan) bool {
	keys := plan.noteKeys()
	dropped := slices.DeleteFunc(r.notes.published, func(key string) bool { return !slices.Contains(keys, key) })
	fault := r.notes.fault
	r.notes.published = nil
	r.notes.fault = nil
	for _, key := range dropped {
		r.refused.byKey[key] = "it was left out when the drafts were published"
	}
	// With the browser's drafts among them, the fault may be in one that cannot be taken out.
	hasSuspect := len(keys) > 0 && len(plan.Included) == 0
	if fault == nil || r.notes.failures < maxPublishFailures || !hasSuspect {
		return len(dropped) > 0
	}
	r.notes.failures = 0
	r.fewestLeft = math.MaxInt
	r.notes.singly = !r.notes.singly && len(keys) > 1
	if !r.notes.singly {
		r.refused.byKey[keys[0]] = "publishing it kept failing"
	}
	return true
}

// draftNotes sends the first alone, to learn at once of a token that may not write.
func (r *run) draftNotes(ctx context.Context, missing draftDiff) error {
	comments := steps(missing.comments, func(c Comment) step { return c.step(r.host.ID) })
	replies := steps(missing.replies, func(u Update) step { return u.step(r.host.ID) })
	sending := stage{doing: "sending comments"}
	if len(comments) > 0 {
		r.report(sending.doing)
		outcomes := r.send(ctx, comments[0])
		if err := outcomes[0].Err; errors.Is(err, forge.ErrForbidden) {
			r.refused.reviews = err.Error()
			return nil
		}
		if err := r.recordOutcomes(sending, comments[:1], outcomes); err != nil {
			return err
		}
		sending.steps = comments[1:]
	}
	return r.perform(ctx, sending, stage{doing: "sending replies", optional: true, steps: replies})
}

// abandonNotes leaves the browser's drafts where they are.
func (r *run) abandonNotes(ctx context.Context, d *draft) error {
	return r.deleteNotes(ctx, slices.DeleteFunc(slices.Clone(d.comments), func(c markedComment) bool { return !r.queue.wrote(c, d) }))
}

func (r *run) deleteNotes(ctx context.Context, drafts []markedComment) error {
	r.report("removing old drafts")
	for _, draft := range drafts {
		if err := r.send(ctx, deleteStep(draft))[0].Err; err != nil {
			return err
		}
	}
	return nil
}

func (r *run) publishDrafts(ctx context.Context, plan Plan) error {
	r.report("submitting the review")
	r.notes.waited = false
	err := r.send(ctx, step{Write: forge.SubmitReview(r.host.ID, plan.Event, "")})[0].Err
	switch {
	case err == nil:
		r.notes.published = plan.noteKeys()
		r.queue.publishedDrafts = true
		r.queue.Draft = KeepDraft // the consent is spent, even if one of the browser's stays behind
	case isRefusal(err):
		_ = r.abandonDraft(ctx)
		return fmt.Errorf("%s did not take the review: %w", r.host.name(), err)
	case errors.Is(err, forge.ErrOutcomeUnknown):
		r.notes.failures++
		r.notes.fault = err
	}
	return err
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

// nextNotes narrows a plan to what one publish takes, which is one reply for each thread.
func (p Plan) nextNotes(singly bool) Plan {
	answered := map[string]bool{}
	p.Replies = slices.DeleteFunc(slices.Clone(p.Replies), func(reply Update) bool {
		second := answered[reply.target]
		answered[reply.target] = true
		return second
	})
	if singly {
		p.Comments = p.Comments[:min(len(p.Comments), 1)]
		p.Replies = p.Replies[:min(len(p.Replies), 1-len(p.Comments))]
	}
	return p
}

// hasPublished reports whether what a draft of ours carries is published.
func (h *hostIndex) hasPublished(draft markedComment) bool {
	_, posted := h.postings[draft.uid()]
	return draft.uid() != "" && (posted || h.replies[draft.uid()])
}

// publishedDrafts lists the included drafts that a failed publish brought out and
// kept. They have no marker, so they are known by their words and their place. An
// earlier comment is no copy, whatever it says.
func (h *hostIndex) publishedDrafts(plan Plan, earlier map[string]bool) (spent []markedComment) {
	for _, t := range h.Threads {
		draft := t.Comments[len(t.Comments)-1]
		if !draft.Pending || !slices.Contains(plan.Included, draft.Body) {
			continue
		}
		repeats := func(c model.Comment) bool {
			justPublished := c.Mine && !c.Pending && !earlier[c.ID]
			return justPublished && slices.Equal(strings.Fields(c.Body), strings.Fields(draft.Body))
		}
		var out bool
		switch {
		case len(t.Comments) > 1:
			out = repeats(t.Comments[len(t.Comments)-2])
		case t.Path == "":
			out = slices.ContainsFunc(h.Comments, repeats)
		default:
			out = slices.ContainsFunc(h.Threads, func(other model.Thread) bool {
				samePlace := other.Path == t.Path && other.Side == t.Side && other.OriginalLine == t.OriginalLine
				return samePlace && repeats(other.Comments[0])
			})
		}
		if out {
			spent = append(spent, parseComment(draft))
		}
	}
	return spent
}

// commandInDraft stops a submit that would publish a draft from the browser with a
// line that runs as a command.
func (b *builder) commandInDraft() *Obstacle {
	if !b.host.Traits.SlashCommands || !slices.ContainsFunc(b.plan.Included, post.HasCommand) {
		return nil
	}
	return &Obstacle{OtherDraft, "a comment in your pending review on " + b.host.name() +
		" has a line that begins with a slash and would run as a quick action, so submit that review in the browser"}
}
