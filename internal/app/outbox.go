package app

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// An outbox is the part of the pending review that is no finding or action, and
// the intent of a submit, which is stored before its first write.
type outbox struct {
	// ID marks the next review, and changes when that review has arrived.
	ID   string `json:"id,omitempty"`
	Body string `json:"body,omitempty"`
	// Sending is set from a submit's first write until its review has arrived.
	Sending *intent `json:"sending,omitempty"`
	// Resumed is set from then until the rest of the submit is done.
	Resumed bool `json:"resumed,omitempty"`
}

// An intent tells, once a review is found, what was changed after it left.
type intent struct {
	Event model.Event `json:"event"`
	Head  string      `json:"head"`
	Body  string      `json:"body,omitempty"`
	// These two are by the finding's UID.
	Wordings   map[string]model.Wording  `json:"wordings,omitempty"`
	Severities map[string]model.Severity `json:"severities,omitempty"`
	// Sealed holds the ids in a draft that was sent to be submitted at SealedAt.
	Sealed   []string  `json:"sealed,omitempty"`
	SealedAt time.Time `json:"sealed_at,omitzero"`
}

func intentOf(q submission.Queue) *intent {
	sending := &intent{Event: q.Event, Head: q.Change.Head, Body: q.Body}
	sending.Wordings, sending.Severities = map[string]model.Wording{}, map[string]model.Severity{}
	for _, f := range q.Findings {
		if f.Decision == model.Accepted && !f.Posted() {
			sending.Wordings[f.UID], sending.Severities[f.UID] = f.Wording, f.Severity
		}
	}
	return sending
}

func (box *outbox) sealed() []string {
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

var (
	outboxDocument     = store.Document[outbox]{Scope: store.PerView, Name: "outbox"}
	summaryOffDocument = store.Document[bool]{Scope: store.PerRepository, Name: "summary_off"}
)

func (s *Session) changeOutbox(ctx context.Context, change func(*store.Tx, *outbox) error) error {
	return s.update(ctx, func(tx *store.Tx) error {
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

// SetBody sets the body of the pending review. Base is the body that the user
// began from; any other that this replaces is kept as a draft.
func (s *Session) SetBody(ctx context.Context, body, base string) error {
	return s.changeOutbox(ctx, func(tx *store.Tx, box *outbox) error {
		replaced := box.Body
		if box.Body = body; strings.TrimSpace(body) == "" {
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

// SetSummary turns the summary comment on or off for the whole repository.
func (s *Session) SetSummary(ctx context.Context, on bool) error {
	return s.update(ctx, func(tx *store.Tx) error { return summaryOffDocument.Put(tx, !on) })
}

// recordIntent keeps the words of a sealed draft, which may be what has arrived.
func (s *Session) recordIntent(ctx context.Context, q submission.Queue) error {
	return s.changeOutbox(ctx, func(_ *store.Tx, box *outbox) error {
		if box.sealed() == nil {
			box.Sending = intentOf(q)
		}
		box.Sending.Event, box.Sending.Head = q.Event, q.Change.Head
		return nil
	})
}

func (s *Session) recordSeal(ctx context.Context, q submission.Queue, ids []string) error {
	return s.changeOutbox(ctx, func(_ *store.Tx, box *outbox) error {
		if box.ID == q.ID { // or else another window has seen the review arrive
			box.Sending = intentOf(q)
			box.Sending.Sealed, box.Sending.SealedAt = ids, time.Now()
		}
		return nil
	})
}

func (s *Session) dropSeal(ctx context.Context, ids []string) error {
	return s.changeOutbox(ctx, func(_ *store.Tx, box *outbox) error {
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
	return wanted, errors.Join(findingsErr, actionsErr)
}

// recordArrival stores what a reading of the pull request shows to have arrived.
func (s *Session) recordArrival(ctx context.Context, pr model.PullRequest) error {
	return s.changeOutbox(ctx, func(tx *store.Tx, box *outbox) error {
		arrived := submission.Arrived(pr, box.ID)
		err := errors.Join(
			markPosted(tx, arrived.Postings),
			changeActions(tx, func(a *model.Action) { a.Sent = a.Sent || arrived.Replies[a.UID] }))
		if err != nil || arrived.Review == nil {
			return err
		}
		return box.reviewArrived(tx, *arrived.Review)
	})
}

func markPosted(tx *store.Tx, postings map[string]model.Posting) error {
	findings, err := tx.Findings()
	for _, f := range findings {
		if posting, ok := postings[f.UID]; ok && f.Posting == nil && err == nil {
			f.Posting = &posting
			err = tx.SaveFinding(&f)
		}
	}
	return err
}

func changeActions(tx *store.Tx, change func(*model.Action)) error {
	actions, err := tx.Actions()
	for _, before := range actions {
		after := before
		if change(&after); after != before && err == nil {
			err = tx.SaveAction(&after)
		}
	}
	return err
}

func (box *outbox) reviewArrived(tx *store.Tx, review post.Post) error {
	sent := box.Sending
	box.ID, box.Sending, box.Resumed = store.NewUID(), nil, true
	for _, round := range review.Rounds {
		if err := endRound(tx, round); err != nil {
			return err
		}
	}
	if sent == nil {
		return nil
	}
	if box.Body == sent.Body {
		box.Body = ""
		if !strings.Contains(review.Remarks, strings.TrimSpace(sent.Body)) { // as when it was cut short
			if err := keepAsDraft(tx, sent.Body); err != nil {
				return err
			}
		}
	}
	findings, err := tx.Findings()
	for _, f := range findings {
		if f.Posted() && f.Decision != model.Rejected && sent.outdatedBy(f) && err == nil {
			err = queueRewrite(tx, f)
		}
	}
	return err
}

// endRound gives a round its result. A second submit in it replaces the result.
func endRound(tx *store.Tx, result model.Round) error {
	rounds, err := tx.Rounds()
	if err != nil {
		return err
	}
	round := result
	if i := slices.IndexFunc(rounds, func(r model.Round) bool { return r.Number == result.Number }); i >= 0 {
		round = rounds[i]
	}
	round.Score, round.Verdict, round.EndedAt = result.Score, result.Verdict, time.Now()
	return tx.SaveRound(round)
}

// finishSubmit settles the queue by the last plan, in which nothing was left.
func (s *Session) finishSubmit(ctx context.Context, q submission.Queue, result submission.Result) error {
	final := result.Final
	return s.changeOutbox(ctx, func(tx *store.Tx, box *outbox) error {
		if box.Body == q.Body && final.BodyPosted {
			box.Body = ""
		}
		box.Sending, box.Resumed = nil, false
		err := changeActions(tx, func(a *model.Action) {
			switch {
			case changedSince(tx, q, *a):
			case slices.Contains(final.Done, a.UID):
				a.Sent = true
			case slices.Contains(final.Dropped, a.UID):
				a.Decision = model.Rejected
			}
		})
		if err != nil || !result.Wrote() && !q.Resumed {
			return err
		}
		return endRound(tx, model.Round{Number: final.Round, Head: final.Head, Score: final.Score, Verdict: final.Verdict})
	})
}

// changedSince reports whether another window altered an action while it was
// being sent, in which case it is still to send.
func changedSince(tx *store.Tx, q submission.Queue, a model.Action) bool {
	if !slices.Contains(q.Actions, a) {
		return true
	}
	if a.Kind != model.Rewrite {
		return false
	}
	now, err := tx.Finding(a.FindingID)
	return err != nil || !slices.ContainsFunc(q.Findings, func(f model.Finding) bool {
		return f.ID == now.ID && f.Equal(now.Wording) && f.Severity == now.Severity
	})
}
