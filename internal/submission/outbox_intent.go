package submission

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// An intent tells, once a review is found, what was changed after it left.
type intent struct {
	Event model.Event `json:"event"`
	Head  string      `json:"head"`
	Base  string      `json:"base,omitempty"`
	Body  string      `json:"body,omitempty"`
	// Snapshot is the store's key for the change.
	Snapshot string `json:"snapshot,omitempty"`
	// These two are by the finding's UID.
	Wordings   map[string]model.Wording  `json:"wordings,omitempty"`
	Severities map[string]model.Severity `json:"severities,omitempty"`
	// Sealed holds the ids in a draft that was sent to be submitted at SealedAt.
	Sealed   []string  `json:"sealed,omitempty"`
	SealedAt time.Time `json:"sealed_at,omitzero"`
}

func intentOf(q Queue) *intent {
	sending := &intent{Event: q.Event, Head: q.Change.Head, Base: q.Change.Base, Body: q.Body, Snapshot: q.snapshot}
	sending.Wordings = map[string]model.Wording{}
	sending.Severities = map[string]model.Severity{}
	for _, f := range q.Findings {
		if f.Decision == model.Accepted && !f.Posted() {
			sending.Wordings[f.UID] = f.Wording
			sending.Severities[f.UID] = f.Severity
		}
	}
	return sending
}

// isFor reports whether a submit began on this very change. Older intents hold no base.
func (sent *intent) isFor(change model.Change) bool {
	return sent.Head == change.Head && (sent.Base == "" || sent.Base == change.Base)
}

func (box *storedOutbox) sealed() []string {
	if box.Sending == nil {
		return nil
	}
	return box.Sending.Sealed
}

// outdatedBy reports whether a finding was sent, and has been edited since.
func (sent *intent) outdatedBy(f model.Finding) bool {
	wording, ok := sent.Wordings[f.UID]
	return ok && (!wording.Equal(f.Wording) || sent.Severities[f.UID] != f.Severity)
}

// recordIntent keeps the words of a sealed draft, which may be what has arrived.
func (o *Outbox) recordIntent(ctx context.Context, q Queue) error {
	return o.changeOutbox(ctx, func(_ *store.Tx, box *storedOutbox) error {
		if box.sealed() == nil {
			box.Sending = intentOf(q)
		}
		box.Sending.Event = q.Event
		box.Sending.Head = q.Change.Head
		box.Sending.Base = q.Change.Base
		return nil
	})
}

func (o *Outbox) recordSeal(ctx context.Context, q Queue, ids []string) error {
	return o.changeOutbox(ctx, func(_ *store.Tx, box *storedOutbox) error {
		if box.ID == q.ID { // or else another window has seen the review arrive
			box.Sending = intentOf(q)
			box.Sending.Sealed = ids
			box.Sending.SealedAt = time.Now()
		}
		return nil
	})
}

func (o *Outbox) dropSeal(ctx context.Context, ids []string) error {
	return o.changeOutbox(ctx, func(_ *store.Tx, box *storedOutbox) error {
		if slices.Equal(box.sealed(), ids) {
			box.Sending.Sealed = nil
		}
		return nil
	})
}

// stillWanted gives the UIDs of the findings and actions that the user has not taken back.
func stillWanted(tx *store.Tx) (map[string]bool, error) {
	findings, findingsErr := tx.Findings()
	actions, actionsErr := tx.Actions()
	wanted := map[string]bool{}
	for _, f := range findings {
		wanted[f.UID] = f.Pending() || f.Posted()
	}
	for _, a := range actions {
		wanted[a.UID] = a.Decision == model.Accepted
	}
	requests, requestsErr := record.RequestsIn(tx)
	for _, request := range requests {
		wanted[request.UID] = true
	}
	messages, messagesErr := record.MessagesIn(tx)
	for _, m := range messages {
		wanted[m.UID] = true
	}
	return wanted, errors.Join(findingsErr, actionsErr, requestsErr, messagesErr)
}
