package forge

import (
	"fmt"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestEveryPullRequestOfTheUsersIsListedOnce(t *testing.T) {
	github, pr := smallPullRequest(t)
	pr.Review("reviewer", "COMMENTED", "Hm")
	pr.RequestReview("reviewer")
	for i := range 51 {
		pr.Repo.Propose(fakegithub.Proposal{Author: "reviewer", Title: fmt.Sprint(i), Branch: pr.Branch})
	}
	listings, err := signedIn(t, github).Involved(t.Context())
	if err != nil || len(listings) != 52 || len(github.Requests()) != 3 {
		t.Fatalf("%d listings in %d requests, %v", len(listings), len(github.Requests()), err)
	}
	if theirs := listings[25]; theirs.Mine || !theirs.Requested || theirs.Review.Commit != pr.Head() || theirs.Checks != "" {
		t.Errorf("listing = %+v", theirs)
	}
}

func TestWhatATokenMayNotSeeDoesNotHideTheRest(t *testing.T) {
	github, pr := smallPullRequest(t)
	pr.RequestReview(fakegithub.ActionsBot)
	pr.SetCheck(fakegithub.Check{Name: "test", State: "SUCCESS"})
	listings, err := withToken(t, github, github.Token(fakegithub.ActionsBot, fakegithub.CanRead)).Involved(t.Context())
	if err != nil || len(listings) != 1 || listings[0].Checks != "" {
		t.Errorf("listings = %+v, %v", listings, err)
	}
}

func TestAListingGoesByTheLastRunOfEachJob(t *testing.T) {
	github, theirs := smallPullRequest(t)
	pr := theirs.Repo.Propose(fakegithub.Proposal{Author: "reviewer", Branch: theirs.Branch})
	pr.SetCheck(fakegithub.Check{Name: "test", State: "FAILURE"})
	for _, step := range []struct {
		check fakegithub.Check
		want  string
	}{
		{fakegithub.Check{Name: "test", State: "PENDING", Run: 1}, "pending []"},
		{fakegithub.Check{Name: "test", State: "SUCCESS", Run: 1}, "passed []"},
		{fakegithub.Check{Name: "lint", State: "FAILURE", Run: 1}, "failed [lint]"},
	} {
		pr.SetCheck(step.check)
		listings, err := signedIn(t, github).Involved(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(listings[0].Checks, " ", listings[0].FailedChecks); got != step.want {
			t.Errorf("after %+v: %s, want %s", step.check, got, step.want)
		}
	}
}

func TestChecksBeyondTheFirstHundredLeaveTheWordToGitHub(t *testing.T) {
	github, theirs := smallPullRequest(t)
	pr := theirs.Repo.Propose(fakegithub.Proposal{Author: "reviewer", Branch: theirs.Branch})
	for run := range 100 {
		pr.SetCheck(fakegithub.Check{Name: "lint", State: "SUCCESS", Run: run})
	}
	pr.SetCheck(fakegithub.Check{Name: "test", State: "FAILURE"})
	if listings, err := signedIn(t, github).Involved(t.Context()); err != nil || listings[0].Checks != model.CheckFailed {
		t.Errorf("listings = %+v, %v", listings, err)
	}
}
