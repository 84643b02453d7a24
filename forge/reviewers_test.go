package forge

import (
	"slices"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

func TestAskingForAReviewKeepsTheOthersWhoAreAsked(t *testing.T) {
	github, pr := smallPullRequest(t)
	pr.Review("ann", "COMMENTED", "Hm")
	pr.Review(fakegithub.ActionsBot, "COMMENTED", "Hm")
	pr.RequestReview("bob")
	client := signedIn(t, github)
	read, err := client.PullRequest(t.Context(), pr.Ref())
	if err != nil || read.Reviews[0].Bot || !read.Reviews[1].Bot || read.Reviews[1].ReviewerID != "" {
		t.Fatalf("reviews = %+v, %v", read.Reviews, err)
	}
	if err := client.Send(t.Context(), RequestReview(read.ID, read.Reviews[0].ReviewerID))[0].Err; err != nil {
		t.Fatal(err)
	}
	if read, err := client.PullRequest(t.Context(), pr.Ref()); err != nil || !slices.Equal(read.Requested, []string{"bob", "ann"}) {
		t.Errorf("requested = %v, %v", read.Requested, err)
	}
	github.Configure(func(r *fakegithub.Rules) { r.Hidden = []string{"PullRequest.reviewRequests"} })
	if read, err := client.PullRequest(t.Context(), pr.Ref()); err != nil || read.Requested != nil {
		t.Errorf("with the requests hidden, requested = %v, %v", read.Requested, err)
	}
}

func TestOnlyThoseWhoMayPushCanWrite(t *testing.T) {
	github, pr := smallPullRequest(t)
	pr.Repo.GrantWrite("ann")
	for login, want := range map[string]bool{"ann": true, "bob": false} {
		if got, err := signedIn(t, github).CanWrite(t.Context(), pr.Ref().Repository, login); err != nil || got != want {
			t.Errorf("CanWrite(%s) = %v, %v", login, got, err)
		}
	}
}

func TestAListingTellsCommentsRepliesAndApprovalsApart(t *testing.T) {
	github, theirs := smallPullRequest(t)
	pr := theirs.Repo.Propose(fakegithub.Proposal{Author: "reviewer", Files: fakegithub.Files{"new.txt": "new\n"}})
	thread := pr.StartThread("reviewer", fakegithub.Place{Path: "new.txt", Line: 1}, "A note")
	for i, step := range []struct {
		do   func()
		want [3]bool
	}{
		{func() { pr.Comment(fakegithub.ActionsBot, "Coverage fell") }, [3]bool{}},
		{func() { pr.Reply("ann", thread, "Why?") }, [3]bool{true, false, false}},
		{func() { pr.Review("ann", "APPROVED", "") }, [3]bool{true, true, false}},
		{func() { pr.Comment("ann", "Thanks") }, [3]bool{true, true, true}},
	} {
		step.do()
		listings, err := signedIn(t, github).Involved(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		l := listings[0]
		if got := [3]bool{!l.RepliedAt.IsZero(), !l.ApprovedAt.IsZero(), !l.CommentedAt.IsZero()}; got != step.want {
			t.Errorf("step %d: replied, approved and commented are %v, want %v", i, got, step.want)
		}
	}
}
