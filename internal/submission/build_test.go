package submission

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	oneComment = "Review: comment; Comment: pay.go:12"
	inTheBody  = "Review: comment; In the body: a"
)

func TestWhereAFindingGoes(t *testing.T) {
	onLines := func(side model.Side, start, end int) func(*planInput) {
		return func(in *planInput) {
			in.accept("a", 0).Anchor = model.Anchor{Path: "pay.go", Side: side, StartLine: start, Line: end}
		}
	}
	fillBody := func(in *planInput) {
		in.Body = strings.Repeat("x", 59_000)
		in.accept("a", 99).Body = strings.Repeat("y", 7_000)
	}
	const outside = "a (pay.go:15): its lines are outside the diff, so it goes in the review's body"
	checkPlans(t, map[string]planCase{
		"a whole hunk":           {onLines(model.Right, 10, 14), "Review: comment; Comment: pay.go:10-14", ""},
		"the old side":           {onLines(model.Left, 28, 32), "Review: comment; Comment: pay.go:28-32 (old side)", ""},
		"a whole file":           {onLines(model.Left, 0, 0), "Review: comment; Comment: pay.go", ""},
		"across hunks":           {onLines(model.Right, 12, 31), "Review: comment; Comment: pay.go:30-31", "goes on lines 30-31"},
		"out of a hunk's end":    {onLines(model.Right, 13, 16), "Review: comment; Comment: pay.go:13-14", "goes on lines 13-14"},
		"just below a hunk":      {onLines(model.Right, 15, 15), inTheBody, outside},
		"just below an old hunk": {onLines(model.Left, 13, 13), inTheBody, "outside the diff"},
		"code that is gone":      {func(in *planInput) { in.accept("a", 12).Placement = model.Outdated }, inTheBody, "its code is gone"},
		"another file":           {func(in *planInput) { in.accept("a", 12).Anchor.Path = "b.go" }, inTheBody, "not part of the change"},
		"a full body":            {fillBody, "Review: comment; Comment: pay.go", "so it goes on the file"},
		"a full body and no file": {
			func(in *planInput) { fillBody(in); in.Change.Files = nil }, "Review: comment; Held: a", "",
		},
	})
}

func TestOnlyACommentOnSeveralLinesHasAStartLine(t *testing.T) {
	in := newPlanInput()
	in.accept("range", 31).Anchor.StartLine = 12
	in.accept("line", 12)
	comments := in.plan().Comments
	checkEqual(t, "the start lines", []*int{comments[0].StartLine, comments[1].StartLine}, []*int{nil, new(30)})
	checkContains(t, comments[1].Body, "pay.go:12-31")
}

func TestWhichFindingsAreSent(t *testing.T) {
	closedIn := func(round int) func(*planInput) {
		return func(in *planInput) {
			in.Rounds[0].Number = 2
			f := in.accept("a", 12)
			f.Status = model.Addressed
			f.ClosedRound = round
		}
	}
	repeat := func(in *planInput) { in.accept("a", 12).Repeats = "b" }
	sameWords := func(body string) func(*planInput) {
		return func(in *planInput) {
			theirs := commentAt("from-another-machine", 12)
			theirs.Body = "Why?\n\nIt leaks."
			in.publish(theirs)
			in.accept("a", 12).Body = body
		}
	}
	checkPlans(t, map[string]planCase{
		"proposed":       {func(in *planInput) { in.accept("a", 12).Decision = model.Proposed }, "", ""},
		"private":        {func(in *planInput) { in.accept("a", 12).Private = true }, "", ""},
		"already posted": {func(in *planInput) { in.publish(*in.accept("a", 12)) }, "", ""},
		"posted by someone else": {
			func(in *planInput) { in.publish(*in.accept("a", 12)).Comments[0].Mine = false }, oneComment, "",
		},
		"--only": {
			func(in *planInput) { in.accept("a", 12); in.accept("b", 13); in.Only = []string{"a"} }, oneComment, "",
		},
		"closed in this round":     {closedIn(2), "", "mark a new"},
		"closed earlier":           {closedIn(1), "", ""},
		"closed earlier and named": {func(in *planInput) { closedIn(1)(in); in.Only = []string{"a"} }, "", "mark a new"},
		"own words on deleted lines": {
			func(in *planInput) { f := in.accept("a", 12); f.Status = model.Obsolete; f.Placement = model.Outdated }, inTheBody, "gone",
		},
		"a repeat":                  {repeat, "", "a thread already says this"},
		"a repeat that is named":    {func(in *planInput) { repeat(in); in.Only = []string{"a"} }, oneComment, ""},
		"the same words elsewhere":  {sameWords("Why?\n\nIt leaks."), "", "a thread already says this"},
		"only the same first words": {sameWords("Why?\n\nIt is slow."), oneComment, ""},
	})
}

