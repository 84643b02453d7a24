package app

import (
	"fmt"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

func TestReadsThatLagBehindWritesCauseNoSecondWrite(t *testing.T) {
	s := newSubmitter(t)
	for line := 10; line < 40; line++ {
		s.comment(line, fmt.Sprintf("On line %d.", line), "high")
	}
	behind := 0
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if r.Writes() {
			behind = 2
		} else if r.Name == "PullRequest" && behind > 0 {
			behind--
			return fakegithub.Fault{Stale: true}
		}
		return fakegithub.Fault{}
	})
	s.submit()
	s.myReviews(1)
	s.summary()
	s.shows(1, "On line 10.", "On line 39.")
	if writes := len(s.gh.Writes()); writes != 4 {
		t.Errorf("%d writes, want the draft, its last comments, the submit and the summary", writes)
	}
}

func TestATokenThatMayNotSeeCommitsStillSubmits(t *testing.T) {
	s := newSubmitter(t)
	s.comment(10, "Why?", "")
	s.gh.Configure(func(r *fakegithub.Rules) { r.Hidden = []string{"PullRequestReview.commit", "PullRequestCommit.commit"} })
	s.submit()
	s.myReviews(1)
	s.shows(1, "Why?")
}
