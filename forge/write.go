package forge

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Write is one change to make on the host. Client.Send makes it. A pull
// request's Traits say which writes make up a review there.
type Write struct{ data host.Write }

// A NewThread is a comment that opens a thread.
type NewThread struct {
	Body string
	Path string
	Side model.Side
	// Line is 0 for a comment on the whole file, and StartLine is 0 unless the
	// comment is on several lines.
	StartLine, Line int

	// GitHub needs none of the rest. Commit is the head that was reviewed, and
	// OldPath the file's name before a rename.
	Commit, OldPath string
	// First and Last are the ends of the range, and are the same for one line.
	First, Last DiffLine
}

func forHost(threads ...NewThread) []host.NewThread {
	return host.Convert(threads, func(t NewThread) host.NewThread { return host.NewThread(t) })
}

// A DiffLine is a line's place in a diff: its Old and New numbers, whether it is
// Changed, and its Text.
type DiffLine = host.DiffLine

// An Outcome is what became of one Write.
type Outcome struct {
	// ID is that of the review, thread, reply or comment that was made.
	ID  string
	Err error
}

// Send makes some writes in order, and returns an outcome for each. GitHub takes
// them in one request, and starts to fail at about fifteen.
func (c *Client) Send(ctx context.Context, writes ...Write) []Outcome {
	if c.refuseWrites != nil {
		return slices.Repeat([]Outcome{{Err: c.refuseWrites}}, len(writes))
	}
	outcomes := c.host.Send(ctx, host.Convert(writes, func(w Write) host.Write { return w.data }))
	return host.Convert(outcomes, func(o host.Outcome) Outcome { return Outcome{o.ID, publicError(o.Err)} })
}

// StartReview begins a pending review of a commit. Its threads must be on lines.
func StartReview(pullRequestID, commit, body string, threads []NewThread) Write {
	return Write{host.Write{Op: host.StartReview, Target: pullRequestID, Commit: commit, Body: body, Threads: forHost(threads...)}}
}

// AddThread adds a thread to a pending review. GitHub reads its lines at the
// current head, whichever commit the review is of. On GitLab and Azure DevOps,
// which have no such object, the pull request's id stands for the review's.
func AddThread(reviewID string, thread NewThread) Write {
	return Write{host.Write{Op: host.AddThread, Target: reviewID, Threads: forHost(thread)}}
}

// AddReply adds a reply to a pending review, which is named as for AddThread.
func AddReply(reviewID, threadID, body string) Write {
	return Write{host.Write{Op: host.AddReply, Target: reviewID, Thread: threadID, Body: body}}
}

// SubmitReview publishes a pending review, with a body that replaces its own. On
// GitLab it publishes the drafts as they are, and SetVerdict gives the event.
func SubmitReview(reviewID string, event model.Event, body string) Write {
	return Write{host.Write{Op: host.SubmitReview, Target: reviewID, Event: event, Body: body}}
}

// PublishReview makes a whole review at once, where the host has model.PublishAtOnce.
func PublishReview(pullRequestID, commit string, event model.Event, body string, threads []NewThread) Write {
	return Write{host.Write{Op: host.PublishReview, Target: pullRequestID, Commit: commit, Event: event, Body: body, Threads: forHost(threads...)}}
}

// SetVerdict approves a commit or requests changes, where that is no part of a
// review. On any host but GitHub, model.EventComment withdraws an approval.
func SetVerdict(pullRequestID, commit string, event model.Event) Write {
	return Write{host.Write{Op: host.SetVerdict, Target: pullRequestID, Commit: commit, Event: event}}
}

// EditReview replaces the body of a submitted review.
func EditReview(id, body string) Write {
	return Write{host.Write{Op: host.EditReview, Target: id, Body: body}}
}

// DiscardReview deletes a pending review with its comments. GitLab has none:
// there each draft is deleted as a comment.
func DiscardReview(reviewID string) Write {
	return Write{host.Write{Op: host.DiscardReview, Target: reviewID}}
}

// EditReviewComment replaces the body of a comment in a thread.
func EditReviewComment(id, body string) Write {
	return Write{host.Write{Op: host.EditReviewComment, Target: id, Body: body}}
}

// DeleteReviewComment deletes a comment in a thread. A pending review goes with
// its last comment.
func DeleteReviewComment(id string) Write {
	return Write{host.Write{Op: host.DeleteReviewComment, Target: id}}
}

// SetResolved resolves a thread or reopens it.
func SetResolved(threadID string, resolved bool) Write {
	return Write{host.Write{Op: host.SetResolved, Target: threadID, On: resolved}}
}

// ResolveAs resolves a thread, and says why where the host can show that.
func ResolveAs(threadID string, why model.Status) Write {
	return Write{host.Write{Op: host.SetResolved, Target: threadID, On: true, Status: why}}
}

// AddComment comments on a pull request as a whole.
func AddComment(pullRequestID, body string) Write {
	return Write{host.Write{Op: host.AddComment, Target: pullRequestID, Body: body}}
}

// EditComment replaces the body of a comment on a pull request as a whole.
func EditComment(id, body string) Write {
	return Write{host.Write{Op: host.EditComment, Target: id, Body: body}}
}

// DeleteComment deletes a comment on a pull request as a whole.
func DeleteComment(id string) Write { return Write{host.Write{Op: host.DeleteComment, Target: id}} }

// SetReaction puts the user's reaction on a comment of any kind or a review, or
// takes it off. Putting it on twice leaves one.
func SetReaction(commentID string, kind model.ReactionKind, on bool) Write {
	return Write{host.Write{Op: host.SetReaction, Target: commentID, Reaction: kind, On: on}}
}

// RequestReview asks someone, by Review.ReviewerID, for a review. Whoever is
// asked already stays asked.
func RequestReview(pullRequestID, reviewerID string) Write {
	return Write{host.Write{Op: host.RequestReview, Target: pullRequestID, Reviewer: reviewerID}}
}
