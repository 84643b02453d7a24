package app_test

import (
	"slices"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

// during does something in another window, the first time that a submit calls a mutation.
func (s submitter) during(mutation string, act func(other submitter)) {
	other, done := s.synced(), false
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if !done && slices.Contains(r.Mutations, mutation) {
			done = true
			act(other)
		}
		return fakegithub.Fault{}
	})
}

func TestWhatIsTakenBackWhileASubmitRunsDoesNotGoOut(t *testing.T) {
	s, _ := newSubmitter(t).withEveryKindOfWrite(t)
	rejected, fixed, question := s.idOf("On a line."), s.idOf("Off the diff."), s.idOf("Is this right?")
	s.during("addPullRequestReviewThreadReply", func(other submitter) {
		other.did(other.Record.Decide(t.Context(), model.Rejected, "", rejected))
		other.did(other.Record.Mark(t.Context(), model.Addressed, fixed))
		other.did(other.Record.Unqueue(t.Context(), question, model.Reply))
		other.did(other.Record.Unqueue(t.Context(), question, model.Resolve))
		other.comment(20, "Never previewed.", "")
	})
	result := s.submit()

	s.myReviews(1)
	s.shows(1, "On the file.", "The body.")
	s.shows(0, "On a line.", "Off the diff.", "It is.", "Never previewed.")
	if s.threadSaying("Is this right?").Resolved || len(s.pr.Comments()) > 0 {
		t.Errorf("the thread was resolved, or a summary lists what was not posted: %+v", s.pr.Comments())
	}
	wantNote(t, result.Notes, rejected, "taken out of the pending review")
	s.hasPending(1)
}

func TestRejectingTheOnlyCommentWhileASubmitRunsKeepsItsApproval(t *testing.T) {
	for event, reviews := range map[model.Event]int{model.EventComment: 0, model.EventApprove: 1} {
		t.Run(string(event), func(t *testing.T) {
			s := newSubmitter(t)
			id := s.comment(12, "Regretted.", model.High)
			s.during("addPullRequestReview", func(other submitter) { other.did(other.Record.Decide(t.Context(), model.Rejected, "", id)) })
			s.submitWith(submission.Options{Event: event})
			s.myReviews(reviews)
			s.shows(0, "Regretted.")
		})
	}
}

func TestASeverityChangedAfterTheReviewLeftIsSentNext(t *testing.T) {
	s := newSubmitter(t)
	id := s.comment(12, "Stored.", model.Low)
	s.failAt("submitPullRequestReview", true, submission.Options{})
	_, _, err := s.Record.Edit(t.Context(), id, record.Edit{Change: func(r *record.Remark) { r.Severity = model.Critical }})
	s.must(err)
	s.submit()
	s.shows(1, "CRITICAL")
	s.shows(0, "LOW")
}

func TestAnEditIsNotSentForACommentThatWasRejectedBeforeItWasSeenToArrive(t *testing.T) {
	s := newSubmitter(t)
	id := s.comment(12, "First wording.", "")
	s.failAt("submitPullRequestReview", true, submission.Options{})
	s.reword(id, "Second wording.")
	s.did(s.Record.Decide(t.Context(), model.Rejected, "", id))
	s.writesNothing(func() { s.submit() })
}

func TestAnEditMadeOnOneMachineReachesTheOther(t *testing.T) {
	for place, line := range map[string]int{"in a thread": 12, "in the review's body": 250} {
		t.Run(place, func(t *testing.T) {
			laptop := newSubmitter(t)
			id := laptop.comment(line, "First wording.", model.Low)
			laptop.submit()
			desktop := laptop.onNewMachine()
			laptop.reword(id, "Second wording.")
			_, _, err := laptop.Record.Edit(t.Context(), id, record.Edit{Change: func(r *record.Remark) { r.Severity = model.High }})
			laptop.must(err)
			laptop.submit()
			if f := desktop.synced().state().Findings[0]; f.Body != "Second wording." || f.Severity != model.High {
				t.Errorf("the desktop has %s %q", f.Severity, f.Body)
			}
		})
	}
}
