package app_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func fromWorkbench() submission.Options { return submission.Options{PreferPlain: true} }

func TestTheUsersOwnCommentsGoAsTheyWroteThem(t *testing.T) {
	t.Parallel()
	s := newSubmitter(t)
	s.comment(12, "A nit.", model.Low)
	s.comment(14, "This blocks.", "")
	s.submitWith(fromWorkbench())
	if got := post.Visible(s.threadSaying("A nit.").Comments[0].Body); got != "🔵 **LOW**\n\nA nit." {
		t.Errorf("the comment reads %q", got)
	}
	if got := post.Visible(s.myReviews(1)[0].Body); got != "" {
		t.Errorf("the body reads %q", got)
	}

	s.pr.Push("More", fakegithub.Files{"more.go": "more\n"})
	for _, machine := range []submitter{s.synced(), s.onNewMachine()} {
		machine.hasPending(0)
		machine.writesNothing(func() { machine.submit() })
	}

	s = s.synced()
	s.must(s.Record.SetSummary(t.Context(), true))
	s.submitWith(fromWorkbench())
	s.shows(1, "PERSISTS")
	s.summary()
}

func TestTheChoiceOfNoSummaryBindsTheCommand(t *testing.T) {
	t.Parallel()
	s := newSubmitter(t)
	s.must(s.Record.SetSummary(t.Context(), false))
	s.comment(12, "A nit.", model.Low)
	s.submit()
	s.shows(0, "<sub>")
	if comments := s.pr.Comments(); len(comments) > 0 {
		t.Errorf("posted %+v", comments)
	}
}

func TestAnApprovalOffersToCloseWhatTheAuthorResolved(t *testing.T) {
	t.Parallel()
	s := newSubmitter(t)
	id := s.comment(12, "This leaks.", model.High)
	s.comment(14, "And this?", "")
	s.submit()
	s.pr.Resolve("author", s.threadSaying("This leaks.").ID)

	approve := submission.SubmitOptions{Options: submission.Options{Event: model.EventApprove}}
	pr, err := s.Outbox.Reconcile(t.Context())
	s.must(err)
	preview, err := s.Outbox.Preview(t.Context(), pr, approve)
	s.must(err)
	if len(preview.Closable) != 1 || preview.Closable[0].FindingID != id {
		t.Fatalf("offers %v", preview.Closable)
	}
	s.did(s.Outbox.CloseResolved(t.Context(), preview.Plan))
	if got := s.submitWith(approve.Options).Counts(); !strings.HasPrefix(got, "an approval") {
		t.Errorf("sent %s", got)
	}
	if summary := s.summary().Body; !strings.Contains(summary, "- [x]") || strings.Contains(summary, "- [ ]") {
		t.Errorf("the summary contradicts the thread:\n%s", summary)
	}
}

func TestTalkEndsNoRoundAndLeavesThePendingReviewOnArrival(t *testing.T) {
	t.Parallel()
	s := newSubmitter(t)
	for range 2 {
		_, _, err := s.Record.Comment(t.Context(), "On it.")
		s.must(err)
	}
	s.hasPending(1)
	s.failAt("addComment", true, submission.Options{})
	s.writesNothing(func() { s.submit() })
	s.hasPending(0)
	_, _, err := s.Record.Comment(t.Context(), "Done.")
	s.must(err)
	s.submit()
	if len(s.pr.Comments()) != 2 || s.state().Round().Ended() {
		t.Errorf("comments %+v, round %+v", s.pr.Comments(), s.state().Round())
	}
}
