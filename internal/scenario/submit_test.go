package scenario

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

// A reviewer is a user with one pull request to review.
type reviewer struct {
	user
	gh *fakegithub.Server
	pr *fakegithub.PullRequest
}

const retryCode = "func retry() {\n\tresp, err := send()\n\tdefer resp.Close()\n\tcheck(err)\n}\n"

func newReviewer(t *testing.T) reviewer {
	gh := fakegithub.New(t)
	pr := gh.Repository("acme/shop", fakegithub.Files{"README": "shop\n"}).Open("Retry", fakegithub.Files{"retry.go": retryCode})
	return reviewer{newUser(t).With(gh.Env("reviewer")...), gh, pr}
}

func (r reviewer) withComment() (reviewer, finding) {
	return r, r.Add("retry.go", 3, "resp may be nil", r.pr.String(), "--severity", "high")
}

func (r reviewer) submit(flags ...string) outcome {
	r.t.Helper()
	return r.Try(append([]string{"submit", r.pr.String()}, flags...)...)
}

func (r reviewer) wroteNothing() {
	r.t.Helper()
	if writes := r.gh.Writes(); len(writes) > 0 {
		r.t.Fatalf("wrote %v", writes)
	}
}

// sentOneReview returns it, with its one thread.
func (r reviewer) sentOneReview(state string) (fakegithub.Review, fakegithub.Thread) {
	r.t.Helper()
	reviews, threads := r.pr.Reviews(), r.pr.Threads()
	if len(reviews) != 1 || reviews[0].State != state || len(threads) != 1 || len(threads[0].Comments) != 1 {
		r.t.Fatalf("want one %s review with one comment, got %+v and %+v", state, reviews, threads)
	}
	return reviews[0], threads[0]
}

func TestADryRunShowsToTheByteWhatIsThenSent(t *testing.T) {
	r, f := newReviewer(t).withComment()
	plan := decode[struct {
		Head, Event, Body string
		Comments          []struct {
			ID, Path, Body string
			Line           int
		}
		Summary struct{ Body string }
	}](r.submit("--request-changes", "--body", "One thing.", "--dry-run", "--json").Exits(0))
	r.submit().Exits(1).Says("resp may be nil", "pass --yes")
	r.wroteNothing()

	r.submit("--request-changes", "--body", "One thing.", "--yes").Exits(0).
		Says("Sent a request for changes with 1 comment, plus the summary").Prints(r.pr.URL())
	review, thread := r.sentOneReview("CHANGES_REQUESTED")
	if c := plan.Comments[0]; c.ID != f.ID || c.Line != thread.Line || c.Body != thread.Comments[0].Body ||
		plan.Body != review.Body || plan.Head != review.Commit {
		t.Errorf("planned %+v\nsent %+v and %+v", plan, review, thread)
	}
	if listed := r.List(r.pr.String()).One(t, "resp may be nil"); !listed.Posted || listed.ThreadURL == "" {
		t.Errorf("listed as %+v", listed)
	}
	r.submit().Exits(0).Says("Nothing to send")
}

func TestASubmitKilledAfterEachWriteEndsInOneReview(t *testing.T) {
	r, _ := newReviewer(t).withComment()
	for _, mutation := range []string{"addPullRequestReview", "submitPullRequestReview", "addComment"} {
		doomed := r.Command("submit", r.pr.String(), "--approve", "--body", "Fine.", "--yes")
		applied := make(chan struct{})
		r.gh.Intercept(func(request fakegithub.Request) fakegithub.Fault {
			if !slices.Contains(request.Mutations, mutation) {
				return fakegithub.Fault{}
			}
			return fakegithub.Fault{Failure: fakegithub.Hang, Applied: true, Then: func() { close(applied) }}
		})
		if err := doomed.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error)
		go func() { ended <- doomed.Wait() }()
		select {
		case err := <-ended:
			t.Fatalf("the submit ended before %s: %v", mutation, err)
		case <-applied:
			_ = doomed.Process.Kill()
			<-ended
		}
	}
	r.gh.Intercept(nil)
	r.submit("--approve", "--body", "Fine.", "--yes").Exits(0)
	r.sentOneReview("APPROVED")
	if len(r.pr.Comments()) != 1 || len(r.gh.Writes()) != 3 {
		t.Errorf("wrote %v", r.gh.Writes())
	}
}

func TestTwoSubmitsAtOnceGiveOneReview(t *testing.T) {
	r, _ := newReviewer(t).withComment()
	flags := []string{"--approve", "--body", "Fine.", "--yes"}
	other := r.Command(append([]string{"submit", r.pr.String()}, flags...)...)
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	r.submit(flags...).Exits(0)
	if err := other.Wait(); err != nil {
		t.Error(err)
	}
	r.sentOneReview("APPROVED")
	if len(r.pr.Comments()) != 1 {
		t.Errorf("the summaries are %+v", r.pr.Comments())
	}
}

