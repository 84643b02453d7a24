package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// SubmitOptions are the choices that go with one submit. With no Event it is a
// comment, unless it carries on from a submit that was interrupted.
type SubmitOptions struct {
	submission.Options
	// Body stands in for the pending review's own, without replacing it.
	Body *string
	// Progress may be nil.
	Progress func(submission.Progress)
}

// A Preview is what a submit would send.
type Preview struct {
	submission.Plan
	// OwnBody is the review's body as the user wrote it.
	OwnBody string `json:"-"`
	// SummaryOff says that the summary is turned off for the repository.
	SummaryOff bool `json:"-"`

	queue submission.Queue
}

// OpenToSubmit is OpenAsSeen for a pull request. With no target that is the one
// of the current branch.
func (a *App) OpenToSubmit(ctx context.Context, req Request) (*Session, error) {
	target, _, err := a.locate(ctx, req)
	if err != nil {
		return nil, err
	}
	if target.Kind == PullRequest {
		return a.OpenAsSeen(ctx, req)
	}
	db, err := a.store()
	if err != nil {
		return nil, err
	}
	view, err := db.FindView(ctx, PullRequest, target.alias)
	switch {
	case target.Kind != Worktree || target.Branch == "":
		return nil, notAPullRequest(target)
	case errors.Is(err, store.ErrNotFound):
		return a.openBranchPullRequest(ctx, req, target)
	case err != nil:
		return nil, err
	}
	aliases, err := store.Get(ctx, db, view, (*store.Tx).Aliases)
	if err != nil {
		return nil, err
	}
	return a.OpenAsSeen(ctx, requestFor(newTarget(PullRequest, aliasFor(view, aliases))))
}

// openBranchPullRequest asks GitHub for one that was never opened here.
func (a *App) openBranchPullRequest(ctx context.Context, req Request, branch Target) (*Session, error) {
	repo, err := a.hostedRepository(ctx, req.Repo)
	if err != nil {
		return nil, notAPullRequest(branch)
	}
	client, err := a.github(repo.Host)
	if err != nil {
		return nil, err
	}
	ref, err := client.PullRequestOf(ctx, repo, branch.Branch)
	if errors.Is(err, forge.ErrNotFound) {
		return nil, notAPullRequest(branch)
	} else if err != nil {
		return nil, err
	}
	return a.OpenAsSeen(ctx, requestFor(pullRequestTarget(ref)))
}

func notAPullRequest(target Target) error {
	return fmt.Errorf("a review is submitted to a pull request, and %s is not one; give its number, "+
		"or use `gh grippy export` to get a local review as text", target.Label)
}

// Reading is the pull request as it was last read, with its threads.
func (s State) Reading() model.PullRequest { return withThreadsOf(s.Findings, *s.PullRequest) }

// Preview plans a submit against a reading of the pull request, with no network.
func (s *Session) Preview(ctx context.Context, pr model.PullRequest, o SubmitOptions) (Preview, error) {
	if err := s.Load(ctx, nil); err != nil {
		return Preview{}, err
	}
	var p Preview
	var box outbox
	// The outbox gets its ID now, so that the preview shows the very marker.
	err := s.changeOutbox(ctx, func(tx *store.Tx, stored *outbox) (err error) {
		box = *stored
		p.SummaryOff, err = summaryOffDocument.Get(tx)
		return err
	})
	if err != nil {
		return Preview{}, err
	}
	state, err := s.State(ctx)
	if err != nil {
		return Preview{}, err
	}
	for _, id := range o.Only {
		if _, known := state.Finding(id); !known {
			return Preview{}, s.noSuchFinding(id)
		}
	}
	q := submission.Queue{
		Options: o.Options, ID: box.ID, Resumed: box.Resumed, Sealed: box.sealed(), Change: s.Change(), Body: box.Body,
		Findings: state.Findings, Actions: state.Actions, Rounds: state.Rounds, Coverage: state.Coverage,
	}
	if len(q.Rounds) == 0 {
		q.Rounds = []model.Round{state.Round()}
	}
	// An approval was given to one head, and does not carry over to another.
	if box.Sending != nil && (box.Sending.Event != model.EventApprove || box.Sending.Head == q.Change.Head) {
		q.Event = cmp.Or(q.Event, box.Sending.Event)
	}
	q.Event, q.NoSummary = cmp.Or(q.Event, model.EventComment), q.NoSummary || p.SummaryOff
	if o.Body != nil {
		q.Body = *o.Body
	} else if len(o.Only) > 0 {
		q.Body = ""
	}
	p.Plan, p.OwnBody, p.queue = submission.Build(q, pr), q.Body, q
	if slices.ContainsFunc(state.Drafts, func(d model.Draft) bool { return d.Body != "" }) {
		p.Notes = append(p.Notes, submission.Note{Text: "drafts that you have not saved are kept, and not sent"})
	}
	return p, nil
}

