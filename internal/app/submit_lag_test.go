package app_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

// lagging makes some readings after each write miss it, and loses the reply to one write.
func (s submitter) lagging(readings, lostWrite int) {
	behind, writes := 0, 0
	s.t.Cleanup(func() { s.gh.Intercept(nil) })
	s.gh.Configure(func(r *fakegithub.Rules) { r.Replicated = true })
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		switch {
		case r.Writes():
			behind = readings
			writes++
			if writes == lostWrite {
				return fakegithub.Fault{Failure: fakegithub.BadGateway, Applied: true}
			}
		case r.Name == "PullRequest" && behind > 0:
			behind--
			return fakegithub.Fault{Behind: 1}
		}
		return fakegithub.Fault{}
	})
}

func TestReadsThatLagBehindWritesCauseNoSecondWrite(t *testing.T) {
	s := newSubmitter(t)
	for line := 10; line < 40; line++ {
		s.comment(line, fmt.Sprintf("On line %d.", line), "high")
	}
	s.lagging(4, 0)
	s.submit()
	s.myReviews(1)
	s.summary()
	s.shows(1, "On line 10.", "On line 39.")
	if writes := len(s.gh.Writes()); writes != 4 {
		t.Errorf("%d writes, want the draft, its last comments, the submit and the summary", writes)
	}
}

func TestALostReplyAndLaggingReadsTogetherPublishNothingTwice(t *testing.T) {
	machine := newSubmitter(t)
	for lost, write := range []string{"the draft", "a comment", "a reply", "the submit", "a resolve", "the summary"} {
		t.Run(write, func(t *testing.T) {
			s, texts := machine.withEveryKindOfWrite(t)
			s.lagging(2, lost+1)
			s.submitWith(requestChanges)
			if published := s.myReviews(1)[0]; published.State != "CHANGES_REQUESTED" {
				t.Errorf("the review is %s", published.State)
			}
			s.shows(1, texts...)
			s.summary()
			s.hasPending(0)
		})
	}
	submitted := false
	for _, r := range machine.gh.Writes() {
		if slices.Contains(r.Mutations, "deletePullRequestReviewComment") && submitted {
			t.Error("a second copy was published before it was removed")
		}
		submitted = slices.Contains(r.Mutations, "submitPullRequestReview") || (submitted && !slices.Contains(r.Mutations, "addPullRequestReview"))
	}
}

// landsLate has the first call of a mutation time out, and take effect at the last moment.
func (s submitter) landsLate(mutation string) {
	failed := false
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if failed || !slices.Contains(r.Mutations, mutation) {
			return fakegithub.Fault{}
		}
		failed = true
		return fakegithub.Fault{Failure: fakegithub.BadGateway, LandsBefore: "submitPullRequestReview"}
	})
}

func TestAWriteThatLandsAfterItsRetryIsTakenAway(t *testing.T) {
	for _, mutation := range []string{"addPullRequestReviewThread", "addPullRequestReviewThreadReply"} {
		t.Run(mutation, func(t *testing.T) {
			s, texts := newSubmitter(t).withEveryKindOfWrite(t)
			s.landsLate(mutation)
			s.submit()
			s.shows(1, texts...)
			s.writesNothing(func() { s.submit() })
		})
	}
}

func TestASecondCopyStaysIfSomeoneAnsweredItOrTheUserMadeIt(t *testing.T) {
	s := newSubmitter(t)
	s.comment(0, "On the file.", "")
	s.landsLate("addPullRequestReviewThread")
	_, err := s.SubmitUnseen(t.Context(), submission.SubmitOptions{Progress: func(p submission.Progress) {
		if p.Doing == "tidying up" {
			s.gh.Intercept(func(fakegithub.Request) fakegithub.Fault { return fakegithub.Fault{Failure: fakegithub.Drop} })
		}
	}})
	s.gh.Intercept(nil)
	if err == nil {
		t.Fatal("the submit was not interrupted")
	}
	threads := s.pr.Threads()
	s.pr.Reply("author", threads[1].ID, "Which part?")
	s.pr.StartThread("reviewer", fakegithub.Place{Path: "pay.go", Line: 12}, threads[0].Comments[0].Body)
	s.submit()
	if all := s.onShow(); strings.Count(all, "On the file.") != 2 || !strings.Contains(all, "Which part?") || s.pr.Threads()[0].ID != threads[1].ID {
		t.Errorf("want the answered copy and the user's own, got %+v", s.pr.Threads())
	}
}

