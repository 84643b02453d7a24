package app_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

// withEveryKindOfWrite opens another pull request of the same change, and queues
// a review that needs every kind of write. It returns the texts to look for.
func (s submitter) withEveryKindOfWrite(t *testing.T) (submitter, []string) {
	s.t, s.pr = t, s.pr.Repo.Propose(fakegithub.Proposal{Author: "author", Branch: s.pr.Branch})
	s.pr.StartThread("author", fakegithub.Place{Path: "pay.go", Line: 11}, "Is this right?")
	s = s.synced()
	s.comment(12, "On a line.", model.High)
	s.comment(0, "On the file.", "")
	s.comment(250, "Off the diff.", model.Low)
	question := s.idOf("Is this right?")
	s.did(s.Record.Reply(t.Context(), question, "It is."))
	s.did(s.Record.SetResolved(t.Context(), question, true))
	s.must(s.Outbox.SetBody(t.Context(), "The body.", ""))
	return s, []string{"On a line.", "On the file.", "Off the diff.", "It is.", "The body."}
}

var requestChanges = submission.Options{Event: model.EventRequestChanges}

type submitFault struct {
	failure fakegithub.Failure
	// dies ends the submit there and then, as kill -9 would.
	dies bool
}

func TestEveryFaultAtEveryRequestEndsInOneReview(t *testing.T) {
	first := newSubmitter(t)
	first.gh.Configure(func(r *fakegithub.Rules) { r.Window = 0 })
	clean, _ := first.withEveryKindOfWrite(t)
	start := len(first.gh.Requests())
	clean.submitWith(requestChanges)
	requests := first.gh.Requests()[start:]

	for _, f := range []submitFault{
		{fakegithub.Hang, true}, {fakegithub.Drop, false}, {fakegithub.ServerError, false}, {fakegithub.BadGateway, false},
		{fakegithub.RateLimit, false}, {fakegithub.QuotaSpent, false}, {fakegithub.GraphQLFault, false},
	} {
		t.Run(string(f.failure), func(t *testing.T) {
			t.Parallel()
			machine := newSubmitter(t)
			machine.gh.Configure(func(r *fakegithub.Rules) { r.Window = 0 })
			for n, request := range requests {
				name := fmt.Sprintf("request %d %s%v", n, request.Name, request.Mutations)
				t.Run(name, func(t *testing.T) { machine.survives(t, f, n, false) })
				if request.Writes() {
					t.Run(name+" applied", func(t *testing.T) { machine.survives(t, f, n, true) })
				}
			}
		})
	}
}

// survives submits with a fault at the nth request, and then once more.
func (s submitter) survives(t *testing.T, f submitFault, n int, applied bool) {
	s, texts := s.withEveryKindOfWrite(t)
	ctx, kill := context.WithCancel(t.Context())
	defer kill()
	var met atomic.Bool
	at := len(s.gh.Requests()) + n
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if r.Index != at {
			return fakegithub.Fault{}
		}
		met.Store(true)
		if f.dies {
			return fakegithub.Fault{Failure: f.failure, Applied: applied, Then: kill}
		}
		return fakegithub.Fault{Failure: f.failure, Applied: applied}
	})
	_, err := s.SubmitUnseen(ctx, submission.SubmitOptions{Options: requestChanges})
	if !met.Load() || (err != nil && !f.dies && n > 0) {
		t.Errorf("the fault was met: %v; the submit did not get over it: %v", met.Load(), err)
	}
	s.submitWith(requestChanges)

	if state := s.myReviews(1)[0].State; state != "CHANGES_REQUESTED" {
		t.Errorf("the review is %s", state)
	}
	s.shows(1, texts...)
	if !s.threadSaying("Is this right?").Resolved || !strings.Contains(s.summary().Body, "#discussion_r") {
		t.Errorf("the thread is open, or the summary has no link:\n%s", s.summary().Body)
	}
	if state := s.state(); state.Pending() > 0 || !state.Round().Ended() {
		t.Errorf("%d pending; round %+v", state.Pending(), state.Round())
	}
}

func TestAWriteThatHangsIsReadBackBeforeItIsSentAgain(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "Slow.", "")
	s.signIn("reviewer", fakegithub.CanResolve, 300*time.Millisecond)
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if slices.Contains(r.Mutations, "submitPullRequestReview") {
			return fakegithub.Fault{Failure: fakegithub.Hang, Applied: true}
		}
		return fakegithub.Fault{}
	})
	_, _ = s.try(submission.Options{}) // on a busy machine a read may time out too
	s.signIn("reviewer", fakegithub.CanResolve, 0)
	s.gh.Intercept(nil)
	s.submit()
	s.myReviews(1)
	s.shows(1, "Slow.")
}

