package submission

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

const verdictKey = "verdict"

// lastLookTimeout bounds the one reading that follows an interruption.
const lastLookTimeout = 5 * time.Second

func verdictNote(event model.Event, why string) Note {
	what := map[model.Event]string{model.EventApprove: "approval", model.EventRequestChanges: "request for changes"}[event]
	return Note{Text: "your " + what + " does not stand, so the review is a comment: " + why}
}

// vote gives a verdict that is a write of its own. It goes last, since an approval
// can set off a merge.
func (r *run) vote(ctx context.Context, plan Plan) error {
	if !plan.votes {
		return nil
	}
	if r.failures[verdictKey] == maxStepFailures {
		r.refused.verdict = r.host.name() + " did not record it"
		return nil
	}
	r.report("giving the verdict")
	if moved, err := r.headMoved(ctx); moved || err != nil {
		return err
	}
	r.approving = plan.Event == model.EventApprove
	err := r.send(ctx, step{Write: forge.SetVerdict(r.host.ID, plan.Head, plan.Event)})[0].Err
	if err == nil {
		r.queue.voted = true
		r.failures[verdictKey]++ // it counts only if the verdict is planned again
	}
	if isRefusal(err) {
		r.refused.verdict = err.Error()
		return nil
	}
	return err
}

// headMoved asks just before a write that must not meet another head.
func (r *run) headMoved(ctx context.Context) (bool, error) {
	r.throttle(ctx)
	head, err := r.Host.Head(ctx, r.host.ID)
	return err == nil && head != r.queue.Change.Head, err
}

// checkApproval looks at the first reading that shows an approval. If the host ties
// none to a commit and the head has moved, it may approve code that nobody read.
func (r *run) checkApproval(ctx context.Context) {
	if !r.approving || !r.host.Traits.LooseApproval || r.host.verdict != model.EventApprove {
		return
	}
	r.approving = false
	if r.host.Head == r.queue.Change.Head {
		return
	}
	r.report("withdrawing the approval")
	r.refused.verdict = "a push arrived as it was given, and it was withdrawn"
	err := r.send(context.WithoutCancel(ctx), step{Write: forge.SetVerdict(r.host.ID, r.queue.Change.Head, model.EventComment)})[0].Err
	if err != nil {
		r.unwithdrawn = err
	}
}

// checkApprovalAfter takes a last look at an approval that a submit ended on, since
// the next submit could not tell it from one given in the browser.
func (r *run) checkApprovalAfter(ctx context.Context, cause error) error {
	if !r.approving || !r.host.Traits.LooseApproval || Refused(cause) {
		return cause
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastLookTimeout)
	defer cancel()
	if r.read(ctx) != nil {
		return fmt.Errorf("%w; if your approval arrived, see that no push came with it", cause)
	}
	r.checkApproval(ctx)
	if note, ok := r.verdictLost(); ok {
		return fmt.Errorf("%w; %s", cause, note)
	}
	return cause
}

// verdictLost says why a verdict does not stand, or should not.
func (r *run) verdictLost() (Note, bool) {
	if r.unwithdrawn != nil {
		return Note{Text: fmt.Sprintf(
			"a push arrived as you approved, so withdraw the approval in the browser; it could not be done here (%v)", r.unwithdrawn)}, true
	}
	return verdictNote(r.queue.Event, r.refused.verdict), r.refused.verdict != ""
}

// countVerdict puts in the result what became of a verdict that went alone or was taken back.
func (r *run) countVerdict() {
	result := &r.result
	result.Notes = slices.DeleteFunc(result.Notes, func(n Note) bool { return n.Text == conditionalObjection })
	if note, ok := r.verdictLost(); ok {
		result.Held = append(result.Held, note)
	}
	switch {
	case r.unwithdrawn != nil:
	case r.refused.verdict != "":
		result.Event = model.EventComment
	case result.Wanted.Review && post.Piecemeal(r.host.Traits) && r.host.verdict == r.queue.Event:
		result.Event = r.queue.Event
	}
	if posted := result.Wanted.posted; posted != nil && result.Wanted.Review {
		result.ReviewURL = posted.URL
		result.Event = cmp.Or(result.Event, model.EventComment)
	}
}
