package forge

import (
	"errors"
	"fmt"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func mustRead(t *testing.T, github *fakegithub.Server, pr *fakegithub.PullRequest) model.PullRequest {
	t.Helper()
	read, err := signedIn(t, github).PullRequest(t.Context(), pr.Ref())
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func TestAPullRequestComesInOneRequestWithItsTextUntouched(t *testing.T) {
	github, pr := smallPullRequest(t)
	const awkward = "\x1b[2J and the literal \\u001b, C:\\tmp"
	pr.Describe(awkward)
	pr.StartThread("", fakegithub.Place{Path: "a.txt", StartLine: 1, Line: 2}, awkward)
	pr.StartThread("reviewer", fakegithub.Place{Path: "a.txt"}, "on the file")
	pr.DraftInBrowser("other", fakegithub.Place{Path: "a.txt", Line: 2}, "not for our eyes")

	got := mustRead(t, github, pr)
	if got.Body != awkward || got.Head != pr.Head() || got.Commits[0].Subject != "Shout" {
		t.Errorf("pull request = %+v", got)
	}
	if len(got.Threads) != 2 || len(github.Requests()) != 1 {
		t.Fatalf("%d threads in %d requests, want 2 in 1", len(got.Threads), len(github.Requests()))
	}
	if th := got.Threads[0]; th.StartLine != 1 || th.Line != 2 || th.Comments[0].Body != awkward || th.Comments[0].Author != "" {
		t.Errorf("a deleted account's range = %+v", th)
	}
	if th := got.Threads[1]; th.Line != 0 || th.OriginalLine != 0 || !th.Comments[0].Mine {
		t.Errorf("our thread on the file = %+v", th)
	}
}

func TestEveryListIsReadToItsLastPage(t *testing.T) {
	github, pr := smallPullRequest(t)
	var last string
	for i := range 250 {
		last = pr.StartThread("other", fakegithub.Place{Path: "a.txt", Line: 2}, fmt.Sprint("thread ", i))
	}
	for i := range 149 {
		pr.Reply("author", last, fmt.Sprint("reply ", i))
	}
	for range 101 {
		pr.Comment("other", "hello")
	}
	got := mustRead(t, github, pr)
	if len(got.Threads) != 250 || len(got.Comments) != 101 || len(got.Reviews) != 399 {
		t.Fatalf("%d threads, %d comments, %d reviews", len(got.Threads), len(got.Comments), len(got.Reviews))
	}
	if long := got.Threads[249].Comments; len(long) != 150 || long[149].Body != "reply 148" {
		t.Errorf("the long thread has %d comments", len(long))
	}
}

func TestAnEnterprisePullRequestFromADeletedFork(t *testing.T) {
	github := fakegithub.NewEnterprise(t, "git.example.com")
	pr := github.Repository("acme/shop", nil).Propose(fakegithub.Proposal{
		Author: "author", Fork: "author/shop", Files: fakegithub.Files{"a": "a\n"},
	})
	if got := mustRead(t, github, pr).HeadRepository; *got != (model.Repository{Host: "git.example.com", Owner: "author", Name: "shop"}) {
		t.Errorf("head repository = %v", got)
	}
	pr.DeleteFork()
	if got := mustRead(t, github, pr).HeadRepository; got != nil {
		t.Errorf("head repository = %v, want none", got)
	}
}

func TestAMissingPullRequestIsNotFound(t *testing.T) {
	github, pr := smallPullRequest(t)
	ref := pr.Ref()
	ref.Number = 7
	if _, err := signedIn(t, github).PullRequest(t.Context(), ref); !errors.Is(err, ErrNotFound) {
		t.Errorf("error = %v", err)
	}
}