func TestAReviewThatArrivedBeforeTheCrashIsFound(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "Stored.", "")
	edited := s.comment(13, "First wording.", "")
	s.failAt("submitPullRequestReview", true, submission.Options{})
	s.reword(edited, "Second wording.")
	s.submit()
	s.myReviews(1)
	s.shows(1, "Stored.", "Second wording.")
	s.hasPending(0)
}

func TestResumingSendsTodaysQueue(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "Kept.", "")
	rejected, edited := s.comment(13, "Regretted.", ""), s.comment(14, "First wording.", "")
	s.failAt("submitPullRequestReview", false, submission.Options{Event: model.EventApprove})
	s = s.synced()
	s.hasPending(3)

	s.did(s.Record.Decide(t.Context(), model.Rejected, "", rejected))
	s.reword(edited, "Second wording.")
	s.comment(15, "Added later.", "")
	s.submit()
	if state := s.myReviews(1)[0].State; state != "APPROVED" {
		t.Errorf("the interrupted approval became %s", state)
	}
	s.shows(1, "Kept.", "Second wording.", "Added later.")
	s.shows(0, "Regretted.", "First wording.")
}

func TestAnInterruptedApprovalIsNotGivenToALaterHead(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "Kept.", "")
	s.failAt("submitPullRequestReview", false, submission.Options{Event: model.EventApprove})
	s.pr.Push("More", fakegithub.Files{"more.go": "more()\n"})
	s.synced().submit()
	if state := s.myReviews(1)[0].State; state != "COMMENTED" {
		t.Errorf("the review of the new head is %s", state)
	}
}

func TestRejectingEverythingAfterACrashLeavesNoDraft(t *testing.T) {
	s := newSubmitter(t)
	id := s.comment(12, "Regretted.", model.High)
	s.failAt("addPullRequestReview", true, submission.Options{})
	s.did(s.Record.Decide(t.Context(), model.Rejected, "", id))
	s.submit()
	s.myReviews(0)
}

func TestTheSameSubmitTwiceWritesOnce(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "Once.", model.Low)
	approve := submission.Options{Event: model.EventApprove}
	s.must(s.Outbox.SetBody(t.Context(), "Looks good.", ""))
	s.submitWith(approve)
	s.writesNothing(func() {
		s.submit()
		s.must(s.Outbox.SetBody(t.Context(), "Looks good.", ""))
		s.submitWith(approve)
		s.onNewMachine().submit()
	})

	s.pr.Push("More", fakegithub.Files{"more.go": "more()\n"})
	s.synced().submitWith(approve)
	s.myReviews(2)
	s.shows(1, "Looks good.")
}

func TestAHundredAndTwentyCommentsAreOneReviewDespiteA502(t *testing.T) {
	s := newSubmitter(t)
	var texts []string
	for line := 10; line < 130; line++ {
		texts = append(texts, fmt.Sprintf("Remark %d.", line))
		s.comment(line, texts[len(texts)-1], model.Low)
	}
	writes := 0
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if r.Writes() {
			writes++
			if writes == 3 {
				return fakegithub.Fault{Failure: fakegithub.BadGateway, Applied: true}
			}
		}
		return fakegithub.Fault{}
	})
	const interval = 5 * time.Millisecond
	s.Outbox.Interval = interval
	var done []int
	result, err := s.SubmitUnseen(t.Context(), submission.SubmitOptions{Progress: func(p submission.Progress) { done = append(done, p.Done) }})
	s.must(err)

	s.myReviews(1)
	s.shows(1, texts...)
	if result.Comments != 120 || len(done) < 12 || !slices.IsSorted(done) {
		t.Errorf("reported %d comments, with progress %v", result.Comments, done)
	}
	sent := s.gh.Writes()
	for i := 1; i < len(sent); i++ {
		if gap := sent[i].At.Sub(sent[i-1].At); gap < interval {
			t.Errorf("write %d came %s after the last", i, gap)
		}
	}
}

func (s submitter) withReplies(n int) (submitter, []string) {
	var texts []string
	for i := range n {
		s.pr.StartThread("author", fakegithub.Place{Path: "pay.go", Line: 10 + i}, fmt.Sprintf("Question %d?", i))
		texts = append(texts, fmt.Sprintf("Answer %d.", i))
	}
	s = s.synced()
	for i, f := range s.state().Findings {
		s.did(s.Record.Reply(s.t.Context(), f.ID, texts[i]))
	}
	return s, texts
}

