package forge

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func hide(github *fakegithub.Server, fields ...string) {
	github.Configure(func(r *fakegithub.Rules) { r.Hidden = fields })
}

func TestAQueryTooHeavyForGitHubIsAskedInSmallerPages(t *testing.T) {
	github, pr := smallPullRequest(t)
	for i := range 30 {
		pr.StartThread("other", fakegithub.Place{Path: "a.txt", Line: 2}, fmt.Sprint("thread ", i))
	}
	for range 7 {
		pr.Repo.Propose(fakegithub.Proposal{Author: "reviewer", Branch: pr.Branch})
	}
	github.Configure(func(r *fakegithub.Rules) { r.Nodes = 3000 })
	if got := mustRead(t, github, pr); len(got.Threads) != 30 || len(got.Reviews) != 30 {
		t.Errorf("%d threads and %d reviews, want 30 of each", len(got.Threads), len(got.Reviews))
	}
	if listings, err := signedIn(t, github).Involved(t.Context()); len(listings) != 7 {
		t.Errorf("%d listings, %v", len(listings), err)
	}
}

func TestTextsTooHeavyForOneQueryAreDownloadedSingly(t *testing.T) {
	github := fakegithub.New(t)
	pr := github.Repository("acme/shop", nil).Open("Many", manyFiles(40))
	github.Configure(func(r *fakegithub.Rules) { r.Nodes = 3000 })
	if _, change := mustLoad(t, github, pr); len(change.Files) != 40 || change.Files[39].Additions != 1 {
		t.Errorf("files = %+v", change.Files)
	}
}

func TestADiffTooLargeForGitHubIsMadeFromTheTrees(t *testing.T) {
	github, pr := smallPullRequest(t)
	_, want := mustLoad(t, github, pr)
	github.Configure(func(r *fakegithub.Rules) { r.SlowDiffs = true })
	if _, got := mustLoad(t, github, pr); got.Key() != want.Key() || got.Files[0].Additions != 1 {
		t.Errorf("change = %+v", got)
	}
}

func TestAFaultInsideAnAnswerIsTriedAgainAndThenCountsAsOffline(t *testing.T) {
	github, pr := smallPullRequest(t)
	failWith(github, fakegithub.GraphQLFault)
	_, err := signedIn(t, github).PullRequest(t.Context(), pr.Ref())
	if !errors.Is(err, ErrOffline) || len(github.Requests()) != 3 {
		t.Errorf("%d requests, then %v", len(github.Requests()), err)
	}
}

func TestATokenMayMissDetailsButNoComment(t *testing.T) {
	github, pr := smallPullRequest(t)
	for range 101 {
		pr.StartThread("reviewer", fakegithub.Place{Path: "a.txt", Line: 2}, "Hm")
	}
	hide(github, "PullRequest.headRepository", "PullRequestCommit.commit", "PullRequestReview.commit",
		"PullRequestReviewComment.originalCommit", "PullRequestReviewComment.author")
	if got := mustRead(t, github, pr); len(got.Threads) != 101 || !got.Threads[100].Comments[0].Mine || len(got.Commits) > 0 {
		t.Errorf("%d threads and the commits %+v", len(got.Threads), got.Commits)
	}
	for _, field := range []string{"PullRequest.reviews", "PullRequestReviewComment.body", "PullRequest.commits"} {
		hide(github, field)
		if _, err := signedIn(t, github).PullRequest(t.Context(), pr.Ref()); !errors.Is(err, ErrForbidden) {
			t.Errorf("without %s: %v", field, err)
		}
	}
}

func checksOf(t *testing.T, github *fakegithub.Server, pr *fakegithub.PullRequest) (string, error) {
	checks, err := signedIn(t, github).Checks(t.Context(), mustRead(t, github, pr))
	return strings.Join(host.Convert(checks, func(c model.Check) string { return c.Name + " " + string(c.State) }), ", "), err
}

func TestATokenGetsTheChecksThatItMaySee(t *testing.T) {
	github, pr := smallPullRequest(t)
	pr.SetCheck(fakegithub.Check{Name: "test", State: "FAILURE"})
	pr.SetCheck(fakegithub.Check{Name: "deploy", State: "SUCCESS", Status: true})
	for field, want := range map[string]string{"CheckRun.id": "deploy passed", "CheckRun.annotations": "test failed, deploy passed"} {
		hide(github, field)
		if got, err := checksOf(t, github, pr); got != want || !errors.Is(err, ErrForbidden) {
			t.Errorf("without %s: %q, %v", field, got, err)
		}
	}
}

func TestAJobThatRanAgainCountsOnce(t *testing.T) {
	github, pr := smallPullRequest(t)
	pr.SetCheck(fakegithub.Check{Name: "test", State: "CANCELLED"})
	pr.SetCheck(fakegithub.Check{Name: "test", State: "SUCCESS", Run: 1})
	if got, err := checksOf(t, github, pr); got != "test passed" || err != nil {
		t.Errorf("checks = %q, %v", got, err)
	}
	hide(github, "CheckSuite.workflowRun") // so they may be of two workflows
	if got, err := checksOf(t, github, pr); got != "test failed, test passed" || err != nil {
		t.Errorf("without their workflows, checks = %q, %v", got, err)
	}
}

func TestAServerTooOldForARequestSaysSoAndLeavesNoDoubt(t *testing.T) {
	github, pr := smallPullRequest(t)
	client := signedIn(t, github)
	github.Configure(func(r *fakegithub.Rules) { r.Lacks = "subjectType" })
	_, reading := client.PullRequest(t.Context(), pr.Ref())
	github.Configure(func(r *fakegithub.Rules) { r.Lacks = "addPullRequestReviewThreadReply" })
	for _, err := range []error{reading, client.Send(t.Context(), AddReply("review", "thread", "Yes"))[0].Err} {
		if !errors.Is(err, ErrRefused) || errors.Is(err, ErrOutcomeUnknown) || !strings.Contains(err.Error(), "too old") {
			t.Errorf("error = %v", err)
		}
	}
}

func TestGitDecidesWhatIsBinary(t *testing.T) {
	github := fakegithub.New(t)
	pr := github.Repository("acme/shop", nil).Open("Odd", fakegithub.Files{"a.sh": "%PDF-\nrm -r build\n", "utf16": "\xff\xfea\x00\n\x00"})
	_, change := mustLoad(t, github, pr)
	if script, wide := change.Files[0], change.Files[1]; script.Binary || script.Additions != 2 || len(wide.Hunks) != 1 || wide.Hunks[0].Lines[0].Text != "\ufeffa" {
		t.Errorf("files = %+v", change.Files)
	}
}

func TestAFileListedAsRemovedAndAddedChangedItsType(t *testing.T) {
	got := mergeTypeChanges([]host.File{{Path: "a", Status: model.Deleted, Patch: "-"}, {Path: "a", Status: model.Added, Patch: "+"}, {Path: "b"}})
	if want := []host.File{{Path: "a", Status: model.TypeChanged}, {Path: "b"}}; !slices.Equal(got, want) {
		t.Errorf("files = %+v", got)
	}
}
