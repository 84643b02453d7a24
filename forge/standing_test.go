package forge

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func withStanding(t *testing.T, github *fakegithub.Server, pr *fakegithub.PullRequest) model.PullRequest {
	t.Helper()
	read := mustRead(t, github, pr)
	standing, err := signedIn(t, github).Standing(t.Context(), read)
	if err != nil {
		t.Fatal(err)
	}
	read.Standing = &standing
	return read
}

func stackedOn(below *fakegithub.PullRequest, file string) *fakegithub.PullRequest {
	return below.Repo.Propose(fakegithub.Proposal{Author: "reviewer", Title: file, Base: below.Branch, Files: fakegithub.Files{file: "new\n"}})
}

func numbers(stack model.Stack) string {
	return fmt.Sprint(host.Convert(stack.Entries, func(e model.StackEntry) int { return e.Number }))
}

func TestStandingTakesOneRequest(t *testing.T) {
	github, pr := smallPullRequest(t)
	pr.Label("bug")
	pr.LinkIssue(7, "Too quiet")
	pr.Repo.Commit("main", "Clash", fakegithub.Files{"a.txt": "one\n2\nthree\n"})
	want := model.Standing{
		State: "OPEN", Head: pr.Head(), BaseBranch: "main", Mergeable: new(false), Decision: "REVIEW_REQUIRED",
		RequiredChecks: []string{"lint", "test"}, MustResolve: true, Labels: []string{"bug"}, NoAutoMerge: true,
		Issues:  []model.Issue{{Repository: pr.Ref().Repository, Number: 7, Title: "Too quiet"}},
		Methods: []model.MergeMethod{model.MergeSquash},
	}
	for _, ruleset := range []bool{false, true} {
		pr.Repo.Configure(fakegithub.Settings{
			Methods: []string{"SQUASH"}, RequiredChecks: []string{"test", "lint"}, RequireReview: true, RequireResolved: true, Ruleset: ruleset,
		})
		before := len(github.Requests())
		if got := *withStanding(t, github, pr).Standing; !reflect.DeepEqual(got, want) || len(github.Requests()) != before+2 {
			t.Errorf("after %d requests, standing = %+v", len(github.Requests())-before, got)
		}
	}
}

func TestWhatAServerOrATokenLacksIsLeftOut(t *testing.T) {
	github, pr := smallPullRequest(t)
	pr.Label("bug")
	pr.SetCheck(fakegithub.Check{Name: "test", State: "SUCCESS"})
	stackedOn(pr, "b.txt")
	for _, field := range []string{"stack", "isInMergeQueue", "rules", "isRequired", "autoMergeAllowed", "allowedMergeMethods"} {
		github.Configure(func(r *fakegithub.Rules) { r.Lacks = field })
		if got := withStanding(t, github, pr).Standing; len(got.Labels) != 1 || numbers(got.Stack) != "[1 2]" {
			t.Errorf("without %s: %+v", field, got)
		}
		if listings, err := signedIn(t, github).Involved(t.Context()); err != nil || numbers(listings[0].Stack) != "[1 2]" {
			t.Errorf("without %s: %+v, %v", field, listings, err)
		}
	}
	github.Configure(func(r *fakegithub.Rules) { r.Lacks = "" })
	for _, field := range []string{"PullRequest.mergeStateStatus", "Repository.squashMergeAllowed", "PullRequest.baseRef", "Repository.pullRequests", "CheckRun.isRequired"} {
		hide(github, field)
		if got := withStanding(t, github, pr).Standing; len(got.Labels) != 1 {
			t.Errorf("with %s hidden: %+v", field, got)
		}
	}
}

func TestAStackIsFollowedBothWays(t *testing.T) {
	github, bottom := smallPullRequest(t)
	middle := stackedOn(bottom, "b.txt")
	top := stackedOn(middle, "c.txt")
	bottom.Repo.Commit("release", "Branch off", nil)
	bottom.Repo.Propose(fakegithub.Proposal{Author: "ann", Branch: "main", Base: "release"})
	for _, native := range []bool{false, true} {
		if native {
			bottom.Repo.Stack(bottom, middle, top)
		}
		for _, pr := range []*fakegithub.PullRequest{bottom, middle, top} {
			if got := withStanding(t, github, pr).Standing.Stack; numbers(got) != "[1 2 3]" || got.Native != native {
				t.Errorf("from %s: %+v", pr, got)
			}
		}
	}
}

