package record

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// An answerer proposes the author's replies to the threads whose code changed.
type answerer struct {
	pr      model.PullRequest
	changes map[string]codeChange
}

func readAnswerer(tx *store.Tx) (a answerer, err error) {
	a.changes, err = changesDocument.Get(tx)
	if err != nil || len(a.changes) == 0 {
		return a, err
	}
	a.pr, err = pullRequestDocument.Get(tx)
	return a, err
}

// codeKey tells one state of a thread's code from another: by its own lines if
// they have changed, and otherwise by their function.
func codeKey(f model.Finding) string {
	state := f.Anchor.Scope
	if f.Placement == model.Outdated {
		state = string(model.Outdated)
	} else if !slices.Equal(f.Anchor.Text, f.Verified.Text) {
		state = strings.Join(f.Anchor.Text, "\n")
	}
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(state)))
}

// plan gives the reply that a thread calls for, if any. One that the user has
// decided on stays as it is, whatever a model says afterwards.
func (a answerer) plan(f model.Finding, round int, queue []model.Action) []model.Action {
	change, known := a.changes[f.ID]
	if !known || change.Code != codeKey(f) || !lifecycle.NeedsAnswer(f) {
		return nil
	}
	ofCode := model.AnswerOccasion + change.Code
	ofCommit := fmt.Sprintf("%s %.12s", ofCode, change.Commit)
	for _, queued := range queue {
		if !queued.Sent && queued.Decision != model.Proposed && strings.HasPrefix(queued.Occasion, ofCommit) {
			return []model.Action{queued}
		}
	}
	saysItAlready := func(queued model.Action) bool {
		if queued.Sent {
			return strings.HasPrefix(queued.Occasion, ofCode)
		}
		return queued.Kind == model.Reply && queued.Occasion == "" && queued.Decision == model.Accepted
	}
	if a.hasAnswered(f, change) || slices.ContainsFunc(queue, saysItAlready) {
		return nil
	}
	verb := "Changed"
	if f.Status == model.Addressed {
		verb = "Fixed"
	} else if !touched(f) {
		return nil
	}
	when := "as of"
	if change.Exact {
		when = "in"
	}
	return []model.Action{{
		FindingID: f.ID, Kind: model.Reply, Body: fmt.Sprintf("%s %s %.7s.", verb, when, change.Commit),
		Round: round, Occasion: ofCommit + " " + verb, Decision: model.Proposed,
	}}
}

// touched reports whether a thread's own lines changed, or the line on either side
// of them. A change further off in its function may have nothing to do with it.
func touched(f model.Finding) bool {
	now, then := f.Anchor, f.Verified
	if f.Placement == model.Outdated || now.Line == 0 || !slices.Equal(now.Text, then.Text) {
		return true
	}
	above := min(len(now.Before), len(then.Before), 1)
	below := min(len(now.After), len(then.After), 1)
	sameAbove := slices.Equal(now.Before[len(now.Before)-above:], then.Before[len(then.Before)-above:])
	return !sameAbove || !slices.Equal(now.After[:below], then.After[:below])
}

// hasAnswered reports whether the author has the last word on a thread, and that
// word is no older than the change. "Will do" is no answer.
func (a answerer) hasAnswered(f model.Finding, change codeChange) bool {
	last := f.Thread.Comments[len(f.Thread.Comments)-1]
	if !last.Mine || last.Pending {
		return false
	}
	if sent := post.Parse(last.Body).Sent; sent != nil && sent.IsAnswer() {
		return true
	}
	review := slices.IndexFunc(a.pr.Reviews, func(r model.Review) bool { return r.ID == last.ReviewID })
	changedAt := commitIndex(a.pr, change.Commit)
	if review < 0 || changedAt < 0 {
		return false
	}
	// A force-push can re-point a review, so the time must agree.
	return commitIndex(a.pr, a.pr.Reviews[review].Commit) >= changedAt && last.CreatedAt.After(a.pr.Commits[changedAt].Date)
}

// AcceptAnswers puts every reply that is proposed to the author into the pending review.
func (r *Record) AcceptAnswers(ctx context.Context) (Undo, error) {
	accepted := map[string]bool{}
	change := func(ctx context.Context, each func(*model.Action)) error {
		return r.Update(ctx, func(tx *store.Tx) error {
			view, err := tx.ViewOf(store.PullRequestView)
			if errors.Is(err, store.ErrNotFound) {
				return nil
			} else if err != nil {
				return err
			}
			return ChangeActions(tx.In(view), each)
		})
	}
	err := change(ctx, func(a *model.Action) {
		if a.IsAnswer() && a.Decision == model.Proposed {
			a.Decision = model.Accepted
			accepted[a.UID] = true
		}
	})
	return func(ctx context.Context) error {
		return change(ctx, func(a *model.Action) {
			if accepted[a.UID] && !a.Sent {
				a.Decision = model.Proposed
			}
		})
	}, err
}

// ProposedAnswers counts the replies that AcceptAnswers would accept.
func (s State) ProposedAnswers() int {
	count := 0
	for _, a := range s.Actions {
		if a.IsAnswer() && a.Decision == model.Proposed {
			count++
		}
	}
	return count
}

// QueuedReply is the latest reply that is proposed or accepted for a finding's thread.
func (s State) QueuedReply(id string) (model.Action, bool) {
	for _, a := range slices.Backward(s.Actions) {
		if a.FindingID == id && a.Kind == model.Reply && a.Decision != model.Rejected {
			return a, true
		}
	}
	return model.Action{}, false
}

// needsCheckedAnswer reports whether a model should look before the author says "fixed".
func needsCheckedAnswer(f model.Finding, pr model.PullRequest) bool {
	return pr.Mine && f.Status == model.Unverified && lifecycle.NeedsAnswer(f)
}