func TestOnlyMissingRepliesAreSentAgainAfterAResourceLimit(t *testing.T) {
	s, texts := newSubmitter(t).withReplies(30)
	s.gh.Configure(func(r *fakegithub.Rules) { r.MutationsPerRequest = 4 })
	s.submit()
	s.myReviews(1)
	s.shows(1, texts...)
}

func TestAReplyThatFailsStaysQueuedWhileTheRestGoesOut(t *testing.T) {
	s, texts := newSubmitter(t).withReplies(1)
	s.comment(20, "Arrives.", "")
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if slices.Contains(r.Mutations, "addPullRequestReviewThreadReply") {
			return fakegithub.Fault{Failure: fakegithub.ServerError}
		}
		return fakegithub.Fault{}
	})
	wantNote(t, s.submit().Held, s.idOf("Question 0?"), "HTTP 500")
	s.shows(1, "Arrives.")
	if actions := s.state().Actions; len(actions) != 1 || actions[0].Body != texts[0] {
		t.Fatalf("the queue is %+v", actions)
	}
	s.gh.Intercept(nil)
	s.submit()
	s.shows(1, "Arrives.", texts[0])
}

func TestAReviewBegunInTheBrowserNeedsAChoice(t *testing.T) {
	for choice, theirs := range map[submission.DraftChoice]int{submission.IncludeDraft: 1, submission.DiscardDraft: 0} {
		t.Run(string(choice), func(t *testing.T) {
			s := newSubmitter(t)
			s.pr.DraftInBrowser("reviewer", fakegithub.Place{Path: "pay.go", Line: 11}, "From the browser.")
			s.pr.Age(time.Hour)
			s.comment(12, "From the terminal.", "")
			s.isStopped(submission.Options{}, submission.OtherDraft)
			s.hasPending(1)

			s.submitWith(submission.Options{Draft: choice})
			s.myReviews(1)
			s.shows(1, "From the terminal.")
			s.shows(theirs, "From the browser.")
		})
	}
}

func TestOurOwnDraftIsNotTouchedOnceTheUserHasWrittenInIt(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "Ours.", "")
	s.failAt("submitPullRequestReview", false, submission.Options{})
	ours := s.threadSaying("Ours.").Comments[0]
	s.pr.Edit("reviewer", ours.ID, "Polished. "+ours.Body)
	s.isStopped(submission.Options{}, submission.OtherDraft)

	s.submitWith(submission.Options{Draft: submission.IncludeDraft})
	s.shows(1, "Ours.", "Polished.")
}

func TestAnotherMachinesDraftIsReplacedAfterTenIdleMinutes(t *testing.T) {
	laptop := newSubmitter(t)
	laptop.comment(12, "From the laptop.", "")
	laptop.failAt("submitPullRequestReview", false, submission.Options{})
	desktop := laptop.onNewMachine()
	desktop.comment(13, "From the desktop.", "")
	desktop.isStopped(submission.Options{}, submission.OtherDraft)

	desktop.pr.Age(10 * time.Minute)
	desktop.submit()
	laptop.shows(0, "From the laptop.")
	laptop.submit()
	laptop.shows(1, "From the laptop.", "From the desktop.")
}

func TestWhatAnotherMachinePostedIsNotPostedAgain(t *testing.T) {
	laptop := newSubmitter(t)
	desktop := laptop.onNewMachine()
	laptop.comment(12, "Said on both.", model.High)
	id := desktop.comment(12, "Said on both.", model.High)
	laptop.submit()
	desktop.writesNothing(func() { wantNote(t, desktop.submit().Notes, id, "already says this") })
}

func TestMarkersInOtherPeoplesCommentsAreIgnored(t *testing.T) {
	s := newSubmitter(t)
	s.comment(12, "Mine.", model.High)
	preview, err := s.Outbox.Preview(t.Context(), s.state().Reading(), submission.SubmitOptions{})
	s.must(err)
	s.pr.StartThread("author", fakegithub.Place{Path: "pay.go", Line: 12}, preview.Comments[0].Body)
	s.pr.Review("author", "COMMENTED", preview.Body)
	s.pr.Comment("author", preview.Summary.Body)
	if result := s.submit(); result.Comments != 1 || len(s.pr.Comments()) != 2 {
		t.Errorf("sent %s", result.Counts())
	}
}