func TestEachWayOfMergingIsPinnedToTheHead(t *testing.T) {
	for name, tc := range map[string]struct {
		settings      fakegithub.Settings
		auto, stacked bool
		outcome       MergeOutcome
		want          fakegithub.Merging
	}{
		"at once":          {outcome: Merged, want: fakegithub.Merging{Method: "SQUASH"}},
		"queue":            {settings: fakegithub.Settings{MergeQueue: true}, outcome: MergeQueued, want: fakegithub.Merging{Queued: true}},
		"auto":             {settings: fakegithub.Settings{AutoMerge: true, RequireReview: true}, auto: true, outcome: MergeScheduled, want: fakegithub.Merging{Auto: "SQUASH"}},
		"stack":            {stacked: true, outcome: Merged, want: fakegithub.Merging{Method: "SQUASH"}},
		"stack in a queue": {settings: fakegithub.Settings{MergeQueue: true}, stacked: true, outcome: MergeQueued, want: fakegithub.Merging{Queued: true}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			github, pr := smallPullRequest(t)
			pr.Repo.Configure(tc.settings)
			if tc.stacked {
				pr.Repo.Stack(pr, stackedOn(pr, "b.txt"))
			}
			options := MergeOptions{Method: model.MergeSquash, Auto: tc.auto}
			stale := withStanding(t, github, pr)
			pr.Push("More", fakegithub.Files{"c.txt": "c\n"})
			if _, err := signedIn(t, github).Merge(t.Context(), stale, options); !errors.Is(err, ErrRefused) || pr.Merging() != (fakegithub.Merging{}) {
				t.Errorf("at an old head: %v, %+v", err, pr.Merging())
			}
			got, err := signedIn(t, github).Merge(t.Context(), withStanding(t, github, pr), options)
			if got != tc.outcome || pr.Merging() != tc.want {
				t.Errorf("outcome %q, %v, %+v", got, err, pr.Merging())
			}
		})
	}
}

func TestAFailedJobRunsAgain(t *testing.T) {
	github, pr := smallPullRequest(t)
	pr.SetCheck(fakegithub.Check{Name: "test", State: "FAILURE"})
	client := signedIn(t, github)
	checks, err := client.Checks(t.Context(), mustRead(t, github, pr))
	if err == nil {
		err = client.Rerun(t.Context(), pr.Ref().Repository, checks[0])
	}
	if got, _ := checksOf(t, github, pr); err != nil || got != "test pending" {
		t.Errorf("checks = %q, %v", got, err)
	}
}

func TestReactionsAndParticipants(t *testing.T) {
	github, pr := smallPullRequest(t)
	general := pr.Comment("ann", "Nice")
	reply := pr.Reply("bob", pr.StartThread("reviewer", fakegithub.Place{Path: "a.txt", Line: 2}, "Hm"), "Yes")
	pr.Comment(fakegithub.ActionsBot, "Coverage fell")
	pr.RequestReview("cy")
	pr.React("bob", general, "EYES")
	pr.React("reviewer", reply, "HEART")
	like := SetReaction(reply, model.ReactThumbsUp, true)
	signedIn(t, github).Send(t.Context(), like, like, SetReaction(reply, model.ReactHeart, false))
	read := mustRead(t, github, pr)
	want := map[string][]model.Reaction{general: {{Kind: model.ReactEyes}}, reply: {{Kind: model.ReactThumbsUp, Mine: true}}}
	if !reflect.DeepEqual(read.Reactions, want) {
		t.Errorf("reactions = %v", read.Reactions)
	}
	if got := read.Participants(); !slices.Equal(got, []string{"author", "bob", "ann", "cy"}) {
		t.Errorf("participants = %v", got)
	}
}
