package app_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestAnAnswerIsShownBeforeAnActionOnItsThreadGoesOut(t *testing.T) {
	s := newSubmitter(t)
	id := s.comment(12, "Why?", "")
	s.submit()
	s.did(s.Record.SetResolved(t.Context(), id, true))
	s.pr.Reply("author", s.threadSaying("Why?").ID, "Wait, it is worse than that.")

	var unread []submission.Answer
	s.writesNothing(func() { unread = s.submit().Unread })
	if len(unread) != 1 || unread[0].Body != "Wait, it is worse than that." {
		t.Fatalf("shown: %+v", unread)
	}
	s.must(s.Outbox.ReadAnswers(t.Context(), unread))
	s.submit()
	s.myReviews(1)
	if !s.threadSaying("Why?").Resolved {
		t.Error("the thread is still open")
	}
}

func TestOnlySendsOneThingAndKeepsTheRest(t *testing.T) {
	s, texts := newSubmitter(t).withReplies(2)
	s.comment(20, "Later.", "")
	s.must(s.Outbox.SetBody(t.Context(), "The body.", ""))
	s.submitWith(submission.Options{Only: []string{s.idOf("Question 1?")}})
	s.shows(1, texts[1])
	s.shows(0, texts[0], "Later.", "The body.")
	s.submit()
	s.shows(1, texts[0], texts[1], "Later.", "The body.")
}

func TestQueuedActionsCanBeTakenBack(t *testing.T) {
	s, texts := newSubmitter(t).withReplies(1)
	ctx, id := t.Context(), s.idOf("Question 0?")
	s.did(s.Record.Reply(ctx, id, texts[0]))
	s.hasPending(1)
	s.did(s.Record.SetResolved(ctx, id, true))
	s.did(s.Record.SetResolved(ctx, id, false))
	undo, err := s.Record.Reply(ctx, id, "Undone.")
	s.must(err)
	s.must(undo(ctx))
	s.did(s.Record.Unqueue(ctx, id, model.Reply))
	s.writesNothing(func() { s.submit() })

	if _, err := s.Record.SetResolved(ctx, s.comment(20, "Unposted.", ""), true); err == nil || !strings.Contains(err.Error(), "not posted") {
		t.Errorf("resolving an unposted finding: %v", err)
	}
}

func TestAReplyToADeletedThreadKeepsItsText(t *testing.T) {
	s, _ := newSubmitter(t).withReplies(1)
	id := s.idOf("Question 0?")
	s.pr.Delete(s.threadSaying("Question 0?").Comments[0].ID)
	s.writesNothing(func() { wantNote(t, s.submit().Held, id, "no longer on GitHub") })
	s.hasPending(1)
	s.did(s.Record.Unqueue(t.Context(), id, model.Reply))
	s.hasPending(0)
}

func TestAPostedCommentIsEditedUnlessSomeoneElseWasFirst(t *testing.T) {
	s := newSubmitter(t)
	s.pr.StartThread("reviewer", fakegithub.Place{Path: "pay.go", Line: 11}, "Typed in the browser.")
	s = s.synced()
	free, taken := s.comment(12, "Free.", model.Low), s.comment(13, "Taken.", model.Low)
	s.submit()
	s.reword(free, "Reworded here.")
	s.reword(taken, "Would overwrite.")
	s.reword(s.idOf("Typed in the browser."), "Mended in the terminal.")
	theirs := s.threadSaying("Taken.").Comments[0]
	s.pr.Edit("author", theirs.ID, strings.Replace(theirs.Body, "Taken.", "Edited there.", 1))

	wantNote(t, s.submit().Notes, taken, "edited on GitHub")
	s.shows(1, "Reworded here.", "Edited there.", "Mended in the terminal.")
	s.myReviews(2)
	s.hasPending(0)
}

func TestARoundWithNothingNewOnlyEditsInPlace(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "Stays.", model.High)
	fixed := s.comment(100, "Gets fixed.", model.Medium)
	s.submit()
	s.pr.Push("Fix", fakegithub.Files{"pay.go": strings.Replace(changedPayCode(), "new100()", "new100(ctx)", 1)})
	s = s.synced()
	s.did(s.Record.Mark(t.Context(), model.Addressed, fixed))

	s.signIn("reviewer", fakegithub.CanReview, 0)
	result := s.submit()
	wantNote(t, result.Notes, fixed, "resolve was left for later")
	s.myReviews(1)
	s.shows(1, "PERSISTS (round 2)", "RESOLVED")
	if summary := post.Visible(s.summary().Body); !strings.Contains(summary, "score 85 (+5) · round 2") || len(result.Held) > 0 {
		t.Errorf("held %v; the summary is\n%s", result.Held, summary)
	}

	s.signIn("reviewer", fakegithub.CanResolve, 0)
	s.did(s.Record.Reply(t.Context(), fixed, ""))
	s.submit()
	if thread := s.threadSaying("Gets fixed."); !thread.Resolved || len(thread.Comments) != 2 || !strings.Contains(thread.Comments[1].Body, "round 2") {
		t.Errorf("the thread is %+v", thread)
	}
	s.writesNothing(func() { s.onNewMachine().submit() })
}
