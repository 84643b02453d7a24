package app_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

func saying(body string) record.Remark { return record.Remark{Wording: model.Wording{Body: body}} }

func TestCommentsLandWhereAndAsThePreviewShowed(t *testing.T) {
	gh := fakegithub.NewEnterprise(t, "git.example.test")
	repo := gh.Repository("acme/shop", fakegithub.Files{"pay.go": payCode(), "gone.go": "gone()\n", "a.txt": strings.Repeat("same\n", 20) + "old\n"})
	pr := repo.Open("Retry", fakegithub.Files{
		"pay.go": changedPayCode(), "gone.go": fakegithub.Deleted,
		"a.txt": fakegithub.Deleted, "日本 語.txt": strings.Repeat("same\n", 20) + "new\n",
	})
	s := submitter{t: t, gh: gh, pr: pr}.onNewMachine()
	places := map[string]record.Place{
		`say "hi" to C:\tmp \u001b`: {Path: "pay.go", Side: model.Right, Line: 12},
		"A range.":                  {Path: "pay.go", Side: model.Right, StartLine: 20, Line: 24},
		"The left side.":            {Path: "pay.go", Side: model.Left, StartLine: 30, Line: 31},
		"A deleted file.":           {Path: "gone.go", Side: model.Left, Line: 1},
		"A renamed file.":           {Path: "日本 語.txt", Side: model.Left, Line: 21},
		"A whole file.":             {Path: "pay.go", Side: model.Right},
	}
	for body, at := range places {
		s.commentAt(at, saying(body))
	}
	var shown submission.Preview
	s.writesNothing(func() {
		pr, err := s.Outbox.Reconcile(t.Context())
		s.must(err)
		shown, err = s.Outbox.Preview(t.Context(), pr, submission.SubmitOptions{})
		s.must(err)
	})
	_, err := s.Outbox.Submit(t.Context(), submission.SubmitOptions{}, &shown)
	s.must(err)

	for body, at := range places {
		thread := s.threadSaying(body)
		want := fakegithub.Place{Path: at.Path, Side: string(at.Side), StartLine: at.StartLine, Line: at.Line}
		posted := thread.Comments[0].Body
		if thread.Place != want || post.Visible(posted) != body || !slices.ContainsFunc(shown.Comments, func(c submission.Comment) bool { return c.Body == posted }) {
			t.Errorf("%q is at %+v as %q", body, thread.Place, posted)
		}
	}
	if review := s.myReviews(1)[0]; review.Body != shown.Body || review.Commit != pr.Head() || len(pr.Comments()) > 0 {
		t.Errorf("the review is %+v, with the comments %v", review, pr.Comments())
	}
}

func TestWhatChangedAfterThePreviewIsNotSent(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "Previewed.", "")
	shown, err := s.Outbox.Preview(t.Context(), s.state().Reading(), submission.SubmitOptions{})
	s.must(err)
	s.comment(13, "Added in another window.", "")
	s.writesNothing(func() {
		_, err := s.Outbox.Submit(t.Context(), submission.SubmitOptions{}, &shown)
		if obstacle, ok := errors.AsType[*submission.Obstacle](err); !ok || obstacle.Kind != submission.Changed {
			t.Errorf("got %v", err)
		}
	})
}

func TestWhatCannotGoInlineTakesTheNearestForm(t *testing.T) {
	for _, vanish := range []bool{false, true} {
		t.Run(fmt.Sprint("bad threads vanish: ", vanish), func(t *testing.T) {
			s := newSubmitter(t)
			s.gh.Configure(func(r *fakegithub.Rules) {
				r.BadThreadsVanish, r.Refuse = vanish, func(_ string, line int, _ string) bool { return line == 13 }
			})
			s.comment(12, "First.", "")
			refused := s.comment(13, "Second.", "")
			s.comment(14, "Third.", "")
			far := s.comment(258, "Ninety lines off.", "")
			across := s.commentAt(record.Place{Path: "pay.go", StartLine: 139, Line: 161}, record.Remark{Wording: model.Wording{Body: "Across hunks.", Suggestion: new("x()")}})
			notes := s.submit().Notes

			s.shows(1, "First.", "Second.", "Third.", "Ninety lines off.", "Across hunks.", "`pay.go:13`", "`pay.go:258`", "`pay.go:139-161`")
			s.shows(0, "```suggestion")
			if body := s.myReviews(1)[0].Body; !strings.Contains(body, "Second.") || !strings.Contains(body, "Ninety lines off.") {
				t.Errorf("the review's body is\n%s", body)
			}
			wantNote(t, notes, refused, "would not take it")
			wantNote(t, notes, far, "outside the diff")
			wantNote(t, notes, across, "lines 157-161")
			s.hasPending(0)
		})
	}
}

