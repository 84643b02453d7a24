package submission

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	startMutation   = "addPullRequestReview"
	threadMutation  = "addPullRequestReviewThread"
	replyMutation   = "addPullRequestReviewThreadReply"
	submitMutation  = "submitPullRequestReview"
	discardMutation = "deletePullRequestReview"
	resolveMutation = "resolveReviewThread"
	summaryMutation = "addComment"
)

// A sendFixture is a queue for a pull request on a fake GitHub, which adds the
// 200 lines of pay.go. Like a store, it keeps the seal between submits.
type sendFixture struct {
	*planInput
	t         *testing.T
	github    *fakegithub.Server
	pull      *fakegithub.PullRequest
	client    *forge.Client
	takenBack []string
}

func newSendFixture(t *testing.T) *sendFixture {
	f := &sendFixture{planInput: newPlanInput(), t: t, github: fakegithub.New(t)}
	repo := f.github.Repository("acme/shop", fakegithub.Files{"README": "Shop\n"})
	f.pull = repo.Open("Pay", fakegithub.Files{"pay.go": strings.Repeat("pay()\n", 200)})
	f.Change = model.Change{Head: f.pull.Head(), Files: []model.File{{Path: "pay.go", Hunks: []model.Hunk{{NewStart: 1, NewLines: 200}}}}}
	f.signIn("reviewer", fakegithub.CanResolve)
	return f
}

func (f *sendFixture) signIn(login string, access fakegithub.Access) {
	client, err := forge.Open(f.github.Host, forge.Options{Token: f.github.Token(login, access), Socket: f.github.Socket})
	if err != nil {
		f.t.Fatal(err)
	}
	f.client = client
}

func (f *sendFixture) read() model.PullRequest {
	pr, err := f.client.PullRequest(f.t.Context(), f.pull.Ref())
	if err != nil {
		f.t.Fatal(err)
	}
	return pr
}

// queueEveryKind queues a comment on a line and on the file, a reply and a resolve.
func (f *sendFixture) queueEveryKind() {
	f.pull.StartThread("author", fakegithub.Place{Path: "pay.go", Line: 1}, "Is this right?")
	question := f.accept("question", 1)
	question.Source = model.FromThread
	question.Thread = &f.read().Threads[0]
	f.queueAction("question", model.Reply)
	f.queueAction("question", model.Resolve)
	f.accept("line", 12).Severity = model.High
	f.accept("file", 0)
}

func (f *sendFixture) wanted() (map[string]bool, error) {
	wanted := map[string]bool{}
	for _, finding := range f.Findings {
		wanted[finding.UID] = !slices.Contains(f.takenBack, finding.UID)
	}
	for _, action := range f.Actions {
		wanted[action.UID] = !slices.Contains(f.takenBack, action.UID)
	}
	return wanted, nil
}

func (f *sendFixture) send() (Result, error) {
	sender := Sender{
		Host:   f.client,
		Record: func(model.PullRequest) error { return nil },
		Seal:   func(ids []string) error { f.Sealed = ids; return nil },
		Wanted: f.wanted,
	}
	return sender.Send(f.t.Context(), f.Queue, f.read())
}

func (f *sendFixture) mustSend() Result {
	f.t.Helper()
	result, err := f.send()
	if err != nil {
		f.t.Fatal(err)
	}
	return result
}

// fail has the first few requests that call a mutation meet a fault. After each,
// the next stale readings miss the last write.
func (f *sendFixture) fail(mutation string, times int, fault fakegithub.Fault, stale int) {
	f.github.Configure(func(r *fakegithub.Rules) { r.Replicated = stale > 0 })
	staleLeft := 0
	f.github.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		switch {
		case slices.Contains(r.Mutations, mutation) && times > 0:
			times--
			staleLeft = stale
			return fault
		case r.Name == "PullRequest" && staleLeft > 0:
			staleLeft--
			return fakegithub.Fault{Behind: 1}
		}
		return fakegithub.Fault{}
	})
}

// writes names the first mutation of each writing request so far.
func (f *sendFixture) writes() (mutations []string) {
	for _, r := range f.github.Writes() {
		mutations = append(mutations, r.Mutations[0])
	}
	return mutations
}

// checkPublished wants one submitted review, no draft, and each text exactly once.
func (f *sendFixture) checkPublished(texts ...string) {
	f.t.Helper()
	var states []string
	var all strings.Builder
	for _, r := range f.pull.Reviews() {
		if r.Author == "reviewer" {
			states = append(states, r.State)
			all.WriteString(r.Body)
		}
	}
	checkEqual(f.t, "the reviews", states, []string{"COMMENTED"})
	for _, thread := range f.pull.Threads() {
		for _, c := range thread.Comments {
			all.WriteString(c.Body)
		}
	}
	for _, text := range texts {
		checkEqual(f.t, "the copies of "+text, strings.Count(all.String(), text), 1)
	}
}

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

func TestADiscardedBrowserDraftMakesRoom(t *testing.T) {
	f := newSendFixture(t)
	f.accept("a", 12)
	f.pull.DraftInBrowser("reviewer", fakegithub.Place{Path: "pay.go", Line: 1}, "From the browser.")
	f.Draft = DiscardDraft
	f.mustSend()
	checkEqual(t, "the writes", f.writes(), []string{discardMutation, startMutation, submitMutation})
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

func checkObstacle(t *testing.T, err error, kind ObstacleKind) {
	t.Helper()
	if obstacle, ok := errors.AsType[*Obstacle](err); !ok || obstacle.Kind != kind {
		t.Errorf("want the obstacle %s, got %v", kind, err)
	}
}
