package forge_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakeazure"
	"github.com/gh-grippy/gh-grippy/model"
)

// An azureFixture is a pull request in a project whose name has a space.
type azureFixture struct {
	*fakeazure.PullRequest
	t      *testing.T
	server *fakeazure.Server
	client *forge.Client
	ref    model.PullRequestRef
}

func newAzure(t *testing.T) azureFixture {
	t.Parallel()
	server := fakeazure.New(t)
	const long = "one\ntwo\nthree\nfour\nfive\n"
	repo := server.Repository("Web Shop", "cart", fakeazure.Files{"src/cart.txt": "a\nb\nc\nd\n", "old.txt": long, "gone.txt": "bye\n"})
	f := azureFixture{t: t, server: server, PullRequest: repo.Open("author", "Change the cart", fakeazure.Files{
		"src/cart.txt": "a\nB\n🛒 é\r\nd\n", "old.txt": barerepo.Deleted, "new.txt": long + "six\n", "gone.txt": barerepo.Deleted,
	})}
	f.ref = model.PullRequestRef{Number: 1, Repository: model.Repository{Host: server.Host, Owner: repo.Owner(), Name: "cart", Kind: model.Azure, PlainHTTP: true}}
	f.client = f.open(server.Token("reviewer", fakeazure.CanContribute))
	return f
}

func (f azureFixture) open(token string) *forge.Client {
	client, err := forge.Open(f.server.Host, forge.Options{Kind: model.Azure, PlainHTTP: true, Token: token})
	f.must(err)
	return client
}

func (f azureFixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f azureFixture) read() model.PullRequest {
	f.t.Helper()
	pr, err := f.client.PullRequest(f.t.Context(), f.ref)
	f.must(err)
	return pr
}

func (f azureFixture) send(w forge.Write) string {
	f.t.Helper()
	outcome := f.client.Send(f.t.Context(), w)[0]
	f.must(outcome.Err)
	return outcome.ID
}

// prints compares values as they print.
func (f azureFixture) prints(want string, got ...any) {
	f.t.Helper()
	if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
		f.t.Errorf("got  %s\nwant %s", text, want)
	}
}

func (f azureFixture) onCart(body string) forge.NewThread {
	return forge.NewThread{Body: body, Commit: f.Head(), Path: "src/cart.txt", Side: model.Right, StartLine: 2, Line: 3, Last: forge.DiffLine{Text: "🛒 é"}}
}

func TestAzureIsReadAtItsLastIterationAndToTheLastPage(t *testing.T) {
	f := newAzure(t)
	f.server.Configure(func(r *fakeazure.Rules) { r.PageSize = 1 })
	head := f.Push("Add a file\n\nAnd say why.", fakeazure.Files{"src/more.txt": "more\n"})
	pr := f.read()
	if pr.Head != head || pr.URL != f.URL() || pr.Ref != f.ref {
		t.Errorf("read %s at %s", pr.URL, pr.Head)
	}
	f.prints("author 4 0 Change the cart And say why.", pr.Author, pr.ChangedFiles, len(pr.Comments), pr.Commits[0].Subject, pr.Commits[1].Body)

	ofPullRequest, err := f.client.Changes(t.Context(), pr)
	f.must(err)
	ofCommits, err := f.client.Compare(t.Context(), f.ref.Repository, pr.Base, pr.Head)
	f.must(err)
	for _, comparison := range []*forge.Comparison{ofPullRequest, ofCommits} {
		var files []string
		f.must(comparison.Stream(t.Context(), func(file model.File) error {
			files = append(files, fmt.Sprintf("%s>%s+%d-%d", file.OldPath, file.Path, file.Additions, file.Deletions))
			return nil
		}))
		paths, err := comparison.Tree(model.Right).Paths(t.Context())
		f.prints("[>gone.txt+0-1 old.txt>new.txt+1-0 >src/cart.txt+2-2 >src/more.txt+1-0] [new.txt src/cart.txt src/more.txt] <nil>", files, paths, err)
		comparison.Close()
	}
	ref, err := f.client.PullRequestOf(t.Context(), f.ref.Repository, f.Branch)
	f.prints("acme/Web Shop/cart#1 <nil>", ref, err)
}