func TestOverlongTextStillArrivesAndNothingIsLost(t *testing.T) {
	s := newSubmitter(t)
	long := strings.Repeat("word ", 20_000)
	cut := s.comment(12, "Overlong. "+long, "")
	overflow := s.comment(250, "No room in the body. "+long[:20_000], "")
	s.must(s.Outbox.SetBody(t.Context(), "The body. "+long, ""))
	notes := s.submit().Notes

	s.shows(1, "Overlong.", "No room in the body.", "The body.")
	wantNote(t, notes, cut, "cut off")
	wantNote(t, notes, overflow, "goes on the file")
	wantNote(t, notes, "", "the review's body: it is too long")
	state := s.state()
	if f, _ := state.Finding(cut); len(f.Body) < len(long) || len(state.Drafts) != 1 || len(state.Drafts[0].Body) < len(long) {
		t.Error("the whole of a text that was cut is no longer stored")
	}
}

func TestCommentsFollowAForcePushButAnApprovalDoesNot(t *testing.T) {
	s := newSubmitter(t)
	id := s.comment(12, "Moves.", "")
	s.pr.ForcePush("Insert", fakegithub.Files{"pay.go": "a()\nb()\nc()\nd()\ne()\n" + changedPayCode()})
	s.isStopped(submission.Options{Event: model.EventApprove}, submission.HeadMoved)

	wantNote(t, s.submit().Notes, id, "now at pay.go:17")
	if thread, review := s.threadSaying("Moves."), s.myReviews(1)[0]; thread.Line != 17 || review.Commit != s.pr.Head() || review.State != "COMMENTED" {
		t.Errorf("it is on line %d of %+v", thread.Line, review)
	}
}

func TestAPushInTheMiddleOfASubmitMisplacesNothing(t *testing.T) {
	s := newSubmitter(t)
	for line := 10; line < 50; line++ {
		s.comment(line, fmt.Sprintf("On new%d.", line), "")
	}
	pushed := false
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if !pushed && slices.Contains(r.Mutations, "addPullRequestReviewThread") {
			pushed = true
			s.pr.Push("Insert", fakegithub.Files{"pay.go": "a()\n" + changedPayCode()})
		}
		return fakegithub.Fault{}
	})
	s.submit()
	s.myReviews(1)
	for line := 10; line < 50; line++ {
		text := fmt.Sprintf("On new%d.", line)
		s.shows(1, text)
		if s.threadSaying(text).Line != line+1 {
			t.Errorf("%q is on line %d", text, s.threadSaying(text).Line)
		}
	}
}

func TestAMergeOrAPushRightAfterTheReviewDoesNotStopItsSummary(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "Minor.", model.Low)
	approve := submission.Options{Event: model.EventApprove}
	s.failAt("submitPullRequestReview", true, approve)
	s.pr.Push("More", fakegithub.Files{"more.go": "more()\n"})
	s.pr.Close()
	s.submitWith(approve)
	s.myReviews(1)
	s.summary()

	// Asked again, it must not pass for an approval of the new head.
	s.isStopped(approve, submission.HeadMoved)
}

func TestWhatGitHubWouldNotAllowIsExplainedFirst(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "Late.", "")
	s.signIn("author", fakegithub.CanResolve, 0)
	s.isStopped(submission.Options{Event: model.EventApprove}, submission.OwnPullRequest)

	s.signIn("reviewer", fakegithub.CanResolve, 0)
	s.pr.Close()
	s.isStopped(submission.Options{}, submission.Closed)
	s.submitWith(submission.Options{AllowClosed: true})
	s.shows(1, "Late.")
}

func TestARefusedApprovalLeavesNoDraftAndIsNotTriedAgain(t *testing.T) {
	s := newSubmitter(t)
	s.signIn(fakegithub.ActionsBot, fakegithub.CanResolve, 0)
	s.comment(12, "Still pending.", "")
	if _, err := s.try(submission.Options{Event: model.EventApprove}); err == nil || !strings.Contains(err.Error(), "not permitted to approve") || len(s.pr.Reviews()) > 0 {
		t.Fatalf("got %v, and the reviews %+v", err, s.pr.Reviews())
	}
	s.submit()
	s.shows(1, "Still pending.")
}

