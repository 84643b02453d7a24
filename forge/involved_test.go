package forge

import (
	"fmt"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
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
	if theirs := listings[searchPageSize]; theirs.Mine || !theirs.Requested || theirs.Review.Commit != pr.Head() || theirs.Checks != "" {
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
