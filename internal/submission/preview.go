package submission

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Preview is what a submit would send.
type Preview struct {
	Plan
	// OwnBody is the review's body as the user wrote it.
	OwnBody string `json:"-"`
	// SummaryOff says that the summary is turned off for the repository, or by default.
	SummaryOff bool `json:"-"`

	queue          Queue
	approvalLapsed bool
}

// Preview plans a submit against a reading of the pull request, with no network.
func (o *Outbox) Preview(ctx context.Context, pr model.PullRequest, options SubmitOptions) (Preview, error) {
	if err := o.Source.Load(ctx, nil); err != nil {
		return Preview{}, err
	}
	var p Preview
	var box storedOutbox
	var choice record.SummaryChoice
	// The outbox gets its ID now, so that the preview shows the very marker.
	err := o.changeOutbox(ctx, func(tx *store.Tx, stored *storedOutbox) (err error) {
		box = *stored
		choice, err = record.SummaryChoiceIn(tx)
		return err
	})
	if err != nil {
		return Preview{}, err
	}
	state, err := o.Record.State(ctx)
	if err != nil {
		return Preview{}, err
	}
	for _, id := range options.Only {
		isMessage := slices.ContainsFunc(state.Messages, func(m record.Message) bool { return m.ID() == id })
		if _, known := state.Finding(id); !known && !isMessage {
			return Preview{}, o.Record.NoSuchFinding(id)
		}
	}
	q := Queue{
		Options: options.Options, ID: box.ID, Resumed: box.Resumed, Sealed: box.sealed(), Change: o.Source.Change(), Body: box.Body,
		Findings: state.Findings, Actions: state.Actions, Rounds: state.Rounds, Coverage: state.Coverage,
		Requests: state.Requests, Messages: state.Messages, SummaryChoice: choice, interrupted: box.Sending != nil,
	}
	q.Permalink = func(at model.Anchor) string {
		link, _ := o.Permalink(context.WithoutCancel(ctx), record.PlaceOf(at)) // the text names the place anyway
		return link
	}
	if len(q.Rounds) == 0 {
		q.Rounds = []model.Round{state.Round()}
	}
	q.snapshot, err = o.Source.Key(ctx)
	if err != nil {
		return Preview{}, err
	}
	var approvalLapsed bool
	if q.Event == "" {
		q.Event, approvalLapsed = box.eventFor(q, pr)
	}
	if options.Body != nil {
		q.Body = *options.Body
	} else if len(options.Only) > 0 {
		q.Body = ""
	}
	p.Plan = Build(q, pr)
	p.SummaryOff = p.Plain
	p.OwnBody = q.Body
	p.queue = q
	if approvalLapsed {
		p.Notes = append(p.Notes, Note{Text: lapsedNote})
		p.approvalLapsed = true
	}
	if slices.ContainsFunc(state.Drafts, func(d model.Draft) bool { return d.Body != "" }) {
		p.Notes = append(p.Notes, Note{Text: "unfinished comments are kept, and not sent"})
	}
	return p, nil
}