func TestATokenThatCannotReviewPostsTheSummaryAlone(t *testing.T) {
	s := newSubmitter(t)
	s.signIn("reviewer", fakegithub.CanComment, 0)
	s.comment(12, "The only copy.", "")
	wantNote(t, s.submit().Notes, "", "cannot review")
	s.myReviews(0)
	s.hasPending(0)

	other := s.onNewMachine()
	other.comment(13, "With a better token.", model.Low)
	other.submit()
	if summary := s.summary().Body; strings.Count(summary, "The only copy.") != 1 || !strings.Contains(summary, "With a better token.") {
		t.Errorf("the summary is\n%s", summary)
	}
	s.shows(0, "The only copy.")
}

func TestTheSummaryIsOneCommentRewrittenInPlace(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "First.", model.High)
	s.did(s.Record.Decide(t.Context(), model.Rejected, "", s.comment(13, "Rejected.", model.Critical)))
	s.submit()
	first := s.summary()
	s.comment(14, "Second.", model.Medium)
	s.submit()
	if second := s.summary(); second.ID != first.ID || !strings.Contains(second.Body, "score 80") || strings.Contains(second.Body, "Rejected.") {
		t.Errorf("the summary is now %+v", second)
	}

	s.pr.Delete(first.ID)
	s.must(s.Record.SetSummary(t.Context(), false))
	s.writesNothing(func() { s.submit() })
	s.must(s.Record.SetSummary(t.Context(), true))
	s.submit()
	s.pr.Comment("reviewer", s.summary().Body) // as from a second machine at the same moment
	s.submit()

	s.pr.Edit("author", s.summary().ID, "A maintainer's words.\n\n"+s.summary().Body)
	s.comment(15, "Third.", model.Low)
	wantNote(t, s.submit().Notes, "", "summary was edited")
	if !strings.HasPrefix(s.summary().Body, "A maintainer's words.") {
		t.Error("someone's edit was overwritten")
	}
	s.myReviews(3)
}

func TestFindingsInAReviewsBodyAreEditedAndBadgedThere(t *testing.T) {
	s := newSubmitter(t)
	fixed, edited := s.comment(250, "Soon fixed.", model.High), s.comment(260, "First wording.", model.Low)
	s.must(s.Outbox.SetBody(t.Context(), "The body.", ""))
	s.submit()

	s.did(s.Record.Mark(t.Context(), model.Addressed, fixed))
	s.reword(edited, "Second wording.")
	s.submit()
	s.myReviews(1)
	s.shows(1, "The body.", "Soon fixed.", "Second wording.", "**RESOLVED**")
	s.hasPending(0)
	s.writesNothing(func() { s.onNewMachine().submit() })

	review := s.myReviews(1)[0]
	s.pr.Edit("reviewer", review.ID, "Polished. "+review.Body)
	s.reword(edited, "Third wording.")
	s.writesNothing(func() {
		wantNote(t, s.submitWith(submission.Options{NoSummary: true}).Notes, edited, "edited on GitHub")
	})
}

func TestAnUnsentFindingThatAPushClosedIsNamedAndCanStillBeSent(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "My own words.", model.Low)
	anchor, placement, err := s.Record.Anchor(t.Context(), record.Place{Path: "pay.go", Line: 12})
	s.must(err)
	_, err = s.Record.Merger().Merge(t.Context(), lifecycle.Matcher{}, []model.Finding{{
		Source: model.FromModel, Wording: model.Wording{Body: "About a line that goes."}, Tracking: model.Tracking{Anchor: anchor, Placement: placement},
	}})
	s.must(err)
	id := s.idOf("a line that goes")
	s.did(s.Record.Decide(t.Context(), model.Accepted, "", id))
	without := strings.Replace(changedPayCode(), "new12()\n", "", 1)
	s.pr.Push("Delete", fakegithub.Files{"pay.go": without})
	notes := s.submit().Notes
	wantNote(t, notes, id, "leaves the pending review")
	wantNote(t, notes, id, "mark "+id+" new")
	s.shows(1, "My own words.")
	s.synced().hasPending(0)

	s.pr.Push("More", fakegithub.Files{"more.go": "more()\n"})
	s = s.synced()
	if notes := s.submit().Notes; len(notes) > 0 {
		t.Errorf("the next round was told again: %v", notes)
	}
	s.did(s.Record.Mark(t.Context(), model.New, id))
	s.submit()
	s.shows(1, "About a line that goes.", "My own words.")
}
