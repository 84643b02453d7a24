package submission

import (
	"fmt"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

var lostReply = fakegithub.Fault{Failure: fakegithub.BadGateway, Applied: true}

func TestASubmitWritesItsStagesInOrderAndOnce(t *testing.T) {
	f := newSendFixture(t)
	f.queueEveryKind()
	result := f.mustSend()
	f.mustSend()
	checkEqual(t, "the writes", f.writes(), []string{startMutation, threadMutation, replyMutation, submitMutation, resolveMutation, summaryMutation})
	checkEqual(t, "the result", result.Counts(), "one review with 2 comments and 1 reply, plus 1 thread update and the summary")
	checkEqual(t, "the surprises", result.Surprises(result.Wanted), nil)
}

func TestALostReplyAndStaleReadingsPublishNothingTwice(t *testing.T) {
	for _, mutation := range []string{startMutation, threadMutation, replyMutation, submitMutation, summaryMutation} {
		t.Run(mutation, func(t *testing.T) {
			f := newSendFixture(t)
			f.queueEveryKind()
			f.fail(mutation, 1, lostReply, 2)
			f.mustSend()
			f.checkPublished("Comment line.", "Comment file.", "Reply action-0.")
			checkEqual(t, "the summaries", len(f.pull.Comments()), 1)
		})
	}
}

func TestAReadingThatLacksAnAcceptedWriteIsWaitedOut(t *testing.T) {
	for _, mutation := range []string{startMutation, submitMutation} {
		f := newSendFixture(t)
		f.accept("a", 12)
		f.fail(mutation, 1, fakegithub.Fault{}, 2)
		f.mustSend()
		checkEqual(t, "the writes", f.writes(), []string{startMutation, submitMutation})
	}
}

func TestTheFirstRequestTakes25CommentsAndEachLaterOne10(t *testing.T) {
	f := newSendFixture(t)
	for line := 1; line <= 37; line++ {
		f.accept(fmt.Sprint(line), line)
	}
	f.mustSend()
	var sizes []int
	for _, r := range f.github.Writes() {
		sizes = append(sizes, len(r.Mutations))
	}
	checkEqual(t, "the mutations in each request", sizes, []int{1, 10, 2, 1})
}

func TestAPlaceThatGitHubRefusesMovesOnlyItsOwnComment(t *testing.T) {
	f := newSendFixture(t)
	f.accept("good", 12)
	f.accept("bad", 13)
	f.github.Configure(func(r *fakegithub.Rules) { r.Refuse = func(_ string, line int, _ string) bool { return line == 13 } })
	result := f.mustSend()
	f.checkPublished("Comment good.", "Comment bad.")
	checkEqual(t, "the threads", len(f.pull.Threads()), 1)
	checkContains(t, fmt.Sprint(result.Surprises(result.Wanted)), "bad (pay.go:13): GitHub would not take it there")
}

func TestAReplyThatKeepsFailingIsHeldWhileTheRestGoes(t *testing.T) {
	f := newSendFixture(t)
	f.queueEveryKind()
	f.fail(replyMutation, maxStepFailures, fakegithub.Fault{Failure: fakegithub.BadGateway}, 0)
	result := f.mustSend()
	f.checkPublished("Comment line.", "Comment file.")
	checkContains(t, fmt.Sprint(result.Held), "question (pay.go:1): reply: ")
}

func TestFaultsEndNothingWhileASubmitGetsOn(t *testing.T) {
	f := newSendFixture(t)
	f.queueEveryKind()
	faults := map[string]int{threadMutation: maxFaults, replyMutation: maxStepFailures - 1}
	needsReading := false
	f.github.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if needsReading && r.Name != "PullRequest" {
			t.Errorf("%s%v followed a fault with no reading between", r.Name, r.Mutations)
		}
		needsReading = r.Writes() && faults[r.Mutations[0]] > 0
		if !needsReading {
			return fakegithub.Fault{}
		}
		faults[r.Mutations[0]]--
		return fakegithub.Fault{Failure: fakegithub.BadGateway}
	})
	result := f.mustSend()
	f.checkPublished("Comment line.", "Comment file.", "Reply action-0.")
	checkEqual(t, "the surprises", result.Surprises(result.Wanted), nil)
}

func TestWritesBehindOneThatFailsAreNotGivenUp(t *testing.T) {
	f := newSendFixture(t)
	f.queueEveryKind()
	for range batchSize - 1 {
		f.queueAction("question", model.Reply)
	}
	f.github.Configure(func(r *fakegithub.Rules) { r.MutationsPerRequest = 1 })
	checkEqual(t, "the replies", f.mustSend().Replies, batchSize)
}

