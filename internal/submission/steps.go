package submission

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// A step is one write. If the host refuses it, the refusal is kept under its key.
type step struct {
	forge.Write
	key string
}

func (c Comment) thread() forge.NewThread {
	a := c.Anchor()
	return forge.NewThread{
		Body: c.Body, Path: a.Path, Side: a.Side, StartLine: a.StartLine, Line: a.Line,
		Commit: c.located.Commit, OldPath: c.located.OldPath, First: c.located.First, Last: c.located.Last,
	}
}

func (c Comment) step(reviewID string) step {
	return step{forge.AddThread(reviewID, c.thread()), threadKey(c.uid, c.Anchor().Line)}
}

// step makes a reply part of a review; the other kinds stand alone.
func (u Update) step(reviewID string) step {
	switch u.Kind {
	case model.Reply:
		return step{forge.AddReply(reviewID, u.target, u.Body), u.uid}
	case model.Resolve:
		return step{forge.ResolveAs(u.target, u.status), u.uid}
	case model.Reopen:
		return step{forge.SetResolved(u.target, false), u.uid}
	}
	if u.inBody {
		return step{forge.EditReview(u.target, u.Body), u.uid}
	}
	return step{forge.EditReviewComment(u.target, u.Body), u.uid}
}

func (s Summary) step(pullRequestID string) step {
	if s.id == "" {
		return step{forge.AddComment(pullRequestID, s.Body), summaryKey}
	}
	return step{forge.EditComment(s.id, s.Body), summaryKey}
}

func (d Deletion) step() step {
	if d.kind == threadComment {
		return step{forge.DeleteReviewComment(d.id), d.id}
	}
	return step{forge.DeleteComment(d.id), d.id}
}

func deleteStep(c markedComment) step { return step{forge.DeleteReviewComment(c.ID), c.ID} }

func steps[T any](items []T, one func(T) step) []step {
	list := make([]step, len(items))
	for i, item := range items {
		list[i] = one(item)
	}
	return list
}

// A draftDiff is the difference between a plan's review and the draft on the host.
type draftDiff struct {
	// comments and replies are missing from the draft.
	comments []Comment
	replies  []Update
	// stale comments are in the draft and should not be.
	stale []markedComment
}

func (d draftDiff) size() int { return len(d.comments) + len(d.replies) + len(d.stale) }

// diffDraft never counts as stale a comment that the user wrote or changed.
func (p Plan) diffDraft(q Queue) draftDiff {
	missing := map[string]string{} // bodies, by UID
	for _, c := range p.Comments {
		missing[c.uid] = c.Body
	}
	for _, r := range p.Replies {
		missing[r.uid] = r.Body
	}
	var diff draftDiff
	if p.draft != nil {
		for _, c := range p.draft.comments {
			body, isMissing := missing[c.uid()]
			switch {
			case isMissing && (c.Edited || post.Same(c.Body, body)):
				delete(missing, c.uid())
			case q.wrote(c, p.draft):
				diff.stale = append(diff.stale, c)
			}
		}
	}
	diff.comments = slices.DeleteFunc(slices.Clone(p.Comments), func(c Comment) bool { return missing[c.uid] == "" })
	diff.replies = slices.DeleteFunc(slices.Clone(p.Replies), func(r Update) bool { return missing[r.uid] == "" })
	return diff
}

// writesLeft counts the comments, updates and other writes that a plan needs.
func (p Plan) writesLeft(q Queue) int {
	left := len(p.Updates) + len(p.Deletions) + len(p.Messages) + len(p.ReviewRequests)
	if p.publishes() {
		left += p.diffDraft(q).size() + 1
	}
	if p.votes {
		left++
	}
	if p.Summary != nil {
		left++
	}
	return left
}
