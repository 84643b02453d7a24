package submission

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// SubmitOptions are the choices that go with one submit. With no Event it is
// the one that was chosen, or that of an interrupted submit, or else a comment.
type SubmitOptions struct {
	Options
	// Body stands in for the pending review's own, without replacing it.
	Body *string
	// Progress may be nil.
	Progress func(Progress)
}

// Reconcile reads the pull request, and takes out of the pending review whatever
// is already there, whichever machine or interrupted submit put it there.
func (o *Outbox) Reconcile(ctx context.Context) (model.PullRequest, error) {
	host, err := o.Connect()
	if err != nil {
		return model.PullRequest{}, err
	}
	pr, err := host.PullRequest(ctx, o.Ref)
	if err != nil {
		return pr, err
	}
	if err := o.recordArrival(ctx, pr); err != nil {
		return pr, err
	}
	pr, err = o.catchUp(ctx, host, pr)
	if err != nil {
		return pr, err
	}
	return pr, o.Record.TakeIn(ctx, pr)
}

// maxLag is how far behind its writes a reading from GitHub is taken to be at most.
const maxLag = 10 * time.Minute

// catchUp waits out a reading from before the last write of an interrupted submit.
func (o *Outbox) catchUp(ctx context.Context, host Host, pr model.PullRequest) (model.PullRequest, error) {
	box, err := record.Get(ctx, o.Record, outboxDocument.Get)
	sealed := box.sealed()
	if err != nil || sealed == nil {
		return pr, err
	}
	if time.Since(box.Sending.SealedAt) < maxLag {
		sender := Sender{
			Host: host, Interval: o.Interval,
			Record: func(read model.PullRequest) error { return o.recordArrival(ctx, read) },
		}
		var shown bool
		pr, shown, err = sender.CatchUp(ctx, pr, box.ID, sealed)
		if shown {
			return pr, err
		}
	}
	return pr, o.dropSeal(ctx, sealed)
}

// Submit sends the pending review. If shown is not nil, it sends that or nothing.
// A *Obstacle says that nothing was sent; after any other error, the
// next Submit sends what is missing.
func (o *Outbox) Submit(ctx context.Context, options SubmitOptions, shown *Preview) (Result, error) {
	host, err := o.Connect()
	if err != nil {
		return Result{}, err
	}
	unlock, err := o.Record.Lock(ctx, "submit")
	if err != nil {
		return Result{}, err
	}
	defer unlock()

	pr, err := o.Reconcile(ctx)
	if err != nil {
		return Result{}, fmt.Errorf("review not sent: %w; your pending review is saved for a later submit", err)
	}
	now, err := o.Preview(ctx, pr, options)
	if err != nil {
		return Result{}, err
	}
	if now.Obstacle == nil && !now.Empty() {
		if shown != nil && !now.SendsSame(shown.Plan) {
			return Result{}, &Obstacle{Kind: Changed, Message: "what would be sent has changed since the preview"}
		}
		if err := o.recordIntent(ctx, now.queue); err != nil {
			return Result{}, err
		}
	}
	// What has arrived is recorded even if the user interrupts.
	lasting := context.WithoutCancel(ctx)
	sender := Sender{
		Host: host, Interval: o.Interval, Progress: options.Progress,
		Record: func(read model.PullRequest) error {
			pr = read
			return o.recordArrival(lasting, read)
		},
		Seal:       func(ids []string) error { return o.recordSeal(lasting, now.queue, ids) },
		Wanted:     func() (map[string]bool, error) { return record.Get(ctx, o.Record, stillWanted) },
		Requesting: func(request model.ReviewRequest) error { return o.recordRequesting(lasting, request) },
	}
	result, err := sender.Send(ctx, now.queue, pr)
	if now.approvalLapsed {
		result.Notes = append(result.Notes, Note{Text: lapsedNote})
	}
	if err != nil {
		return result, errors.Join(err, o.dropRefusedEvent(lasting, err))
	}
	if err := o.finishSubmit(lasting, now.queue, result); err != nil {
		return result, err
	}
	return result, o.Record.TakeIn(lasting, pr)
}

// dropRefusedEvent keeps the next submit from trying a refused approval again.
func (o *Outbox) dropRefusedEvent(ctx context.Context, cause error) error {
	if !Refused(cause) {
		return nil
	}
	return o.changeOutbox(ctx, func(_ *store.Tx, box *storedOutbox) error {
		if box.Sending != nil {
			box.spendChoice(box.Sending.Event)
			box.Sending.Event = ""
		}
		return nil
	})
}

// UnattendedOptions are those of a submit that no person decides on. It never
// approves.
func UnattendedOptions() SubmitOptions {
	return SubmitOptions{Options: Options{Event: model.EventComment, Unattended: true}}
}
