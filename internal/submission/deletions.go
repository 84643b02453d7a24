package submission

import (
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// deleteStrayComments removes a second summary, which two machines can make at once,
// and the report of a wrong configuration that has since been mended.
func (b *builder) deleteStrayComments() {
	b.remove("a second summary", generalComment, b.host.summaries[min(1, len(b.host.summaries)):])
	if b.Unattended {
		b.remove("the CONFIG ERROR comment", generalComment, b.host.configErrors)
	}
}

// deleteSpareCopies removes a comment that one review holds twice. A write that timed
// out can land after its retry, too late for any reading before the submit.
func (b *builder) deleteSpareCopies() {
	b.remove("a second copy of a comment", threadComment, b.host.spareCopies())
	b.remove("a second copy of a comment", generalComment, b.host.spareGeneral)
	b.remove("a second copy of a review", generalComment, b.host.spareReviews())
}

func (b *builder) remove(what string, kind deletionKind, comments []markedComment) {
	for _, c := range comments {
		if c.intact() && b.refused.byKey[c.ID] == "" {
			b.plan.Deletions = append(b.plan.Deletions, Deletion{What: what, URL: c.URL, id: c.ID, kind: kind})
		}
	}
}

// A copyKey names one finding or reply in one review. The user's own paste of a
// comment is in another review, and so is no copy.
type copyKey struct{ uid, reviewID string }

// A publishedCopy is one published comment with a copyKey.
type publishedCopy struct {
	markedComment
	// used says that someone has answered, resolved or edited it.
	used bool
}

func (h *hostIndex) addCopy(c markedComment, t model.Thread) {
	key := copyKey{c.uid(), c.ReviewID}
	if !h.strategy.oneReview { // where each try is a review of its own, or of none
		key.reviewID = fmt.Sprint(t.Path, t.Side, t.OriginalLine)
	}
	if key.uid == "" || key.reviewID == "" {
		return
	}
	opensThread := c.ID == t.Comments[0].ID
	threadUsed := len(t.Comments) > 1 || t.Resolved
	used := c.Edited || (opensThread && threadUsed)
	h.copies[key] = append(h.copies[key], publishedCopy{c, used})
	if len(h.copies[key]) == 2 {
		h.duplicated = append(h.duplicated, key)
	}
}

// spareCopies lists the copies to delete. Every copy that is in use stays, or
// else the first.
func (h *hostIndex) spareCopies() (spare []markedComment) {
	for _, key := range h.duplicated {
		copies := h.copies[key]
		if !slices.ContainsFunc(copies, func(c publishedCopy) bool { return c.used }) {
			copies = copies[1:]
		}
		for _, c := range copies {
			if !c.used {
				spare = append(spare, c.markedComment)
			}
		}
	}
	return spare
}

// spareReviews lists the further bodies of one submit. One that holds comments
// stays until those are gone, since they would go with it.
func (h *hostIndex) spareReviews() (spare []markedComment) {
	if h.strategy.oneReview {
		return nil
	}
	holdsComments := map[string]bool{}
	for _, t := range h.Threads {
		for _, c := range t.Comments {
			holdsComments[c.ReviewID] = true
		}
	}
	for i, r := range h.reviews {
		// A second verdict can dismiss the first, which deleting it would not undo.
		replaces := func(other review) bool {
			standsAsWell := other.state != "DISMISSED" || r.state == "DISMISSED"
			return other.Submission == r.Submission && len(other.Findings) >= len(r.Findings) && standsAsWell
		}
		outranks := func(other review) bool { return replaces(other) && (holdsComments[other.ID] || other.state != r.state) }
		isSpare := slices.ContainsFunc(h.reviews[:i], replaces) || slices.ContainsFunc(h.reviews, outranks)
		if isSpare && !holdsComments[r.ID] {
			spare = append(spare, r.markedComment)
		}
	}
	return spare
}
