package submission

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// withThread posts the finding "a" and queues actions on its thread.
func withThread(in *planInput, kinds ...model.ActionKind) *model.Thread {
	thread := in.publish(*in.accept("a", 12))
	for _, kind := range kinds {
		in.queueAction("a", kind)
	}
	return thread
}

func TestWhatAThreadActionWrites(t *testing.T) {
	const reply = "Review: comment; Reply: pay.go:12"
	answered := func(in *planInput) {
		thread := withThread(in, model.Reply, model.Resolve)
		thread.Comments = append(thread.Comments, model.Comment{ID: "answer", Author: "author", Body: "Why?"})
	}
	reworded := func(in *planInput) *model.Comment {
		thread := withThread(in, model.Rewrite)
		in.Findings[0].Body = "Reworded."
		return &thread.Comments[0]
	}
	unmarked := func(onGitHub string) func(*planInput) {
		return func(in *planInput) {
			comment := reworded(in)
			comment.Body = onGitHub
			in.Findings[0].Posting = &model.Posting{CommentID: comment.ID}
			in.Findings[0].Versions = []model.Version{{Wording: model.Wording{Body: "As first typed."}}}
		}
	}
	checkPlans(t, map[string]planCase{
		"a reply":                  {func(in *planInput) { withThread(in, model.Reply) }, reply, ""},
		"a reply, only proposed":   {func(in *planInput) { withThread(in, model.Reply); in.Actions[0].Decision = model.Proposed }, "", ""},
		"a reply, not named":       {func(in *planInput) { withThread(in, model.Reply); in.Only = []string{"b"} }, "", ""},
		"a reply, too late":        {func(in *planInput) { withThread(in, model.Reply); in.addReview(in.ID, "COMMENTED", thisHead, "") }, "Held: a", ""},
		"a resolve":                {func(in *planInput) { withThread(in, model.Resolve) }, "Resolve: pay.go:12", ""},
		"a resolve, already done":  {func(in *planInput) { withThread(in, model.Resolve).Resolved = true }, "", ""},
		"a resolve, then a reopen": {func(in *planInput) { withThread(in, model.Resolve, model.Reopen).Resolved = true }, "Reopen: pay.go:12", ""},
		"an unread answer":         {answered, "Held: a", ""},
		"an answer, and no action": {func(in *planInput) { answered(in); in.Actions = nil }, "", ""},
		"a badge on a browser comment": {
			func(in *planInput) { unmarked("As first typed.")(in); in.Actions[0].Kind = model.Badge }, "", "",
		},
		"a read answer": {
			func(in *planInput) { answered(in); in.Findings[0].Thread = &model.Thread{Read: "answer"} }, reply + "; Resolve: pay.go:12", "",
		},
		"an edit":                        {func(in *planInput) { reworded(in) }, "Edit: pay.go:12", ""},
		"an edit that changes nothing":   {func(in *planInput) { withThread(in, model.Rewrite) }, "", ""},
		"an edit over one on GitHub":     {func(in *planInput) { reworded(in).Body += "\n\nMore." }, "", "edited on GitHub"},
		"an edit of a browser comment":   {unmarked("As first typed."), "Edit: pay.go:12", ""},
		"the same, changed there since":  {unmarked("Changed there."), "", "edited on GitHub"},
		"the same, when it went through": {unmarked("Reworded."), "", ""},
	})
}

func TestOnlyWhatTheUserTypedOutlivesADeletedThread(t *testing.T) {
	in := newPlanInput()
	in.accept("a", 12).Posting = &model.Posting{CommentID: "deleted"}
	in.queueAction("a", model.Reply)
	in.queueAction("a", model.Reply).Occasion = "fixed"
	in.queueAction("a", model.Resolve)
	in.queueAction("a", model.Rewrite)
	plan := in.plan()
	checkEqual(t, "the plan", outlineOf(plan), []string{"Held: a"})
	checkEqual(t, "what is dropped", plan.Dropped, []string{"action-1", "action-2", "action-3"})
	checkEqual(t, "the notes", plan.Notes, []Note{{"a", "pay.go:12", "your edit stays local, since it has no thread on GitHub"}})

	in.Findings[0].Posting = &model.Posting{InSummary: true, URL: "https://github.com/summary"}
	checkEqual(t, "what the summary takes care of", in.plan().Done, []string{"action-3"})
}

func TestEditsOfOneReviewsBodyBuildOnEachOther(t *testing.T) {
	in := newPlanInput()
	in.accept("a", 98)
	in.accept("b", 99)
	body := in.plan().Body
	in.addReview(in.ID, "COMMENTED", thisHead, "").Body = body
	in.ID = "the-next"
	in.Findings[0].Body = "First, reworded."
	in.Findings[1].Body = "Second, reworded."
	in.queueAction("a", model.Rewrite)
	in.queueAction("b", model.Rewrite)
	last := in.plan().Updates[1]
	findings := post.Parse(last.Body).Findings
	checkEqual(t, "the findings", []string{findings[0].Body, findings[1].Body}, []string{"First, reworded.", "Second, reworded."})

	in.Findings[0].Body = strings.Repeat("x", 40_000)
	in.Findings[1].Body = strings.Repeat("y", 40_000)
	checkEqual(t, "the edit that would overfill it", in.plan().Dropped, []string{"action-1"})
}

func TestARefusedActionIsHeldUnlessItIsOptional(t *testing.T) {
	for name, tc := range map[string]struct {
		kind     model.ActionKind
		occasion string
		held     int
	}{
		"the user's resolve": {model.Resolve, "", 1},
		"a proposed resolve": {model.Resolve, "fixed", 0},
		"a proposed reply":   {model.Reply, "fixed", 1},
	} {
		in := newPlanInput()
		withThread(in, tc.kind)
		in.Actions[0].Occasion = tc.occasion
		plan := build(in.Queue, indexHost(in.pr), refusals{byKey: map[string]string{"action-0": "not permitted"}})
		if !plan.Empty() || len(plan.Held) != tc.held || len(plan.Notes) != 1-tc.held {
			t.Errorf("%s: %q, notes %v", name, outlineOf(plan), plan.Notes)
		}
	}
}

func TestAnEditGoesToTheReviewThatHoldsItsFinding(t *testing.T) {
	in := newPlanInput()
	for _, id := range []string{"a", "b"} {
		f := in.accept(id, 99)
		review := in.addReview(id, "COMMENTED", thisHead, "")
		review.Body, _ = post.Append(review.Body, headWriter.Finding(*f, false).Text)
		f.Body = "Reworded."
		in.queueAction(id, model.Rewrite)
	}
	var targets []string
	for _, u := range in.plan().Updates {
		targets = append(targets, u.target)
	}
	checkEqual(t, "the reviews that are edited", targets, []string{"review-a", "review-b"})
}
