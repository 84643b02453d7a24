package submission

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// maxFaults is how many faults in a row end a submit.
	maxFaults = 5
	// maxIdlePasses ends a submit to a host that takes writes and does not show them.
	maxIdlePasses = 8
	// maxLimitWait is the longest wait for a rate limit. A longer one ends the submit.
	maxLimitWait = 5 * time.Minute
)

// A Host is the part of a forge.Client that a submit needs.
type Host interface {
	PullRequest(context.Context, model.PullRequestRef) (model.PullRequest, error)
	Head(ctx context.Context, pullRequestID string) (string, error)
	Send(context.Context, ...forge.Write) []forge.Outcome
}

// Progress says how far a submit has come.
type Progress struct {
	Doing       string
	Done, Total int
}

// A Result is what a submit achieved.
type Result struct {
	// ReviewURL and SummaryURL are empty for what this submit did not write.
	ReviewURL  string `json:"review_url"`
	SummaryURL string `json:"summary_url"`
	// Comments counts the findings posted, wherever they went.
	Comments int    `json:"comments"`
	Replies  int    `json:"replies"`
	Updates  int    `json:"updates"`
	Notes    []Note `json:"notes"`
	Held     []Note `json:"held"`
	// Unread holds the answers that kept actions back.
	Unread []Answer `json:"unread"`

	// Wanted is the first plan, and Final the last, in which nothing was left to
	// write unless the submit failed.
	Wanted, Final Plan `json:"-"`
}

// Wrote reports whether anything reached readers.
func (r Result) Wrote() bool { return r.ReviewURL != "" || r.SummaryURL != "" || r.Updates > 0 }

// A Sender writes to one pull request. The caller holds that pull request's
// lock, and has stored the queue's ID.
type Sender struct {
	Host Host
	// Interval is the pause between writes, and the unit of waits after a fault.
	Interval time.Duration
	// Progress may be nil.
	Progress func(Progress)
	// Record is given each reading of the pull request, to store what has arrived.
	Record func(model.PullRequest) error
	// Seal stores the next submit's Queue.Sealed, before the write that it is for.
	Seal func(ids []string) error
	// Wanted gives the UIDs of the findings and actions that the user has not taken
	// back. It is asked before each stage.
	Wanted func() (map[string]bool, error)
}

// A run is one call of Send.
type run struct {
	Sender
	queue   Queue
	host    *hosted
	refused refusals
	strikes map[string]int
	// awaited holds the ids of what the host said it made and has not shown yet.
	awaited []string
	// mayHaveStarted says that starting a review ended in doubt, and submitted
	// that the host took the review.
	mayHaveStarted, submitted bool
	// bare says that starting a review together with its threads has failed.
	bare      bool
	faults    int // since the last progress
	lastWrite time.Time
	progress  Progress
	result    Result
}

// Send writes until the queue is on the pull request, of which pr is a fresh
// reading. After an error, the same call with the same ID carries on.
func (s Sender) Send(ctx context.Context, q Queue, pr model.PullRequest) (Result, error) {
	r := run{
		Sender: s, queue: q, host: index(pr), refused: refusals{byKey: map[string]string{}},
		strikes: map[string]int{}, result: Result{Notes: []Note{}},
	}
	before := r.host
	r.result.Wanted = build(q, before, r.refused)
	err := r.converge(ctx)
	r.tally(before)
	if why := cmp.Or(r.refused.reviews, r.refused.comments); err == nil && !r.result.Wrote() && why != "" {
		err = &Obstacle{ReadOnly, "this token cannot write to " + pr.Ref.String() + " (" + why + ")"}
	}
	return r.result, err
}

func (r *run) converge(ctx context.Context) error {
	idle, least := 0, -1
	for {
		plan := build(r.queue, r.host, r.refused)
		r.adopt(plan)
		if plan.Obstacle != nil {
			_ = r.abandonDraft(ctx)
			return plan.Obstacle
		}
		if plan.Empty() {
			return nil
		}
		// Asking after the pause leaves no time between the answer and the write.
		r.pace(ctx)
		if withdrawn, err := r.dropWithdrawn(); err != nil {
			return interrupted(err)
		} else if withdrawn {
			least = -1
			continue
		}
		if left := r.measure(plan); least < 0 || left < least {
			r.faults, idle, least = 0, 0, left
		}
		if idle++; idle > maxIdlePasses {
			return interrupted(errNotShown)
		}
		if err := r.readBack(ctx, r.write(ctx, plan)); err != nil {
			return interrupted(err)
		}
	}
}