// Reconcile reads the pull request, and takes out of the pending review whatever
// is already there, whichever machine or interrupted submit put it there.
func (s *Session) Reconcile(ctx context.Context) (model.PullRequest, error) {
	host, err := s.submitHost()
	if err != nil {
		return model.PullRequest{}, err
	}
	pr, err := host.PullRequest(ctx, s.target.Ref)
	if err != nil {
		return pr, err
	}
	if err := s.recordArrival(ctx, pr); err != nil {
		return pr, err
	}
	if pr, err = s.catchUp(ctx, host, pr); err != nil {
		return pr, err
	}
	return pr, s.takeIn(ctx, pr)
}

// maxLag is how far behind its writes a reading from GitHub is taken to be at most.
const maxLag = 10 * time.Minute

// catchUp waits out a reading from before the last write of an interrupted submit.
func (s *Session) catchUp(ctx context.Context, host submission.Host, pr model.PullRequest) (model.PullRequest, error) {
	box, err := store.Get(ctx, s.store, s.view, outboxDocument.Get)
	sealed := box.sealed()
	if err != nil || sealed == nil {
		return pr, err
	}
	if time.Since(box.Sending.SealedAt) < maxLag {
		sender := submission.Sender{
			Host: host, Interval: s.app.Settings.GitHub.WriteInterval,
			Record: func(read model.PullRequest) error { return s.recordArrival(ctx, read) },
		}
		var shown bool
		if pr, shown, err = sender.CatchUp(ctx, pr, box.ID, sealed); shown {
			return pr, err
		}
	}
	return pr, s.dropSeal(ctx, sealed)
}

// takeIn joins a reading's threads to the findings, if it is of this head.
func (s *Session) takeIn(ctx context.Context, pr model.PullRequest) error {
	if pr.Head != s.Change().Head {
		return nil
	}
	if err := s.absorb(ctx, pr); err != nil {
		return err
	}
	return s.settle(ctx)
}

func (s *Session) submitHost() (*forge.Client, error) {
	if s.target.Kind != PullRequest {
		return nil, notAPullRequest(s.target)
	}
	return s.app.github(s.target.Ref.Repository.Host)
}

// Submit sends the pending review. If shown is not nil, it sends that or nothing.
// A *submission.Obstacle says that nothing was sent; after any other error, the
// next Submit sends what is missing.
func (s *Session) Submit(ctx context.Context, o SubmitOptions, shown *Preview) (submission.Result, error) {
	host, err := s.submitHost()
	if err != nil {
		return submission.Result{}, err
	}
	unlock, err := s.store.Lock(ctx, fmt.Sprintf("submit-%d", s.view.Record))
	if err != nil {
		return submission.Result{}, err
	}
	defer unlock()

	pr, err := s.Reconcile(ctx)
	if err != nil {
		return submission.Result{}, fmt.Errorf("review not sent: %w; your pending review is saved for a later submit", err)
	}
	now, err := s.Preview(ctx, pr, o)
	switch {
	case err != nil:
		return submission.Result{}, err
	case now.Obstacle == nil && shown != nil && !now.Empty() && !now.SendsSame(shown.Plan):
		return submission.Result{}, &submission.Obstacle{Kind: submission.Changed, Message: "what would be sent has changed since the preview"}
	case now.Obstacle == nil && !now.Empty():
		if err := s.recordIntent(ctx, now.queue); err != nil {
			return submission.Result{}, err
		}
	}
	// What has arrived is recorded even if the user interrupts.
	lasting := context.WithoutCancel(ctx)
	sender := submission.Sender{
		Host: host, Interval: s.app.Settings.GitHub.WriteInterval, Progress: o.Progress,
		Record: func(read model.PullRequest) error {
			pr = read
			return s.recordArrival(lasting, read)
		},
		Seal:   func(ids []string) error { return s.recordSeal(lasting, now.queue, ids) },
		Wanted: func() (map[string]bool, error) { return store.Get(ctx, s.store, s.view, stillWanted) },
	}
	result, err := sender.Send(ctx, now.queue, pr)
	if err != nil {
		return result, errors.Join(err, s.dropRefusedEvent(lasting, err))
	}
	if err := s.finishSubmit(lasting, now.queue, result); err != nil {
		return result, err
	}
	return result, s.takeIn(lasting, pr)
}

// dropRefusedEvent keeps the next submit from trying a refused approval again.
func (s *Session) dropRefusedEvent(ctx context.Context, cause error) error {
	if !submission.Refused(cause) {
		return nil
	}
	return s.changeOutbox(ctx, func(_ *store.Tx, box *outbox) error {
		if box.Sending != nil {
			box.Sending.Event = ""
		}
		return nil
	})
}