func TestAzureThreadsAreWrittenOnWholeLinesAndFollowPushes(t *testing.T) {
	f := newAzure(t)
	pr := f.read()
	made := f.send(forge.AddThread(pr.ID, f.onCart("A range")))
	f.send(forge.AddThread(pr.ID, forge.NewThread{Body: "Left", Commit: pr.Head, Path: "gone.txt", Side: model.Left, Line: 1, Last: forge.DiffLine{Text: "bye"}}))
	f.send(forge.AddThread(pr.ID, forge.NewThread{Body: "File", Commit: pr.Head, Path: "new.txt", Side: model.Right}))
	f.StartThread("other", fakeazure.Place{Path: "new.txt", Line: 6}, "Soon outdated")
	f.ForcePush("Again", fakeazure.Files{"src/cart.txt": "0\na\nB\n🛒 é\r\nd\n", "new.txt": "one\n", "gone.txt": barerepo.Deleted})

	var places []string
	now := f.read()
	for _, th := range now.Threads {
		places = append(places, fmt.Sprint(th.Path, " ", th.Side, th.OriginalStartLine, th.OriginalLine, th.StartLine, th.Line, th.Outdated, th.OriginalCommit == pr.Head))
	}
	f.prints("[src/cart.txt RIGHT2 3 3 4 false true gone.txt LEFT0 1 0 1 false true new.txt RIGHT0 0 0 0 false true new.txt RIGHT0 6 0 0 true true]", places)
	f.prints("true true false", now.Threads[0].ID == made, now.Threads[0].Comments[0].Mine, now.Threads[3].Comments[0].Mine)
}

func TestAzureThreadsHaveTheirOwnStatuses(t *testing.T) {
	f := newAzure(t)
	pr := f.read()
	thread := f.send(forge.AddThread(pr.ID, f.onCart("Why?")))
	for want, w := range map[string]forge.Write{
		"fixed": forge.ResolveAs(thread, model.Addressed), "closed": forge.ResolveAs(thread, model.Obsolete), "active": forge.SetResolved(thread, false),
	} {
		f.send(w)
		f.prints(want, f.Threads()[0].Status)
	}
	for status, want := range map[string]string{"pending": "false false", "fixed": "true false", "wontFix": "true true", "byDesign": "true true"} {
		f.SetStatus(f.Threads()[0].ID, status)
		read := f.read().Threads[0]
		f.prints(want, read.Resolved, read.Declined)
	}
}

func TestAzureCommentsAreToldApartThoughTheirNumbersRepeat(t *testing.T) {
	f := newAzure(t)
	pr := f.read()
	thread := f.send(forge.AddThread(pr.ID, f.onCart("Why?")))
	withdrawn := f.send(forge.AddReply(pr.ID, thread, "Never mind"))
	summary := f.send(forge.AddComment(pr.ID, "Summary"))
	f.Reply(fakeazure.BuildService, f.Threads()[0].ID, "From CI")
	f.Like("author", f.Threads()[1].ID)
	f.send(forge.EditComment(summary, "Rewritten"))
	f.send(forge.DeleteReviewComment(withdrawn))

	pr = f.read()
	said := pr.Threads[0].Comments
	f.prints("2 Why? From CI true", len(said), said[0].Body, said[1].Body, said[1].Bot)
	f.prints("Rewritten reviewer closed [{+1 false}]", pr.Comments[0].Body, pr.Comments[0].Editor, f.Threads()[1].Status, pr.Reactions[summary])
}

