package submission

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxIdlePasses ends a submit to a host that takes writes and does not show them.
const maxIdlePasses = 8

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
	// Event is that of the review, and is empty if none was made.
	Event model.Event `json:"event,omitempty"`
	// Comments counts the findings posted, wherever they went.
	Comments        int `json:"comments"`
	Replies         int `json:"replies"`
	Updates         int `json:"updates"`
	GeneralComments int `json:"general_comments"`
	Reactions       int `json:"reactions"`
	// Requested holds the logins of those who were asked to review again.
	Requested []string `json:"requested"`
	Notes     []Note   `json:"notes"`
	Held      []Note   `json:"held"`
	// Unread holds the answers that kept actions back.
	Unread []Answer `json:"unread"`

	// Wanted is the first plan, and Final the last, in which nothing was left to
	// write unless the submit failed.
	Wanted, Final Plan `json:"-"`
}

// Wrote reports whether anything reached readers.
func (r Result) Wrote() bool { return r.endsRound() || r.GeneralComments+r.Reactions > 0 }

// endsRound is false for mere talk, which says nothing of what the user has read.
func (r Result) endsRound() bool {
	return r.ReviewURL != "" || r.SummaryURL != "" || r.Updates+len(r.Requested) > 0
}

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
	// Requesting stores a request's SentAfter, before the write that it is for.
	Requesting func(model.ReviewRequest) error
}

// A run is one call of Send.
type run struct {
	Sender
	queue Queue
	// host is the latest reading of the pull request.
	host    *hostIndex
	refused refusals
	// failures counts, by a step's key, how often it has failed without being refused.
	failures map[string]int
	// awaited holds the ids of what the host said it made and has not shown yet.
	awaited []string
	// earlier holds the ids of what was surely there before any try of this submit.
	earlier map[string]bool
	// taken holds the keys of the steps that the host has said it made.
	taken map[string]bool

	startMode startMode
	notes     notesState
	// unsettled is the size of a cut-off review's remains at the last reading, plus one.
	unsettled int
	// approving says that an approval was sent which may have met another head.
	approving bool
	// unwithdrawn is why such an approval could not be taken back.
	unwithdrawn error
	// submitted says that the host took the review, even if no reading shows it yet.
	submitted bool

	// These three are reset whenever fewer writes are left than ever before.
	fewestLeft, faults, idlePasses int

	lastWrite time.Time
	progress  Progress
	result    Result
}

// Send writes until the queue is on the pull request, of which pr is a fresh
// reading. After an error, the same call with the same ID carries on.
func (s Sender) Send(ctx context.Context, q Queue, pr model.PullRequest) (Result, error) {
	r := run{
		Sender:     s,
		queue:      q,
		host:       indexHost(pr),
		refused:    refusals{byKey: map[string]string{}},
		failures:   map[string]int{},
		taken:      map[string]bool{},
		fewestLeft: math.MaxInt,
		result:     Result{Notes: []Note{}, Requested: []string{}},
	}
	r.queue.Requests = slices.Clone(q.Requests)
	before := r.host
	if !q.interrupted {
		r.earlier = before.ids
	}
	r.result.Wanted = build(q, before, r.refused)
	err := r.loop(ctx)
	if err != nil {
		err = r.checkApprovalAfter(ctx, err)
	}
	r.completeResult(before)
	r.countRequests()
	r.countMessages()
	forbidden := cmp.Or(r.refused.reviews, r.refused.comments)
	if err == nil && !r.result.Wrote() && forbidden != "" {
		err = &Obstacle{ReadOnly, "this token cannot write to " + pr.Ref.String() + " (" + forbidden + ")"}
	}
	return r.result, r.withCountPosted(err)
}

// loop plans, writes and reads back until the submit is finished or blocked.
func (r *run) loop(ctx context.Context) error {
	for {
		r.noteDelivered()
		r.checkApproval(ctx)
		plan := build(r.queue, r.host, r.refused)
		r.recordPlan(plan)
		state := stateOf(plan, r.queue)
		switch state {
		case stateBlocked:
			_ = r.abandonDraft(ctx)
			return plan.Obstacle
		case stateFinished:
			return nil
		}

		// Asking after the pause leaves no time between the answer and the write.
		r.throttle(ctx)
		wanted, err := r.Wanted()
		if err != nil {
			return interrupted(err)
		}
		if withdrew := r.queue.keepOnly(wanted); withdrew {
			r.fewestLeft = math.MaxInt
			continue
		}

		r.trackProgress(plan.writesLeft(r.queue))
		if r.idlePasses > maxIdlePasses {
			return interrupted(errNotShown)
		}
		r.queue.begun = true
		fault := r.write(ctx, state, plan)
		if err := r.readBack(ctx, fault); err != nil {
			return interrupted(err)
		}
	}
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
		readErr := r.read(ctx)
		lagErr := r.checkLag()
		fault = cmp.Or(readErr, lagErr)
		if fault == nil {
			return nil
		}
	}
}

// recordPlan makes a plan the result's final one. The notes of earlier plans
// stay, except those of a review that never went.
func (r *run) recordPlan(plan Plan) {
	result := &r.result
	if result.Final.Review && !r.reviewShown() && !post.Piecemeal(r.host.Traits) {
		result.Notes = []Note{}
	}
	seen := map[Note]bool{}
	for _, n := range result.Notes {
		seen[n] = true
	}
	fresh := slices.DeleteFunc(slices.Clone(plan.Notes), func(n Note) bool { return seen[n] })
	result.Notes = append(result.Notes, fresh...)
	result.Final = plan
}

// reviewShown reports whether the latest reading has this submit's review.
func (r *run) reviewShown() bool { return r.host.hasReview(r.queue.ID) }

// trackProgress counts one pass of the loop, before which some writes are left.
func (r *run) trackProgress(left int) {
	r.progress.Total = max(r.progress.Total, left)
	r.progress.Done = r.progress.Total - left
	if left < r.fewestLeft {
		r.fewestLeft = left
		r.faults = 0
		r.idlePasses = 0
	}
	r.idlePasses++
}

func (r *run) read(ctx context.Context) error {
	pr, err := r.Host.PullRequest(ctx, r.host.Ref)
	if err != nil {
		return err
	}
	r.host = indexHost(pr)
	return r.Record(pr)
}

func (r *run) report(doing string) {
	r.progress.Doing = doing
	if r.Progress != nil {
		r.Progress(r.progress)
	}
}

// completeResult counts what the host shows now and did not before.
func (r *run) completeResult(before *hostIndex) {
	result := &r.result
	result.Held = result.Final.Held
	result.Unread = result.Final.Unread
	if review, ok := r.host.reviewOf(r.queue.ID); ok {
		result.ReviewURL = review.URL
		result.Event = review.event()
	}
	r.countVerdict()
	if summary := r.host.summary(); summary.Body != before.summary().Body {
		result.SummaryURL = summary.URL
	}
	for _, f := range r.queue.Findings {
		if _, posted := r.host.postings[f.UID]; posted && !f.Posted() {
			result.Comments++
		}
	}
	for _, a := range r.queue.Actions {
		if !slices.Contains(result.Final.Done, a.UID) {
			continue
		}
		if a.Kind == model.Reply {
			result.Replies++
		} else {
			result.Updates++
		}
	}
}