func TestWhatIsTakenBackDuringASubmitLeavesTheDraft(t *testing.T) {
	f := newSendFixture(t)
	f.queueEveryKind()
	f.fail(replyMutation, 1, fakegithub.Fault{Then: func() { f.takenBack = []string{"uid-file", "action-0"} }}, 0)
	result := f.mustSend()
	checkEqual(t, "the result", result.Counts(), "one review with 1 comment, plus 1 thread update and the summary")
	checkEqual(t, "the threads", len(f.pull.Threads()), 2)
	checkContains(t, fmt.Sprint(result.Notes), "taken out of the pending review")
}

func TestASealedDraftThatDiffersIsMadeAnew(t *testing.T) {
	f := newSendFixture(t)
	f.accept("a", 12)
	f.fail(submitMutation, maxFaults+1, fakegithub.Fault{Failure: fakegithub.BadGateway}, 0)
	if _, err := f.send(); err == nil || Refused(err) {
		t.Fatalf("the first submit ended with %v", err)
	}
	f.Findings[0].Body = "Reworded."
	before := len(f.writes())
	f.mustSend()
	checkEqual(t, "the writes", f.writes()[before:], []string{discardMutation, startMutation, submitMutation})
	f.checkPublished("Reworded.")
}

func TestAPushDuringASubmitStopsItAndLeavesNoDraft(t *testing.T) {
	f := newSendFixture(t)
	f.accept("line", 12)
	f.accept("file", 0)
	f.fail(startMutation, 1, fakegithub.Fault{Then: func() { f.pull.Push("More", fakegithub.Files{"more.go": "more\n"}) }}, 0)
	_, err := f.send()
	checkObstacle(t, err, HeadMoved)
	checkEqual(t, "the writes", f.writes(), []string{startMutation, discardMutation})
}

func TestARefusedReviewLeavesNoDraft(t *testing.T) {
	f := newSendFixture(t)
	f.signIn(fakegithub.ActionsBot, fakegithub.CanResolve)
	f.Event = model.EventApprove
	if _, err := f.send(); !Refused(err) {
		t.Errorf("the submit ended with %v", err)
	}
	checkEqual(t, "the writes", f.writes(), []string{startMutation, submitMutation, discardMutation})
	checkEqual(t, "the seal", f.Sealed, nil)
}

func TestABrowserDraftIsDiscardedOnlyWithConsentToThatOne(t *testing.T) {
	f := newSendFixture(t)
	f.accept("a", 12)
	beginInBrowser := func() {
		f.pull.DraftInBrowser("reviewer", fakegithub.Place{Path: "pay.go", Line: 1}, "From the browser.")
	}
	beginInBrowser()
	f.Draft = DiscardDraft
	f.fail(discardMutation, 1, fakegithub.Fault{Then: beginInBrowser}, 0)
	_, err := f.send()
	checkObstacle(t, err, OtherDraft)
	checkEqual(t, "the writes", f.writes(), []string{discardMutation})

	f.mustSend()
	f.checkPublished("Comment a.")
}

func TestATokenThatMayNotResolveIsNotTakenForReadOnly(t *testing.T) {
	f := newSendFixture(t)
	f.queueEveryKind()
	f.Findings = f.Findings[:1]
	f.Actions = ofKind(f.Actions, model.Resolve)
	f.signIn("reviewer", fakegithub.CanReview)
	checkContains(t, fmt.Sprint(f.mustSend().Held), "resolve: ")
}

func TestATokenThatMayDoLess(t *testing.T) {
	f := newSendFixture(t)
	f.accept("a", 12)
	f.Body = "The body."
	f.signIn("reviewer", fakegithub.CanRead)
	_, err := f.send()
	checkObstacle(t, err, ReadOnly)

	f.signIn("reviewer", fakegithub.CanComment)
	result := f.mustSend()
	checkEqual(t, "the result", result.Counts(), "1 comment, plus the summary")
	checkContains(t, f.pull.Comments()[0].Body, "Comment a.")
	checkContains(t, fmt.Sprint(result.Notes), "the findings go in the summary")
	checkContains(t, fmt.Sprint(result.Held), "the review's body and verdict")
}

func TestTheConfigErrorIsOneCommentUntilSomeoneEditsIt(t *testing.T) {
	f := newSendFixture(t)
	report := func(problem string) {
		if err := (Sender{Host: f.client}).ReportConfigError(t.Context(), f.pull.Ref(), post.ConfigError(problem)); err != nil {
			t.Fatal(err)
		}
	}
	report("first")
	report("first")
	report("second")
	posted := f.pull.Comments()[0]
	f.pull.Edit("reviewer", posted.ID, posted.Body+"\n\nOn it.")
	report("third")
	checkEqual(t, "the writes", f.writes(), []string{"addComment", "updateIssueComment"})
}