func TestAReviewWithNoCommentsIsMadeOnce(t *testing.T) {
	after := func(state, head string, event model.Event, body string) func(*planInput) {
		return func(in *planInput) {
			in.addReview("earlier", state, head, "Good.")
			in.Event = event
			in.Body = body
		}
	}
	checkPlans(t, map[string]planCase{
		"a first body":            {func(in *planInput) { in.Body = "Good." }, "Review: comment", ""},
		"a first approval":        {func(in *planInput) { in.Event = model.EventApprove }, "Review: approve", ""},
		"a body that is cut":      {func(in *planInput) { in.Body = strings.Repeat("x", post.MaxBody) }, "Review: comment", "too long"},
		"the same again":          {after("APPROVED", thisHead, model.EventApprove, "Good."), "", ""},
		"nothing more":            {after("APPROVED", thisHead, model.EventComment, ""), "", ""},
		"other words":             {after("APPROVED", thisHead, model.EventApprove, "Very good."), "Review: approve", ""},
		"another verdict":         {after("APPROVED", thisHead, model.EventRequestChanges, "Good."), "Review: request changes", ""},
		"the same at a new head":  {after("COMMENTED", otherHead, model.EventComment, "Good."), "Review: comment", ""},
		"approving the next head": {after("APPROVED", otherHead, model.EventApprove, ""), "Review: approve", ""},
		"resumed after a push": {
			func(in *planInput) { after("APPROVED", otherHead, model.EventApprove, "Good.")(in); in.Resumed = true }, "", "",
		},
		"this submit's has arrived": {
			func(in *planInput) { in.addReview(in.ID, "COMMENTED", thisHead, ""); in.accept("a", 12) }, "Held: a", "",
		},
	})
}

func TestWhatStopsASubmit(t *testing.T) {
	moved := func(in *planInput) { in.pr.Head = otherHead }
	summaryLeft := func(in *planInput) {
		f := in.accept("a", 12)
		f.Severity = model.Low
		in.publish(*f)
		in.pr.State = "MERGED"
	}
	checkPlans(t, map[string]planCase{
		"a push":                  {func(in *planInput) { moved(in); in.accept("a", 12) }, oneComment + "; Obstacle: head_moved", ""},
		"a push, nothing pending": {moved, "", ""},
		"a push after the same approval": {
			func(in *planInput) {
				moved(in)
				in.addReview("earlier", "APPROVED", thisHead, "")
				in.Event = model.EventApprove
			}, "Obstacle: head_moved", "",
		},
		"approving one's own": {
			func(in *planInput) { in.pr.Mine = true; in.Event = model.EventApprove }, "Review: approve; Obstacle: own_pull_request", "",
		},
		"commenting on one's own": {func(in *planInput) { in.pr.Mine = true; in.accept("a", 12) }, oneComment, ""},
		"merged":                  {summaryLeft, "Summary: a new comment; Obstacle: closed", ""},
		"merged and allowed":      {func(in *planInput) { summaryLeft(in); in.AllowClosed = true }, "Summary: a new comment", ""},
		"merged after the review": {
			func(in *planInput) { summaryLeft(in); in.addReview(in.ID, "APPROVED", thisHead, "") }, "Summary: a new comment", "",
		},
		"merged before resuming": {func(in *planInput) { summaryLeft(in); in.Resumed = true }, "Summary: a new comment", ""},
		"merged, resuming with a new review": {
			func(in *planInput) { in.pr.State = "MERGED"; in.Resumed = true; in.accept("a", 12) }, oneComment + "; Obstacle: closed", "",
		},
	})
}

func TestAVerdictThatFollowsItsBodyIsHeldOnceTheBaseHasMoved(t *testing.T) {
	for mergeBase, votes := range map[string]bool{"stack": true, "main": false} {
		in := newPlanInput()
		in.Event = model.EventApprove
		in.Change.Base = "stack"
		in.pr.MergeBase = mergeBase
		in.pr.Traits.Publishing = model.PublishSeparately
		in.addReview(in.ID, "COMMENTED", thisHead, "Fine.")
		checkEqual(t, "votes on "+mergeBase, in.plan().votes, votes)
	}
}
