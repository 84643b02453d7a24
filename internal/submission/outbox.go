package submission

import (
	"context"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// An Outbox is a record's pending review on its way to a pull request. It owns
// the review's body and the intent of a submit, and is safe for concurrent use.
type Outbox struct {
	Record *record.Record
	Source *source.Loader
	Ref    model.PullRequestRef
	// Connect fails for a record that has no pull request.
	Connect func() (Host, error)
	// Permalink is the address of a place at the loaded head.
	Permalink func(context.Context, record.Place) (string, error)
	// Interval is the least time between two writes.
	Interval time.Duration
}

// OutboxDocument names the stored outbox, for queries over many records.
const OutboxDocument = "outbox"

// A storedOutbox is the part of the pending review that is no finding or action, and
// the intent of a submit, which is stored before its first write.
type storedOutbox struct {
	// ID marks the next review, and changes when that review has arrived.
	ID   string `json:"id,omitempty"`
	Body string `json:"body,omitempty"`
	// Chosen is the user's decision to approve, request changes or comment.
	Chosen choice `json:"chosen,omitzero"`
	// Sending is set from a submit's first write until its review has arrived.
	Sending *intent `json:"sending,omitempty"`
	// Resumed is set from then until the rest of the submit is done.
	Resumed bool `json:"resumed,omitempty"`
}

var outboxDocument = store.Document[storedOutbox]{Scope: store.PerView, Name: OutboxDocument}

func (o *Outbox) changeOutbox(ctx context.Context, change func(*store.Tx, *storedOutbox) error) error {
	return o.Record.Update(ctx, func(tx *store.Tx) error {
		box, err := outboxDocument.Get(tx)
		if err != nil {
			return err
		}
		if box.ID == "" {
			box.ID = store.NewUID()
		}
		if err := change(tx, &box); err != nil {
			return err
		}
		return outboxDocument.Put(tx, box)
	})
}

// Body is the body of the pending review.
func (o *Outbox) Body(ctx context.Context) (string, error) {
	box, err := record.Get(ctx, o.Record, outboxDocument.Get)
	return box.Body, err
}

// SetBody sets the body of the pending review. Base is the body that the user
// began from; any other that this replaces is kept as a draft.
func (o *Outbox) SetBody(ctx context.Context, body, base string) error {
	return o.changeOutbox(ctx, func(tx *store.Tx, box *storedOutbox) error {
		replaced := box.Body
		box.Body = body
		if strings.TrimSpace(body) == "" {
			box.Body = ""
		}
		if replaced == "" || replaced == base || replaced == body {
			return nil
		}
		return keepAsDraft(tx, replaced)
	})
}

func keepAsDraft(tx *store.Tx, body string) error {
	return tx.SaveDraft(&model.Draft{Kind: model.DraftBody, Revision: 1, Wording: model.Wording{Body: body}})
}

// CloseResolved marks a plan's Closable findings as fixed, on the user's word.
func (o *Outbox) CloseResolved(ctx context.Context, plan Plan) (record.Undo, error) {
	var ids []string
	for _, n := range plan.Closable {
		ids = append(ids, n.FindingID)
	}
	return o.Record.Mark(ctx, model.Addressed, ids...)
}

// ReadAnswers records that the user has been shown some answers.
func (o *Outbox) ReadAnswers(ctx context.Context, answers []Answer) error {
	last := map[string]string{}
	for _, answer := range answers {
		last[answer.FindingID] = answer.CommentID
	}
	return o.Record.MarkRead(ctx, last)
}