func TestATokenThatMayNotSeeCommitsStillSubmits(t *testing.T) {
	s := newSubmitter(t)
	s.comment(10, "Why?", "")
	s.gh.Configure(func(r *fakegithub.Rules) { r.Hidden = []string{"PullRequestReview.commit", "PullRequestCommit.commit"} })
	s.submit()
	s.myReviews(1)
	s.shows(1, "Why?")
}

func TestAReadingThatGoesBackInTimeDeletesNothingThatWasPublished(t *testing.T) {
	s := newSubmitter(t)
	s.pr.StartThread("author", fakegithub.Place{Path: "pay.go", Line: 12}, "Is this safe?")
	s = s.synced()
	s.did(s.Record.Reply(t.Context(), s.idOf("Is this safe?"), "It is."))
	s.gh.Configure(func(r *fakegithub.Rules) { r.Replicated = true })
	var behind []int // each next reading: from before the reply, and then from before the submit
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		switch {
		case slices.Contains(r.Mutations, "submitPullRequestReview") && behind == nil:
			behind = []int{2, 2}
			return fakegithub.Fault{Failure: fakegithub.BadGateway, Applied: true}
		case r.Name == "PullRequest" && len(behind) > 0:
			defer func() { behind = behind[1:] }()
			return fakegithub.Fault{Behind: behind[0]}
		}
		return fakegithub.Fault{}
	})
	s.submit()
	s.myReviews(1)
	s.shows(1, "It is.")
}

// missing makes the next readings miss the last few writes.
func (s submitter) missing(writes, readings int) {
	s.t.Cleanup(func() { s.gh.Intercept(nil) })
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		switch {
		case r.Writes():
			writes++
		case r.Name == "PullRequest" && readings > 0:
			readings--
			return fakegithub.Fault{Behind: writes}
		}
		return fakegithub.Fault{}
	})
}

func TestTheSubmitAfterACrashIsNotFooledByReadingsFromBeforeIt(t *testing.T) {
	machine := newSubmitter(t)
	machine.gh.Configure(func(r *fakegithub.Rules) { r.Replicated = true })
	for missed, reading := range []string{"the whole draft", "a draft with no reply", "a draft just begun", "no draft"} {
		t.Run(reading, func(t *testing.T) {
			s, texts := machine.withEveryKindOfWrite(t)
			s.failAt("submitPullRequestReview", true, submission.Options{})
			published := s.threadSaying("On a line.").ID
			s.reword(s.idOf("On a line."), "On a line. Reworded.")

			s.missing(missed+1, 3)
			s.submit()
			s.submit()
			s.myReviews(1)
			s.shows(1, texts...)
			s.hasPending(0)
			if s.threadSaying("Reworded.").ID != published {
				t.Error("the published comment was replaced, not edited")
			}
		})
	}
}

func TestADraftThatWasNeverSubmittedAndIsGoneIsSentAgain(t *testing.T) {
	s := newSubmitter(t)
	s.comment(10, "Why?", "")
	s.failAt("submitPullRequestReview", false, submission.Options{})
	s.onNewMachine().submitWith(submission.Options{Draft: submission.DiscardDraft})
	s.submit()
	s.myReviews(1)
	s.shows(1, "Why?")
}

func TestTakingEverythingBackAfterALostSubmitEndsWell(t *testing.T) {
	s := newSubmitter(t)
	id := s.comment(10, "Why?", "")
	other := s.synced()
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if !slices.Contains(r.Mutations, "submitPullRequestReview") {
			return fakegithub.Fault{}
		}
		other.did(other.Record.Decide(t.Context(), model.Rejected, "", id))
		return fakegithub.Fault{Failure: fakegithub.BadGateway}
	})
	s.submit()
	s.myReviews(0)
}

func TestAReadingFromBeforeAnEditDoesNotTakeItBack(t *testing.T) {
	for place, line := range map[string]int{"a thread": 10, "the review's body": 250} {
		t.Run(place, func(t *testing.T) {
			s := newSubmitter(t)
			s.gh.Configure(func(r *fakegithub.Rules) { r.Replicated = true })
			id := s.comment(line, "First words.", "")
			s.submit()
			s.reword(id, "Second words.")
			s.submit()
			s.missing(1, 1)
			for range 2 {
				if f, _ := s.synced().state().Finding(id); f.Body != "Second words." || len(f.Versions) != 1 {
					t.Errorf("it says %q, and earlier %+v", f.Body, f.Versions)
				}
			}
		})
	}
}
