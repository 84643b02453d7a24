package record

import (
	"context"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// readingWholeDocument is the head at which the user last left off in the whole change.
var readingWholeDocument = store.Document[string]{Scope: store.PerView, Name: "reading_whole"}

// SetReadingWhole records whether the user left off in the whole change, at this head.
func (r *Record) SetReadingWhole(ctx context.Context, whole bool) error {
	head := ""
	if whole {
		head = r.source.Change().Head
	}
	return r.Update(ctx, func(tx *store.Tx) error { return readingWholeDocument.Put(tx, head) })
}

// ReadingWhole reports whether the user's bookmark was made in the whole change at this head.
func (r *Record) ReadingWhole(ctx context.Context) (bool, error) {
	head, err := Get(ctx, r, readingWholeDocument.Get)
	return head == r.source.Change().Head, err
}

// PushedSinceReview reports whether the user has reviewed the pull request, and
// only at earlier heads.
func (s State) PushedSinceReview() bool {
	if s.PullRequest == nil || s.Round().Ended() {
		return false
	}
	if commit := lastReviewedCommit(*s.PullRequest); commit != "" && !slices.ContainsFunc(s.Rounds, model.Round.Ended) {
		return commit != s.PullRequest.Head
	}
	return len(s.Rounds) > 1
}

// lastReviewedCommit is that of the user's last review of someone else's pull request.
func lastReviewedCommit(pr model.PullRequest) string {
	for _, review := range slices.Backward(pr.Reviews) {
		if review.Mine && !review.Pending && !pr.Mine {
			return review.Commit
		}
	}
	return ""
}

// reviewedInBrowser is the change as of a review that ended no round here, if it can be had.
func (r *Record) reviewedInBrowser(ctx context.Context) (lifecycle.Snapshot, bool) {
	state, err := Get(ctx, r, StateIn)
	if err != nil || !state.PushedSinceReview() || slices.ContainsFunc(state.Rounds, model.Round.Ended) {
		return lifecycle.Snapshot{}, false
	}
	from, err := r.history.Hosted(ctx, *state.PullRequest, lastReviewedCommit(*state.PullRequest))
	if err != nil {
		return lifecycle.Snapshot{}, false
	}
	then, err := r.source.Beside(from).Snapshot(ctx)
	return then, err == nil
}

// TakesPart reports whether the user posted a finding, or wrote on its thread.
func TakesPart(f model.Finding) bool {
	if f.Posting != nil {
		return true
	}
	return f.Thread != nil && slices.ContainsFunc(f.Thread.Comments, func(c model.Comment) bool { return c.Mine })
}

// Answered reports whether a thread that the user takes part in has an answer that they have not read.
func Answered(f model.Finding) bool {
	return f.Thread != nil && TakesPart(f) && len(f.Thread.Unread()) > 0
}

// Awaits reports whether a finding is open and its thread, if any, is not resolved.
func (s State) Awaits(f model.Finding) bool {
	resolved := f.Thread != nil && f.Thread.Resolved && s.WillBeResolved(f)
	return f.Open() && !resolved
}

// NewGeneralComments counts what people have said on no line since the user last spoke.
func NewGeneralComments(pr model.PullRequest) int {
	var spoke time.Time
	for _, review := range pr.Reviews {
		if review.Mine && review.SubmittedAt.After(spoke) {
			spoke = review.SubmittedAt
		}
	}
	count := 0
	for _, c := range slices.Backward(pr.Comments) {
		if spoke.IsZero() || c.Mine || c.CreatedAt.Before(spoke) {
			break
		}
		if !c.Bot {
			count++
		}
	}
	return count
}
