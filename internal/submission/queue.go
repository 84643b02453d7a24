// Package submission sends a pending review so that it arrives exactly once.
//
// Build is pure: it compares a Queue with what the host holds and returns the
// Plan of what is still missing. A Sender repeats "read, build, write" until
// nothing is. Since every write is recognised on the host by its marker and
// nothing is taken from memory, a first submit, a retry after a lost reply and a
// run after a crash are the same code. The loop's states are in states.go, and
// its strategy for each way of publishing in a file named publish_*.go.
package submission

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// A DraftChoice says what to do with a pending review on the host that holds
// text which did not come from this store.
type DraftChoice string

// The choices. The zero value keeps the draft too.
const (
	KeepDraft    DraftChoice = "keep"
	IncludeDraft DraftChoice = "include"
	DiscardDraft DraftChoice = "discard"
)

// Options are the choices that go with one submit.
type Options struct {
	Event model.Event
	// Only, if not empty, holds the IDs of the findings to send, with their
	// thread actions.
	Only      []string
	NoSummary bool
	// PreferPlain leaves the summary, the score and the rounds off a review of the
	// user's own comments alone, unless they have chosen otherwise.
	PreferPlain bool
	AllowClosed bool
	Draft       DraftChoice
	// Unattended always writes the summary.
	Unattended bool
	// Overview is a model's account and rating of the change, for the summary.
	Overview string
}

// A Queue is a pending review at one head, with the record around it.
type Queue struct {
	Options
	// ID marks this submit's review. It stays the same until that has arrived.
	ID string
	// Resumed says that the last submit's review arrived but the rest may not.
	Resumed bool
	// Sealed holds the ids in a draft that was sent to be submitted, and may have been.
	Sealed []string

	Change        model.Change
	Body          string
	Findings      []model.Finding
	Actions       []model.Action
	Requests      []model.ReviewRequest
	Messages      []record.Message
	SummaryChoice record.SummaryChoice
	// Rounds is the history, which ends with the current round.
	Rounds   []model.Round
	Coverage model.Coverage
	// Permalink, if set, gives the address of some lines, or nothing.
	Permalink func(model.Anchor) string

	// snapshot is the store's key for Change.
	snapshot string
	// interrupted says that the last submit began to write, and its review never arrived.
	interrupted bool
	// begun says that the submit has tried to write.
	begun bool
	// publishedDrafts says that the host has answered a call to publish them.
	publishedDrafts bool
	// voted says that the host has taken the verdict as a write of its own.
	voted bool
	// withdrawn holds the UIDs of what the user took back after the submit began.
	withdrawn []string
	// requested holds the UIDs of the requests that the host has said it took.
	requested []string
	// delivered holds those of the messages that it took, or has shown.
	delivered []string
}

// keepOnly withdraws whatever is no longer wanted, and reports whether there was
// any. It adds nothing, since the user has previewed nothing else.
func (q *Queue) keepOnly(wanted map[string]bool) bool {
	before := len(q.withdrawn)
	withdraw := func(uid string) {
		if !wanted[uid] && !slices.Contains(q.withdrawn, uid) {
			q.withdrawn = append(q.withdrawn, uid)
		}
	}
	for _, f := range q.Findings {
		if f.Pending() {
			withdraw(f.UID)
		}
	}
	for _, a := range q.Actions {
		if a.Decision == model.Accepted && !a.Sent {
			withdraw(a.UID)
		}
	}
	for _, request := range q.Requests {
		if !slices.Contains(q.requested, request.UID) {
			withdraw(request.UID)
		}
	}
	for _, m := range q.Messages {
		if !slices.Contains(q.delivered, m.UID) {
			withdraw(m.UID)
		}
	}
	return len(q.withdrawn) > before
}

func (q Queue) selected(findingID string) bool {
	return len(q.Only) == 0 || slices.Contains(q.Only, findingID)
}

// owns reports whether a marker's UID is of a finding or an action in the queue.
func (q Queue) owns(uid string) bool {
	return slices.ContainsFunc(q.Findings, func(f model.Finding) bool { return f.UID == uid }) ||
		slices.ContainsFunc(q.Actions, func(a model.Action) bool { return a.UID == uid })
}

// wrote reports whether a comment in a draft came from this queue and is unedited.
func (q Queue) wrote(c markedComment, in *draft) bool {
	return c.intact() && (in.Submission == q.ID || q.owns(c.uid()))
}

// wroteAll reports whether a draft holds nothing but what this queue's submits wrote.
func (q Queue) wroteAll(d *draft, host *hostIndex) bool {
	if !d.loose {
		return d.intact() && d.Submission == q.ID
	}
	ownBody := d.Body == "" || d.Submission == q.ID || host.hasReview(d.Submission)
	return d.intact() && ownBody && !slices.ContainsFunc(d.comments, func(c markedComment) bool { return !q.wrote(c, d) })
}

// refusals is what the host has declined during one submit, so that the next
// plan goes another way.
type refusals struct {
	// reviews and comments hold the reason when the token may write none.
	reviews, comments string
	// verdict holds the reason when an approval or a request for changes does not stand.
	verdict string
	// byKey holds the reason for each single write, by the key of its step.
	byKey map[string]string
}

func threadKey(uid string, line int) string {
	if line == 0 {
		return "file " + uid
	}
	return "line " + uid
}
