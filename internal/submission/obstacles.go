package submission

import (
	"fmt"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/model"
)

// abandonedAfter is how long another submit's draft must lie idle before it is
// taken for the remains of a crash.
const abandonedAfter = 10 * time.Minute

func (b *builder) obstacle() *Obstacle {
	asked := !b.plan.Empty() || b.Event != model.EventComment || b.Body != ""
	switch {
	case !asked || b.finishing():
	case b.host.Head != b.Change.Head:
		return &Obstacle{HeadMoved, fmt.Sprintf("the head of %s moved from %.7s to %.7s", b.host.Ref, b.Change.Head, b.host.Head)}
	case b.host.MergeBase != "" && b.host.MergeBase != b.Change.Base:
		return &Obstacle{HeadMoved, fmt.Sprintf("the base of %s moved from %.7s to %.7s, so its change is another", b.host.Ref, b.Change.Base, b.host.MergeBase)}
	case b.plan.Review && b.host.Mine && b.Event != model.EventComment:
		return &Obstacle{OwnPullRequest, "GitHub does not let you approve or request changes on your own pull request"}
	case !b.plan.Empty() && !b.host.Open() && !b.AllowClosed:
		return &Obstacle{Closed, fmt.Sprintf("%s is %s", b.host.Ref, strings.ToLower(b.host.State))}
	}
	return nil
}

// finishing reports whether the review has arrived and only what goes with it is
// left. A push or a merge, which an approval can set off, does not stop that.
func (b *builder) finishing() bool {
	if b.host.hasReview(b.ID) {
		return true
	}
	sameHead := b.Rounds[len(b.Rounds)-1].Head == b.Change.Head
	return b.Resumed && !b.plan.Review && sameHead
}

// planDraft decides what becomes of a pending review that is already there.
func (b *builder) planDraft() *Obstacle {
	d := b.host.draft
	if d == nil {
		return nil
	}
	ours := d.writtenBy(b.ID)
	abandoned := d.intact() && b.host.FetchedAt.Sub(d.lastTouched()) >= abandonedAfter
	usable := d.isAt(b.Change.Head) && (ours || b.including())
	size := text.Pluralize(len(d.comments), "comment")
	switch {
	case b.plan.Review && usable:
		b.continueDraft(d)
	case ours || abandoned || b.Draft == DiscardDraft:
		b.plan.Deletions = append(b.plan.Deletions, Deletion{
			What: "your pending review on GitHub, with " + size, URL: d.URL, Body: d.allText(), id: d.ID, kind: draftReview,
		})
	case !b.plan.Review:
	case b.including():
		return &Obstacle{OtherDraft, "your pending review on GitHub is of an older commit, so it cannot be included"}
	case d.intact():
		return &Obstacle{OtherDraft, "another submit, perhaps on another machine, has a pending review on GitHub; " +
			"it is replaced once it has been idle for ten minutes"}
	default:
		return &Obstacle{OtherDraft, "GitHub allows one pending review, and you have one with " + size + " and text written in the browser"}
	}
	return nil
}

func (b *builder) continueDraft(d *draft) {
	b.plan.draft = d
	for _, c := range d.comments {
		if !b.wrote(c, d) {
			b.plan.Included = append(b.plan.Included, c.Body)
		}
	}
}