func (r *run) dropWithdrawn() (bool, error) {
	wanted, err := r.Wanted()
	return err == nil && r.queue.keepOnly(wanted), err
}

// readBack follows every write, failed or not: only a fresh reading says what to
// do next.
func (r *run) readBack(ctx context.Context, fault error) error {
	for {
		if fault != nil {
			if err := r.waitOut(ctx, fault); err != nil {
				return err
			}
		}
		if fault = cmp.Or(r.read(ctx), r.lag()); fault == nil {
			return nil
		}
	}
}

// adopt keeps the notes of earlier plans, except of a review that never went.
func (r *run) adopt(plan Plan) {
	result := &r.result
	if result.Final.Review && !r.reviewed() {
		result.Notes = []Note{}
	}
	seen := map[Note]bool{}
	for _, n := range result.Notes {
		seen[n] = true
	}
	fresh := slices.DeleteFunc(slices.Clone(plan.Notes), func(n Note) bool { return seen[n] })
	result.Final, result.Notes = plan, append(result.Notes, fresh...)
}

func (r *run) reviewed() bool {
	_, arrived := r.host.submitted(r.queue.ID)
	return arrived
}

// measure counts the writes that are left, and resets the progress by them.
func (r *run) measure(plan Plan) int {
	left := len(plan.Updates) + len(plan.Deletions)
	if plan.Review {
		left += plan.gap(r.queue).size() + 1
	}
	if plan.Summary != nil {
		left++
	}
	r.progress.Total = max(r.progress.Total, left)
	r.progress.Done = r.progress.Total - left
	return left
}

func (r *run) read(ctx context.Context) error {
	pr, err := r.Host.PullRequest(ctx, r.host.Ref)
	if err != nil {
		return err
	}
	r.host = index(pr)
	return r.Record(pr)
}

// waitOut pauses after a fault that may pass, and returns any other.
func (r *run) waitOut(ctx context.Context, err error) error {
	r.faults++
	wait := r.Interval << r.faults
	limit, limited := errors.AsType[*forge.RateLimitError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case r.faults > maxFaults:
		return err
	case limited && limit.Wait <= maxLimitWait:
		wait = max(wait, limit.Wait)
		r.report(fmt.Sprintf("waiting %s for GitHub's rate limit", wait.Round(time.Second)))
	case !limited && mayPass(err):
		r.report("checking what arrived")
	default:
		return err
	}
	return pause(ctx, wait)
}

func mayPass(err error) bool {
	_, partial := errors.AsType[*forge.PartialError](err)
	return errors.Is(err, forge.ErrOutcomeUnknown) || errors.Is(err, forge.ErrOffline) || errors.Is(err, errNotShown) ||
		partial && !isRefusal(err) || errors.Is(err, forge.ErrNotFound)
}

func interrupted(cause error) error {
	return fmt.Errorf("submit did not finish: %w; nothing is lost, and the next submit sends only what is missing", cause)
}

func (r *run) report(doing string) {
	if r.progress.Doing = doing; r.Progress != nil {
		r.Progress(r.progress)
	}
}

// tally reports what the host shows now and did not before.
func (r *run) tally(before *hosted) {
	result := &r.result
	result.Held, result.Unread = result.Final.Held, result.Final.Unread
	if review, ok := r.host.submitted(r.queue.ID); ok {
		result.ReviewURL = review.URL
	}
	if now := r.host.summaries; len(now) > 0 && (len(before.summaries) == 0 || before.summaries[0].Body != now[0].Body) {
		result.SummaryURL = now[0].URL
	}
	for _, f := range r.queue.Findings {
		if _, posted := r.host.postings[f.UID]; posted && !f.Posted() {
			result.Comments++
		}
	}
	for _, a := range r.queue.Actions {
		switch {
		case !slices.Contains(result.Final.Done, a.UID):
		case a.Kind == model.Reply:
			result.Replies++
		default:
			result.Updates++
		}
	}
}

func pause(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return ctx.Err()
}
