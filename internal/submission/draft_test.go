package submission

import (
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// withDraft queues a comment, and has a submit's draft hold it.
func withDraft(in *planInput, submissionID string) (*model.Review, *model.Comment) {
	f := in.accept("a", 12)
	return in.addReview(submissionID, "PENDING", thisHead, ""), in.addPending(headWriter.Finding(*f, true).Text)
}

func withBrowserDraft(in *planInput, choice DraftChoice) *model.Review {
	in.Draft = choice
	in.pr.Reviews = []model.Review{{Comment: ownComment("browser", "Typed there."), State: "PENDING", Commit: thisHead}}
	in.addPending("From the browser.")
	return &in.pr.Reviews[0]
}

func TestWhatBecomesOfADraft(t *testing.T) {
	const (
		deletes = "Delete: your pending review on GitHub, with 1 comment"
		blocked = oneComment + "; Obstacle: other_draft"
	)
	idleFor := func(idle time.Duration) func(*planInput) {
		return func(in *planInput) {
			draft, comment := withDraft(in, "another-machine")
			draft.CreatedAt = readAt.Add(-time.Hour)
			comment.CreatedAt = readAt.Add(-idle)
		}
	}
	oursAt := func(commit string) func(*planInput) {
		return func(in *planInput) {
			draft, _ := withDraft(in, in.ID)
			draft.Commit = commit
		}
	}
	browser := func(choice DraftChoice, commit string) func(*planInput) {
		return func(in *planInput) {
			in.accept("a", 12)
			withBrowserDraft(in, choice).Commit = commit
			in.pr.FetchedAt = readAt.Add(time.Hour)
		}
	}
	checkPlans(t, map[string]planCase{
		"ours":                        {oursAt(thisHead), oneComment, ""},
		"ours, with a hidden commit":  {oursAt(""), oneComment, ""},
		"ours, of another commit":     {oursAt(otherHead), oneComment + "; " + deletes, ""},
		"ours, with nothing to send":  {func(in *planInput) { withDraft(in, in.ID); in.Findings = nil }, deletes, ""},
		"ours, with the user's words": {func(in *planInput) { withDraft(in, in.ID); in.addPending("Mine.") }, blocked, ""},
		"ours, re-pointed by a force-push": {
			func(in *planInput) {
				in.addReview(in.ID, "PENDING", otherHead, "").Commit = thisHead
				in.addPending(headWriter.Finding(*in.accept("a", 12), true).Text)
			}, oneComment + "; " + deletes, "",
		},
		"another machine's, in use":        {idleFor(10*time.Minute - time.Second), blocked, ""},
		"another machine's, idle":          {idleFor(10 * time.Minute), oneComment + "; " + deletes, ""},
		"the browser's, however idle":      {browser(KeepDraft, thisHead), blocked, ""},
		"the browser's, discarded":         {browser(DiscardDraft, thisHead), oneComment + "; " + deletes, ""},
		"the browser's, included":          {browser(IncludeDraft, thisHead), oneComment + "; Comment: from the browser", ""},
		"the browser's, of another commit": {browser(IncludeDraft, otherHead), blocked, ""},
		"the browser's, with no review":    {func(in *planInput) { withBrowserDraft(in, KeepDraft) }, "", ""},
	})
}

func TestAnIncludedDraftKeepsTheWordsTypedInBothPlaces(t *testing.T) {
	for body, want := range map[string]string{"": "Typed there.", "Typed here.": "Typed there.\n\nTyped here."} {
		in := newPlanInput()
		in.Body = body
		withBrowserDraft(in, IncludeDraft)
		checkEqual(t, "the body", post.Visible(in.plan().Body), want)
	}
}

func TestTheStateOfASubmitFollowsFromItsDraft(t *testing.T) {
	reworded := func(in *planInput) {
		withDraft(in, in.ID)
		in.Findings[0].Body = "Reworded."
	}
	sealed := func(in *planInput) {
		reworded(in)
		in.Sealed = []string{in.pr.Reviews[0].ID}
	}
	for name, tc := range map[string]struct {
		given func(*planInput)
		state loopState
		left  int
	}{
		"nothing queued":   {func(*planInput) {}, stateFinished, 0},
		"no draft":         {func(in *planInput) { in.accept("a", 12).Severity = model.Low }, stateStarting, 3},
		"a whole draft":    {func(in *planInput) { withDraft(in, in.ID) }, stateSubmitting, 1},
		"an outdated text": {reworded, stateFilling, 3},
		"a sealed draft":   {sealed, stateReplacing, 3},
		"a sealed draft that the user added to": {
			func(in *planInput) { sealed(in); in.addPending("Mine."); in.Draft = IncludeDraft }, stateFilling, 3,
		},
		"a comment that the user edited there": {
			func(in *planInput) {
				reworded(in)
				in.pr.Threads[0].Comments[0].Body += "\n\nMore."
				in.Draft = IncludeDraft
			}, stateSubmitting, 1,
		},
		"a comment that is there twice": {
			func(in *planInput) { _, c := withDraft(in, in.ID); in.addPending(c.Body) }, stateFilling, 2,
		},
		"an outdated text from another machine": {
			func(in *planInput) { reworded(in); in.ID = "later"; in.Draft = IncludeDraft }, stateFilling, 3,
		},
		"a comment that only another machine has": {
			func(in *planInput) { withDraft(in, "another"); in.Findings = nil; in.Draft = IncludeDraft }, stateSubmitting, 1,
		},
		"an outdated reply from another machine": {
			func(in *planInput) {
				withThread(in, model.Reply)
				in.addReview("another", "PENDING", thisHead, "")
				in.addPending(headWriter.Reply(model.Action{UID: "action-0", Body: "Earlier words."}).Text)
				in.Draft = IncludeDraft
			}, stateFilling, 3,
		},
		"a resolve and a spare copy": {
			func(in *planInput) { withThread(in, model.Resolve); in.publish(in.Findings[0]) }, stateUpdating, 2,
		},
		"a draft in the way": {func(in *planInput) { withDraft(in, "another") }, stateBlocked, 2},
		"a draft given up":   {func(in *planInput) { withDraft(in, "another"); in.Draft = DiscardDraft }, stateDiscarding, 3},
		"only a resolve": {
			func(in *planInput) { in.publish(*in.accept("a", 12)); in.queueAction("a", model.Resolve) }, stateUpdating, 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			in := newPlanInput()
			tc.given(in)
			plan := in.plan()
			checkEqual(t, "the state", stateOf(plan, in.Queue), tc.state)
			checkEqual(t, "the writes left", plan.writesLeft(in.Queue), tc.left)
		})
	}
}

