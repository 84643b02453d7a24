package submission

import (
	"fmt"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// abandonedAfter is how long another submit's draft must lie idle before it is
// taken for the remains of a crash.
const abandonedAfter = 10 * time.Minute

func (b *builder) obstacle() *Obstacle {
	asked := !b.plan.Empty() || b.Event != model.EventComment || b.Body != ""
	givesVerdict := b.plan.Review && b.Event != model.EventComment
	switch {
	case !asked || b.finishing():
	case b.host.Head != b.Change.Head:
		return &Obstacle{HeadMoved, fmt.Sprintf("the head of %s moved from %.7s to %.7s", b.host.Ref, b.Change.Head, b.host.Head)}
	case b.baseMoved():
		return &Obstacle{HeadMoved, fmt.Sprintf("the base of %s moved from %.7s to %.7s, so its change is another", b.host.Ref, b.Change.Base, b.host.MergeBase)}
	case givesVerdict && b.host.Mine && !b.host.Traits.OwnVerdicts:
		return &Obstacle{OwnPullRequest, b.host.name() + " does not let you approve or request changes on your own pull request"}
	case givesVerdict && !b.host.Open() && b.host.strategy.verdictOnlyIfOpen:
		return &Obstacle{OwnPullRequest, fmt.Sprintf("%s is %s, so %s takes only comments on it", b.host.Ref, strings.ToLower(b.host.State), b.host.name())}
	case !b.plan.Empty() && !b.host.Open() && !b.AllowClosed:
		return &Obstacle{Closed, fmt.Sprintf("%s is %s", b.host.Ref, strings.ToLower(b.host.State))}
	}
	return nil
}

// baseMoved reports whether the change begins elsewhere now, where the reading tells.
func (b *builder) baseMoved() bool {
	return b.host.MergeBase != "" && b.host.MergeBase != b.Change.Base
}

// finishing reports whether the review has arrived and only what goes with it is
// left. A push or a merge, which an approval can set off, does not stop that.
func (b *builder) finishing() bool {
	if b.host.hasReview(b.ID) || (b.Resumed && b.plan.posted != nil) {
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
	ours := b.wroteAll(d, b.host)
	abandoned := d.intact() && b.host.FetchedAt.Sub(d.lastTouched()) >= abandonedAfter
	pending := "pending review on " + b.host.name()
	size := text.Pluralize(len(d.comments), "comment")
	switch {
	case b.plan.publishes() && b.host.strategy.continues(b, d):
		b.continueDraft(d)
		return b.commandInDraft()
	case ours || abandoned || b.Draft == DiscardDraft:
		b.plan.Deletions = append(b.plan.Deletions, Deletion{
			What: "your " + pending + ", with " + size, URL: d.URL, Body: d.allText(), id: d.ID, kind: draftReview,
		})
	case !b.plan.publishes():
	case post.Piecemeal(b.host.Traits) && len(b.plan.noteKeys()) == 0: // a body alone publishes no draft
	case b.including():
		return &Obstacle{OtherDraft, "your " + pending + " is of an older commit, so it cannot be included"}
	case d.intact():
		return &Obstacle{OtherDraft, "another submit, perhaps on another machine, has a " + pending + "; " +
			"it is replaced once it has been idle for ten minutes"}
	case d.loose:
		return &Obstacle{OtherDraft, "you have a " + pending + " with " + size + " and text written in the browser, which would be published too"}
	default:
		return &Obstacle{OtherDraft, "GitHub allows one pending review, and you have one with " + size + " and text written in the browser"}
	}
	return nil
}

// mayContinue is for a draft that is of one commit as a whole.
func (b *builder) mayContinue(d *draft) bool {
	return d.isAt(b.Change.Head) && (b.wroteAll(d, b.host) || b.including())
}

func (b *builder) continueDraft(d *draft) {
	b.plan.draft = d
	for _, c := range d.comments {
		if !b.wrote(c, d) {
			b.plan.Included = append(b.plan.Included, c.Body)
		}
	}
}
