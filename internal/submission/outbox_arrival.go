package submission

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// recordArrival stores what a reading of the pull request shows to have arrived.
func (o *Outbox) recordArrival(ctx context.Context, pr model.PullRequest) error {
	return o.changeOutbox(ctx, func(tx *store.Tx, box *storedOutbox) error {
		arrived := Arrived(pr, box.ID)
		err := errors.Join(
			record.MarkPosted(tx, arrived.Postings),
			record.RemoveMessages(tx, func(m record.Message) bool { return arrived.Replies[m.UID] }),
			record.ChangeActions(tx, func(a *model.Action) { a.Sent = a.Sent || arrived.Replies[a.UID] }))
		if err != nil || arrived.Review == nil {
			return err
		}
		sent := box.Sending
		err = box.reviewArrived(tx, *arrived.Review)
		if sent != nil && post.Piecemeal(pr.Traits) {
			box.keepVerdict(sent, arrived.Verdict)
		}
		return err
	})
}

func (box *storedOutbox) reviewArrived(tx *store.Tx, review post.Post) error {
	sent := box.Sending
	box.ID = store.NewUID()
	box.Sending = nil
	box.Resumed = true
	for _, round := range review.Rounds {
		if err := record.SaveRoundResult(tx, round); err != nil {
			return err
		}
	}
	if sent == nil {
		return nil
	}
	box.spendChoice(sent.Event)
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
		editedMeanwhile := f.Posted() && f.Decision != model.Rejected && sent.outdatedBy(f)
		if editedMeanwhile && err == nil {
			err = record.QueueRewrite(tx, f)
		}
	}
	return err
}

// finishSubmit settles the queue by the last plan, in which nothing was left.
func (o *Outbox) finishSubmit(ctx context.Context, q Queue, result Result) error {
	final := result.Final
	return o.changeOutbox(ctx, func(tx *store.Tx, box *storedOutbox) error {
		if box.Body == q.Body && final.BodyPosted {
			box.Body = ""
		}
		box.spendChoice(q.Event)
		if box.Chosen.lapsed(q.snapshot) {
			box.Chosen = choice{}
		}
		box.Sending = nil
		box.Resumed = false
		err := record.ChangeActions(tx, func(a *model.Action) {
			switch {
			case changedSince(tx, q, *a):
			case slices.Contains(final.Done, a.UID):
				a.Sent = true
			case slices.Contains(final.Dropped, a.UID):
				a.Decision = model.Rejected
			}
		})
		err = errors.Join(err, settleRequests(tx, final.Done), settleMessages(tx, final))
		if err != nil || (!result.endsRound() && !q.Resumed) {
			return err
		}
		return record.SaveRoundResult(tx, model.Round{Number: final.Round, Head: final.Head, Score: final.Score, Verdict: final.Verdict})
	})
}

// changedSince reports whether another window altered an action while it was
// being sent, in which case it is still to send.
func changedSince(tx *store.Tx, q Queue, a model.Action) bool {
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