func TestNothingInADraftHasArrived(t *testing.T) {
	in := newPlanInput()
	draft, comment := withDraft(in, in.ID)
	if got := Arrived(in.pr, in.ID); got.Review != nil || len(got.Postings) > 0 {
		t.Errorf("while pending: %+v", got)
	}
	draft.State = "COMMENTED"
	comment.Pending = false
	if got := Arrived(in.pr, in.ID); got.Review == nil || got.Postings["uid-a"].CommentID != comment.ID {
		t.Errorf("once submitted: %+v", got)
	}
}

func TestWhichOfTwoPublishedCopiesIsDeleted(t *testing.T) {
	answer := func(t *model.Thread) { t.Comments = append(t.Comments, model.Comment{ID: "answer-" + t.ID}) }
	for name, tc := range map[string]struct {
		given func(first, second *model.Thread)
		want  []string
	}{
		"neither is used":      {func(_, _ *model.Thread) {}, []string{"comment-1"}},
		"one is answered":      {func(_, second *model.Thread) { answer(second) }, []string{"comment-0"}},
		"one is resolved":      {func(_, second *model.Thread) { second.Resolved = true }, []string{"comment-0"}},
		"one is edited":        {func(_, second *model.Thread) { second.Comments[0].Body += "\n\nMore." }, []string{"comment-0"}},
		"both are used":        {func(first, second *model.Thread) { answer(first); answer(second) }, nil},
		"the user's own paste": {func(_, second *model.Thread) { second.Comments[0].ReviewID = "another" }, nil},
		"their reviews are unknown": {
			func(first, second *model.Thread) { first.Comments[0].ReviewID = ""; second.Comments[0].ReviewID = "" }, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			in := newPlanInput()
			in.publish(*in.accept("a", 12))
			in.publish(in.Findings[0])
			tc.given(&in.pr.Threads[0], &in.pr.Threads[1])
			var deleted []string
			for _, d := range in.plan().Deletions {
				deleted = append(deleted, d.id)
			}
			checkEqual(t, "the deletions", deleted, tc.want)
		})
	}
}
