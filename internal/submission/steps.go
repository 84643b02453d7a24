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
	return forge.NewThread{Body: c.Body, Path: a.Path, Side: a.Side, StartLine: a.StartLine, Line: a.Line}
}

func (c Comment) step(reviewID string) step {
	return step{forge.AddThread(reviewID, c.thread()), threadKey(c.uid, c.Anchor().Line)}
}

// step makes a reply part of a review; the other kinds stand alone.
func (u Update) step(reviewID string) step {
	switch u.Kind {
	case model.Reply:
		return step{forge.AddReply(reviewID, u.target, u.Body), u.uid}
	case model.Resolve, model.Reopen:
		return step{forge.SetResolved(u.target, u.Kind == model.Resolve), u.uid}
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

func steps[T any](items []T, one func(T) step) []step {
	list := make([]step, len(items))
	for i, item := range items {
		list[i] = one(item)
	}
	return list
}

// A gap is the difference between a plan's review and the draft on the host.
type gap struct {
	comments []Comment
	replies  []Update
	stale    []marked
}

func (g gap) size() int { return len(g.comments) + len(g.replies) + len(g.stale) }

// gap never counts as stale a comment that the user wrote or changed.
func (p Plan) gap(q Queue) gap {
	wanted := map[string]string{}
	for _, c := range p.Comments {
		wanted[c.uid] = c.Body
	}
	for _, r := range p.Replies {
		wanted[r.uid] = r.Body
	}
	var g gap
	if p.draft != nil {
		for _, c := range p.draft.comments {
			body, isWanted := wanted[c.uid()]
			switch {
			case isWanted && (c.Edited || post.Same(c.Body, body)):
				delete(wanted, c.uid())
			case c.intact() && (p.draft.Submission == q.ID || q.owns(c.uid())):
				g.stale = append(g.stale, c)
			}
		}
	}
	g.comments = slices.DeleteFunc(slices.Clone(p.Comments), func(c Comment) bool { return wanted[c.uid] == "" })
	g.replies = slices.DeleteFunc(slices.Clone(p.Replies), func(r Update) bool { return wanted[r.uid] == "" })
	return g
}
