package submission

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// sweepSummaries removes a second summary, which two machines can make at once,
// and the report of a wrong configuration that has since been mended.
func (b *builder) sweepSummaries() {
	b.remove("a second summary", generalComment, b.host.summaries[min(1, len(b.host.summaries)):])
	if b.Unattended {
		b.remove("the CONFIG ERROR comment", generalComment, b.host.configErrors)
	}
}

// sweepCopies removes a comment that one review holds twice. A write that timed
// out can land after its retry, too late for any reading before the submit.
func (b *builder) sweepCopies() {
	b.remove("a second copy of a comment", threadComment, b.host.spareCopies())
}

func (b *builder) remove(what string, kind deletionKind, comments []marked) {
	for _, c := range comments {
		if c.intact() && b.refused.byKey[c.ID] == "" {
			b.plan.Deletions = append(b.plan.Deletions, Deletion{What: what, URL: c.URL, id: c.ID, kind: kind})
		}
	}
}

// A sending is one finding or reply in one review. The user's own paste of a
// comment is in another review, and so is no copy.
type sending struct{ uid, reviewID string }

// An instance is one published comment that carries a sending.
type instance struct {
	marked
	// used says that someone has answered, resolved or edited it.
	used bool
}

func (h *hosted) addInstance(c marked, t model.Thread) {
	if key := (sending{c.uid(), c.ReviewID}); key.uid != "" && key.reviewID != "" {
		opens := c.ID == t.Comments[0].ID
		h.instances[key] = append(h.instances[key], instance{c, c.Edited || opens && (len(t.Comments) > 1 || t.Resolved)})
		if len(h.instances[key]) == 2 {
			h.doubled = append(h.doubled, key)
		}
	}
}

// spareCopies keeps every copy that is in use, or else the first.
func (h *hosted) spareCopies() (spare []marked) {
	for _, key := range h.doubled {
		copies := h.instances[key]
		keep := max(slices.IndexFunc(copies, func(c instance) bool { return c.used }), 0)
		for i, c := range copies {
			if i != keep && !c.used {
				spare = append(spare, c.marked)
			}
		}
	}
	return spare
}
