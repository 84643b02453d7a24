package submission

import (
	"cmp"
	"context"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A choice is the event that the user wants for the pending review. It is kept,
// like the body, until that review has arrived.
type choice struct {
	Event model.Event `json:"event"`
	// Snapshot is the key of the change that it was made on.
	Snapshot string `json:"snapshot"`
}

// lapsed reports whether this approves another change than the one with a key.
func (c choice) lapsed(snapshot string) bool {
	return c.Event == model.EventApprove && c.Snapshot != snapshot
}

// Choose sets the event of the pending review. An approval holds only for the
// change that the outbox is at.
func (o *Outbox) Choose(ctx context.Context, event model.Event) error {
	snapshot, err := o.Source.Key(ctx)
	if err != nil {
		return err
	}
	return o.changeOutbox(ctx, func(_ *store.Tx, box *storedOutbox) error {
		box.Chosen = choice{Event: event, Snapshot: snapshot}
		return nil
	})
}

// lapsedNote explains a comment where the user had chosen to approve.
const lapsedNote = "the approval was for an earlier version of the change, so this is now a comment"

// eventFor is the event of a submit that names none, and whether an approval lapsed.
func (box *storedOutbox) eventFor(q Queue, pr model.PullRequest) (event model.Event, lapsed bool) {
	// GitHub takes only comments from the author, and a part goes without the body too.
	mayJudge := !pr.Mine || pr.Traits.OwnVerdicts
	choiceApplies := box.Chosen.Event != "" && mayJudge && len(q.Only) == 0
	switch {
	case choiceApplies:
		event = box.Chosen.Event
		lapsed = box.Chosen.lapsed(q.snapshot)
	case box.Sending != nil:
		event = box.Sending.Event
		lapsed = event == model.EventApprove && !box.Sending.isFor(q.Change)
	}
	if lapsed {
		return model.EventComment, true
	}
	return cmp.Or(event, model.EventComment), false
}

// spendChoice forgets a choice that a submit has carried out. Any other was made
// meanwhile, or is for a fuller review than the one that went.
func (box *storedOutbox) spendChoice(sent model.Event) {
	if box.Chosen.Event == sent {
		box.Chosen = choice{}
	}
}

// keepVerdict leaves pending a verdict that is to follow its review's body.
func (box *storedOutbox) keepVerdict(sent *intent, shown model.Event) {
	isVerdict := sent.Event == model.EventApprove || sent.Event == model.EventRequestChanges
	if isVerdict && sent.Event != shown && box.Chosen.Event == "" {
		box.Chosen = choice{Event: sent.Event, Snapshot: sent.Snapshot}
	}
}

// holdsReview reports whether there is a body or a verdict to send.
func (box *storedOutbox) holdsReview() bool {
	return box.Body != "" || box.Chosen.Event == model.EventApprove || box.Chosen.Event == model.EventRequestChanges
}