func TestTheCommandShowsWhereCommentsFallAfterAPushAndAsks(t *testing.T) {
	r, _ := newReviewer(t).withComment()
	r.pr.ForcePush("Insert", fakegithub.Files{"retry.go": "a()\nb()\nc()\nd()\ne()\n" + retryCode})
	r.submit("--approve", "--yes").Exits(1).Says("moved from", "only for a head that you have seen")

	ask := func() *terminal.Terminal {
		return terminal.Start(t, r.Command("submit", r.pr.String()), 120, 60).Sees("the head moved", "now at retry.go:8", "[y/N]")
	}
	if code := ask().Press("n", "enter").Exit(); code != 2 {
		t.Errorf("declining exits %d", code)
	}
	r.wroteNothing()
	ask().Press("y", "enter").Sees("Sent one review").Exit()
	if _, thread := r.sentOneReview("COMMENTED"); thread.Line != 8 {
		t.Errorf("it went to line %d", thread.Line)
	}
}

func TestAReviewThatCannotBeSentStaysPendingAndSaysWhy(t *testing.T) {
	r, _ := newReviewer(t).withComment()
	stepSummary := filepath.Join(t.TempDir(), "summary")
	readOnly := r.With(r.gh.EnvWithToken(r.gh.Token("reviewer", fakegithub.CanRead))...).With("GITHUB_STEP_SUMMARY=" + stepSummary)
	readOnly.Try("submit", r.pr.String(), "--yes").Exits(1).Says("this token cannot write").Prints("retry.go:3", "resp may be nil")
	if page, _ := os.ReadFile(stepSummary); !strings.Contains(string(page), "resp may be nil") {
		t.Errorf("the step summary is %q", page)
	}
	r.With(r.gh.EnvWithToken("")...).Try("submit", r.pr.String(), "--yes").Exits(4).Says("gh auth login")
	r.gh.Offline()
	r.submit("--body", "Written on the train.", "--yes").Exits(1).Says("saved for a later submit")
	r.submit("--dry-run").Exits(0).Prints("resp may be nil")
	r.gh.Online()

	r.submit("--yes").Exits(0)
	review, _ := r.sentOneReview("COMMENTED")
	wantText(t, review.Body, "Written on the train.")
}

func TestThreadActionsFromTheCommandLine(t *testing.T) {
	r := newReviewer(t)
	thread := r.pr.StartThread("author", fakegithub.Place{Path: "retry.go", Line: 2}, "Is this safe?")
	r.Run("sync", r.pr.String())
	id := r.List(r.pr.String()).One(t, "Is this safe?").ID
	r.Run("reply", id, "--body", "It is.")
	r.Run("resolve", id)
	r.pr.Reply("author", thread, "I mean with \x1b[2J nil.")
	r.submit("--only", id, "--yes").Exits(1).Says("author answered", "I mean with ␛[2J nil.", "Still pending")
	r.wroteNothing()

	r.submit("--only", id, "--yes").Exits(0)
	if got := r.pr.Threads()[0]; !got.Resolved || len(got.Comments) != 3 {
		t.Errorf("the thread is %+v", got)
	}
	r.Run("reopen", id)
	r.submit("--yes").Exits(0).Says("1 thread update")
	if r.pr.Threads()[0].Resolved {
		t.Error("the thread is still resolved")
	}
}

func TestWithNoTargetSubmitMeansTheBranchsPullRequest(t *testing.T) {
	r := newReviewer(t)
	r.user = r.In(r.pr.Repo.Clone("--branch", r.pr.Branch))
	r.Try("submit", "--staged", "--yes").Exits(1).Says("is not one")
	r.pr.Repo.Propose(fakegithub.Proposal{Author: "stranger", Fork: "stranger/shop", Branch: r.pr.Branch, Files: fakegithub.Files{"x": "x\n"}})
	r.Run("submit", "--dry-run").Says(r.pr.String() + ": this would send nothing")
	r.withComment()
	r.Run("submit", "--yes")
	r.sentOneReview("COMMENTED")

	r.In(r.pr.Repo.Clone()).Try("submit", "--yes").Exits(1).Says("main is not one")
}

func TestAVerbAloneIsNotPostedAsABlankComment(t *testing.T) {
	r := newReviewer(t)
	r.Run("add", r.pr.String(), "--path", "retry.go", "--line", "2", "--verb", "test")
	r.Run("submit", r.pr.String(), "--yes")
	_, thread := r.sentOneReview("COMMENTED")
	wantText(t, thread.Comments[0].Body, "🧪 Add a test")
}

func TestAnEmptySubmitPrintsNullsAndEmptyListsAndSaysWhatIsMissing(t *testing.T) {
	r := newReviewer(t)
	r.pr.Push("Debug", fakegithub.Files{"cart.js": "debugger;\n"})
	r.Run("submit", r.pr.String(), "--dry-run", "--json").Prints(`"notes": []`)
	r.Run("submit", r.pr.String(), "--yes", "--json").Prints(`"notes": []`, `"review_url": null`).Says("gh grippy accept")
	r.wroteNothing()

	r.Run("accept", r.List(r.pr.String())[0].ID)
	r.Run("submit", r.pr.String(), "--dry-run").Prints("found by `debugger`")
}
