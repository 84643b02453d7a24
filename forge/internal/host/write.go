package host

import (
	"context"
	"errors"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// An Op says what a Write does. Package forge has a constructor of each name.
type Op int

// The operations, with what the Target of each is the id of.
const (
	StartReview         Op = iota + 1 // the pull request
	PublishReview                     // the pull request
	SetVerdict                        // the pull request
	AddComment                        // the pull request
	RequestReview                     // the pull request
	AddThread                         // the pending review, or where there is none the pull request
	AddReply                          // likewise
	SubmitReview                      // likewise
	DiscardReview                     // the pending review
	EditReview                        // the review
	EditReviewComment                 // a comment in a thread
	DeleteReviewComment               // likewise
	EditComment                       // a general comment
	DeleteComment                     // likewise
	SetReaction                       // any comment, or a review
	SetResolved                       // the thread
)

// A Write is one change to make. Each Op uses only some of the fields.
type Write struct {
	Op     Op
	Target string
	Body   string
	Commit string
	Event  model.Event
	// Threads has one entry for AddThread.
	Threads []NewThread
	// Thread is the one that AddReply answers.
	Thread string
	// On is false to reopen a thread or to take a reaction off.
	On bool
	// Status is why a thread is resolved, if that is known.
	Status   model.Status
	Reaction model.ReactionKind
	Reviewer string
}

// A NewThread is a forge.NewThread, which explains its fields.
type NewThread struct {
	Body, Path      string
	Side            model.Side
	StartLine, Line int
	Commit, OldPath string
	First, Last     DiffLine
}

// A DiffLine is a line's place in a diff.
type DiffLine struct {
	// Old and New are its numbers. A side that lacks it has that of its own next line.
	Old, New int
	// Changed says that the line was added or removed.
	Changed bool
	// Text is without its line ending.
	Text string
}

// An Outcome is what became of one Write.
type Outcome struct {
	// ID is that of the review, thread, reply or comment that was made.
	ID  string
	Err error
}

// SendEach is Send for a host that takes one write in a request. It goes on after
// a refusal, and gives any other fault to the writes that follow too.
func SendEach(ctx context.Context, writes []Write, send func(context.Context, Write) (id string, err error)) []Outcome {
	outcomes := make([]Outcome, len(writes))
	for i, w := range writes {
		id, err := send(ctx, w)
		if err == nil {
			outcomes[i] = Outcome{ID: id}
			continue
		}
		outcomes[i].Err = err
		if !errors.Is(err, ErrRefused) && !errors.Is(err, ErrForbidden) {
			return append(outcomes[:i], slices.Repeat(outcomes[i:i+1], len(writes)-i)...)
		}
	}
	return outcomes
}