func TestAnAzureVoteIsOfTheHeadAtItsTimeAndLeavesAReviewerRequired(t *testing.T) {
	f := newAzure(t)
	f.RequestReview("reviewer", true)
	pr := f.read()
	f.send(forge.SetVerdict(pr.ID, pr.Head, model.EventRequestChanges))
	standing, err := f.client.Standing(t.Context(), pr)
	f.prints("-5 CHANGES_REQUESTED true <nil>", f.VoteOf("reviewer"), standing.Decision, standing.Blocked, err)

	second := f.Push("Mend", fakeazure.Files{"a.txt": "a\n"})
	f.send(forge.SetVerdict(pr.ID, second, model.EventApprove))
	f.Push("More", fakeazure.Files{"b.txt": "b\n"})
	vote := f.read().Reviews[0]
	f.prints("APPROVED true true", vote.State, vote.Mine, vote.Commit == second)

	f.send(forge.RequestReview(pr.ID, vote.ReviewerID))
	f.prints("[reviewer] 10", f.read().Requested, f.VoteOf("reviewer"))
	f.send(forge.SetVerdict(pr.ID, second, model.EventComment))
	f.prints("0", len(f.read().Reviews))
}

func TestAnAzureThatStripsMarkersStopsTheWritingAndLosesNone(t *testing.T) {
	f := newAzure(t)
	f.server.Configure(func(r *fakeazure.Rules) { r.StripsHTMLComments = true })
	pr := f.read()
	const body = "Why?\n\n<!-- gh-grippy:v1 finding e30 -->"
	write := forge.AddThread(pr.ID, f.onCart(body))
	outcomes := f.client.Send(t.Context(), write, write)
	if err := outcomes[1].Err; err == nil || !strings.Contains(err.Error(), "hidden marker") {
		t.Errorf("the second write ended in %v", err)
	}
	f.prints("0 2", len(f.Threads()), len(f.server.Writes()))

	f.server.Intercept(func(r fakeazure.Request) fakeazure.Fault {
		return map[bool]fakeazure.Fault{true: {Failure: fakeazure.BadGateway, Applied: true}}[r.Writes]
	})
	lost := f.client.Send(t.Context(), write)[0].Err
	f.prints("true 3 "+body, errors.Is(lost, forge.ErrOutcomeUnknown), len(f.server.Writes()), f.read().Threads[0].Comments[0].Body)
}

func TestAzureRefusalsAreNamed(t *testing.T) {
	f := newAzure(t)
	pr := f.read()
	comment := forge.AddComment(pr.ID, "Hello")
	for _, page := range []bool{false, true} {
		f.server.Configure(func(r *fakeazure.Rules) { r.IgnoresSuppress = page })
		err := f.open("expired").Send(t.Context(), comment)[0].Err
		if !errors.Is(err, forge.ErrNotSignedIn) || !strings.Contains(err.Error(), "AZURE_DEVOPS_EXT_PAT") {
			t.Errorf("with a sign-in page %v: %v", page, err)
		}
	}
	err := f.open(f.server.Token(fakeazure.BuildService, fakeazure.CanRead)).Send(t.Context(), comment)[0].Err
	if !errors.Is(err, forge.ErrForbidden) || !strings.Contains(err.Error(), "TF401027") {
		t.Errorf("a pipeline that may not contribute: %v", err)
	}

	f.server.Configure(func(r *fakeazure.Rules) { r.RetryAfter = "3600" })
	outcomes := f.client.Send(t.Context(), comment, comment)
	_, mustWait := errors.AsType[*forge.RateLimitError](outcomes[1].Err)
	f.prints("<nil> true 1", outcomes[0].Err, mustWait, len(f.Threads()))
}

