package submission

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// withSummary posts a finding with a severity, and the summary that goes with it.
func withSummary(in *planInput) *model.Comment {
	f := in.accept("a", 12)
	f.Severity = model.Medium
	in.publish(*f)
	in.pr.Comments = []model.Comment{ownComment("summary", in.plan().Summary.Body)}
	return &in.pr.Comments[0]
}

func TestWhenTheSummaryIsWritten(t *testing.T) {
	const rewritten = "Summary: rewritten in place"
	otherCoverage := func(in *planInput) {
		withSummary(in)
		in.Coverage = model.Coverage{Files: 1, Reviewed: 1, Model: "coder:7b"}
	}
	configError := func(in *planInput) {
		in.pr.Comments = []model.Comment{ownComment("error", post.ConfigError("No such key."))}
	}
	checkPlans(t, map[string]planCase{
		"a first severity": {func(in *planInput) { in.accept("a", 12).Severity = model.Low }, oneComment + "; Summary: a new comment", ""},
		"turned off":       {func(in *planInput) { in.accept("a", 12).Severity = model.Low; in.NoSummary = true }, oneComment, ""},
		"up to date":       {func(in *planInput) { withSummary(in) }, "", ""},
		"someone else's":   {func(in *planInput) { withSummary(in).Mine = false }, "Summary: a new comment", ""},
		"a new score":      {func(in *planInput) { withSummary(in); in.Findings[0].Severity = model.High }, rewritten, ""},
		"a new status":     {func(in *planInput) { withSummary(in); in.Findings[0].Status = model.Disputed }, rewritten, ""},
		"edited on GitHub": {
			func(in *planInput) { withSummary(in).Body += "\n\nMine."; in.Findings[0].Severity = model.High }, "", "edited on GitHub",
		},
		"other coverage alone":        {otherCoverage, "", ""},
		"other coverage, on resuming": {func(in *planInput) { otherCoverage(in); in.Resumed = true }, rewritten, ""},
		"other coverage, unattended":  {func(in *planInput) { otherCoverage(in); in.Unattended = true }, rewritten, ""},
		"other coverage, and a resolve": {
			func(in *planInput) { otherCoverage(in); in.queueAction("a", model.Resolve) }, "Resolve: pay.go:12; " + rewritten, "",
		},
		"there twice": {
			func(in *planInput) {
				body := withSummary(in).Body
				in.pr.Comments = append(in.pr.Comments, ownComment("second", body))
			},
			"Delete: a second summary", "",
		},
		"there twice, the second edited": {
			func(in *planInput) {
				edited := withSummary(in).Body + "\n\nMine."
				in.pr.Comments = append(in.pr.Comments, ownComment("second", edited))
			}, "", "",
		},
		"unattended, after a wrong configuration": {
			func(in *planInput) { configError(in); in.Unattended = true }, "Summary: a new comment; Delete: the CONFIG ERROR comment", "",
		},
	})
}

func TestTheSummarysHistoryHasEachEndedRoundOnce(t *testing.T) {
	in := newPlanInput()
	in.accept("a", 12).Severity = model.High
	in.Rounds = []model.Round{{Number: 1, Score: 40, EndedAt: readAt}, {Number: 2}, {Number: 3, Score: 10, EndedAt: readAt}}
	want := []model.Round{{Number: 1, Score: 40}, {Number: 3, Head: thisHead, Score: 85, Verdict: model.Provisional}}
	checkEqual(t, "the history", post.Parse(in.plan().Summary.Body).Rounds, want)
}

func TestTheVerdictOfAPlan(t *testing.T) {
	unread := model.Coverage{Files: 2, Reviewed: 1}
	objected := func(in *planInput) { in.addReview("earlier", "CHANGES_REQUESTED", otherHead, "") }
	for name, tc := range map[string]struct {
		given func(*planInput)
		want  model.Verdict
	}{
		"files unread by the model": {func(in *planInput) { in.Coverage = unread }, model.Incomplete},
		"the same, but viewed":      {func(in *planInput) { in.Coverage = unread; in.Coverage.Viewed = true }, model.Pass},
		"unread, unattended":        {func(in *planInput) { in.Coverage = unread; in.Unattended = true }, model.Incomplete},
		"checks only, unattended":   {func(in *planInput) { in.Coverage = model.Coverage{Files: 2, ChecksOnly: true}; in.Unattended = true }, model.Pass},
		"changes requested":         {func(in *planInput) { in.Event = model.EventRequestChanges }, model.Provisional},
		"changes requested earlier": {objected, model.Provisional},
		"approved since":            {func(in *planInput) { objected(in); in.Event = model.EventApprove }, model.Pass},
	} {
		in := newPlanInput()
		tc.given(in)
		checkEqual(t, name, in.plan().Verdict, tc.want)
	}
}

func TestAPlanAsAPersonReadsIt(t *testing.T) {
	in := newPlanInput()
	checkEqual(t, "an empty plan", in.plan().Counts(), "nothing")
	withThread(in, model.Reply, model.Reply, model.Resolve)
	in.Findings[0].Severity = model.Low
	in.accept("b", 13).Suggestion = new("fixed()")
	in.accept("c", 99)
	plan := in.plan()
	checkEqual(t, "the counts", plan.Counts(), "one review with 2 comments and 2 replies, plus 1 thread update and the summary")
	checkContains(t, plan.Markdown(), "# Comment: `pay.go:13`\n\nComment b.\n\n```suggestion\nfixed()\n```\n\n# Reply")

	parts := plan.Parts()
	checkContains(t, parts[1].Plain(), "Suggested change:\n\n```\nfixed()")
	if summary := parts[len(parts)-1].Plain(); strings.Contains(summary, "https://") {
		t.Errorf("the summary keeps its links:\n%s", summary)
	}
}

func TestWhatTheSummaryCannotHoldForATokenThatCannotReviewStaysPending(t *testing.T) {
	in := newPlanInput()
	in.Event = model.EventApprove
	in.accept("fits", 12)
	in.accept("long", 13).Body = strings.Repeat("x", 40_000)
	cannotReview := refusals{reviews: "not permitted"}
	const heldVerdict = "Held: "

	plan := build(in.Queue, indexHost(in.pr), cannotReview)
	checkEqual(t, "the plan", outlineOf(plan), []string{"Summary: a new comment", heldVerdict, "Held: long"})
	checkEqual(t, "what the summary holds", plan.Summary.Holds, []string{"fits"})
	checkEqual(t, "the notes", plan.Notes, []Note{{Text: "this token cannot review (not permitted), so the findings go in the summary comment"}})

	in.NoSummary = true
	plan = build(in.Queue, indexHost(in.pr), cannotReview)
	checkEqual(t, "with no summary", outlineOf(plan), []string{heldVerdict, "Held: fits", "Held: long"})
}
