package submission

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

var errMarkerLost = errors.New("a comment that the host took came back without its hidden marker, " +
	"so that more could not be told from a second copy; delete that comment before you submit again")

func separateStrategy(s strategy) strategy {
	s.publish = (*run).publishSeparately
	s.caveat = (*builder).separateCaveat
	s.publicAtOnce = true
	return s
}

func (b *builder) separateCaveat() string {
	count := len(b.plan.Comments) + len(b.plan.Replies)
	if count < 2 {
		return ""
	}
	return fmt.Sprintf("%s has no drafts, so these go as %d separate comments, each public at once", b.host.name(), count)
}

// publishSeparately is Azure DevOps's way: each comment is public as it is made. The
// body follows them, so that it can hold those that were refused.
func (r *run) publishSeparately(ctx context.Context, plan Plan) error {
	comments := steps(plan.Comments, func(c Comment) step { return c.step(r.host.ID) })
	replies := steps(plan.Replies, func(u Update) step { return u.step(r.host.ID) })
	switch {
	case slices.ContainsFunc(slices.Concat(comments, replies), func(s step) bool { return r.taken[s.key] }):
		return errMarkerLost
	case len(comments)+len(replies) == 0:
		return r.writeBody(ctx, plan)
	case len(r.taken) == 0 && len(comments) > 0: // the first goes alone, to see that its marker is kept
		comments = comments[:1]
		replies = nil
	}
	return r.perform(ctx, stage{doing: "sending comments", steps: comments}, stage{doing: "sending replies", optional: true, steps: replies})
}