func TestAzureChecksAreStatusesAndPolicies(t *testing.T) {
	f := newAzure(t)
	f.Repository.SetPolicies(fakeazure.Policies{Approvals: 1, MustResolve: true, NeedWorkItem: true, Status: "scan/secrets", Strategies: []string{"squash"}})
	f.PostStatus("old/head", "failed")
	f.Push("Again", fakeazure.Files{"a.txt": "a\n"})
	f.PostStatus("scan/secrets", "pending")
	f.PostStatus("scan/secrets", "succeeded")
	f.SetBuild(fakeazure.Build{Name: "stale", Status: "approved", Expired: true, Optional: true})
	f.SetBuild(fakeazure.Build{Name: "test", Status: "rejected", Path: `src\cart.txt`, Line: 2, Error: "no B", Log: "2026-01-01T00:00:00.1Z ##[error]no B\ntidying\n"})
	pr := f.read()
	checks, err := f.client.Checks(t.Context(), pr)
	f.must(err)
	var states []string
	for _, check := range checks {
		states = append(states, check.Name+":"+string(check.State))
	}
	f.prints("[scan/secrets:passed Work item linking:pending stale:pending test:failed]", states)
	f.prints("Error: no B [{src/cart.txt 2 FAILURE  no B}]", checks[3].Log, checks[3].Annotations)
	s, err := f.client.Standing(t.Context(), pr)
	f.prints("[Work item linking scan/secrets test] REVIEW_REQUIRED true [squash] false <nil>", s.RequiredChecks, s.Decision, s.MustResolve, s.Methods, s.Ready, err)

	f.must(f.client.Rerun(t.Context(), f.ref.Repository, checks[3]))
	checks, err = f.client.Checks(t.Context(), pr)
	f.prints("pending <nil>", checks[3].State, err)
}

func TestAzureMergesOnlyTheHeadThatWasSeen(t *testing.T) {
	f := newAzure(t)
	f.Repository.OpenInto(f.Branch, "author", "Above", fakeazure.Files{"b.txt": "b\n"})
	stale := f.read()
	f.Push("Unseen", fakeazure.Files{"a.txt": "a\n"})
	for _, auto := range []bool{false, true} {
		if _, err := f.client.Merge(t.Context(), stale, forge.MergeOptions{Auto: auto}); err == nil || f.Strategy() != "" {
			t.Errorf("with auto %v, a stale head ended in %v", auto, err)
		}
	}
	pr := f.read()
	outcome, err := f.client.Merge(t.Context(), pr, forge.MergeOptions{Auto: true, Method: model.MergeRebase})
	s, _ := f.client.Standing(t.Context(), pr)
	f.prints("scheduled <nil> rebase 0 1", outcome, err, s.AutoMerge, s.Stack.Index(1), s.Stack.Index(2))

	f.Edit(func(d *fakeazure.Details) { d.Conflicts = true })
	_, err = f.client.Merge(t.Context(), pr, forge.MergeOptions{})
	f.prints("refused: the merge ended in conflicts", err)
	f.Edit(func(d *fakeazure.Details) { d.Conflicts = false })
	outcome, err = f.client.Merge(t.Context(), pr, forge.MergeOptions{Method: model.MergeSquash})
	f.prints("merged <nil> squash MERGED", outcome, err, f.Strategy(), f.read().State)
}

func TestAzureIsSearchedByProject(t *testing.T) {
	f := newAzure(t)
	f.RequestReview("reviewer", false)
	own := f.Repository.Open("reviewer", "Mine", fakeazure.Files{"a.txt": "a\n"})
	own.Vote("other", -10)
	own.Reply("other", own.StartThread("reviewer", fakeazure.Place{Path: "a.txt", Line: 1}, "Note"), "No")
	f.Repository.Open("author", "Nothing to do with me", fakeazure.Files{"b.txt": "b\n"})
	if _, err := f.client.Involved(t.Context()); err == nil || !strings.Contains(err.Error(), "by project") {
		t.Errorf("with no project: %v", err)
	}
	f.client.SearchAlso("acme/deleted", "acme/web shop")
	found, hidden, err := f.client.InvolvedWithHidden(t.Context())
	f.must(err)
	f.prints("2 1 true 1 false true", len(found), hidden.Count, found[0].Mine, len(found[0].Objections), found[0].RepliedAt.IsZero(), found[1].Requested)

	f.StartThread("reviewer", fakeazure.Place{Path: "new.txt"}, "Why?")
	found, err = f.client.Involved(t.Context())
	f.prints("false true <nil>", found[1].Requested, found[1].Review.Commit == f.Head(), err)
}
