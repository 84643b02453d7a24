package standing

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

func openPullRequest() model.PullRequest {
	return model.PullRequest{
		Ref:   model.PullRequestRef{Repository: model.Repository{Owner: "acme", Name: "shop"}, Number: 2},
		State: "OPEN", Author: "author", Head: "aaa", BaseBranch: "main",
		Standing: &model.Standing{State: "OPEN", Head: "aaa", BaseBranch: "main", Mergeable: new(true)},
	}
}

func review(login, state string) model.Review {
	return model.Review{Comment: model.Comment{Author: login}, State: state}
}

func TestAVerdictOutlastsCommentsAndRequests(t *testing.T) {
	pr := openPullRequest()
	pr.Reviews = []model.Review{
		review("ann", "CHANGES_REQUESTED"), review("author", "COMMENTED"), review("bob", "CHANGES_REQUESTED"), review("ann", "COMMENTED"),
		review("bob", "APPROVED"), review("cy", "COMMENTED"), review("me", "PENDING"), review("", "DISMISSED"),
	}
	pr.Requested = []string{"ann", "cy", "di"}
	const want = "[{ann changes_requested} {bob approved} {cy requested} {ghost dismissed} {di requested}]"
	if got := fmt.Sprint(Reviewers(pr)); got != want {
		t.Errorf("reviewers = %s", got)
	}
}

func TestBlockers(t *testing.T) {
	failing := []model.Check{{Name: "test", State: model.CheckFailed}}
	for want, change := range map[string]func(*model.PullRequest){
		"": func(p *model.PullRequest) {
			p.Checks = failing
			p.Threads = []model.Thread{{Comments: []model.Comment{{}}}}
		},
		"It is merged.":                  func(p *model.PullRequest) { p.State = "MERGED" },
		"It is a draft.":                 func(p *model.PullRequest) { p.Draft = true; p.Standing.Blocked = true },
		"It conflicts with main.":        func(p *model.PullRequest) { p.Standing.Mergeable = new(false) },
		"1 required check failed: test.": func(p *model.PullRequest) { p.Checks = failing; p.Standing.RequiredChecks = []string{"test"} },
		"It waits for 5 required checks: a, b, c and 2 more.": func(p *model.PullRequest) { p.Standing.RequiredChecks = strings.Fields("a b c d e") },
		"Changes are requested by ann.": func(p *model.PullRequest) {
			p.Reviews = []model.Review{review("ann", "CHANGES_REQUESTED")}
			p.Standing.Decision = "CHANGES_REQUESTED"
		},
		"1 thread must be resolved.": func(p *model.PullRequest) {
			p.Threads = []model.Thread{{Comments: []model.Comment{{}}}, {Comments: []model.Comment{{Pending: true}}}, {Comments: []model.Comment{{}}, Resolved: true}}
			p.Standing.MustResolve = true
		},
		"It must be brought up to date with main.": func(p *model.PullRequest) { p.Standing.Behind = true },
		"A rule of main blocks it, and the host does not say which.": func(p *model.PullRequest) {
			p.ChecksProblem = "The token may not read them."
			p.Standing.RequiredChecks = []string{"test"}
			p.Standing.Blocked = true
		},
	} {
		pr := openPullRequest()
		change(&pr)
		if got := strings.Join(Blockers(pr), " "); got != want {
			t.Errorf("blockers = %q, want %q", got, want)
		}
	}
}

func TestPlans(t *testing.T) {
	stack := []model.StackEntry{{Number: 1, Head: "bbb", BaseBranch: "trunk"}, {Number: 2, Head: "aaa", BaseBranch: "main"}}
	for name, tc := range map[string]struct {
		standing       func(*model.Standing)
		auto, sawBelow bool
		says, refusal  string
		kind           error
		done           forge.MergeOutcome
	}{
		"plain":             {standing: func(*model.Standing) {}, says: "Squash and merge acme/shop#2 at aaa into main?"},
		"pushed to":         {standing: func(s *model.Standing) { s.Head = "ccc" }, refusal: "moved from aaa", kind: ErrNotSeen},
		"retargeted":        {standing: func(s *model.Standing) { s.BaseBranch = "release" }, refusal: "is now release", kind: ErrNotSeen},
		"merged as seen":    {standing: func(s *model.Standing) { s.State = "MERGED" }, done: forge.Merged},
		"merged otherwise":  {standing: func(s *model.Standing) { s.State = "MERGED"; s.Head = "ccc" }, refusal: "already merged, at ccc"},
		"method ruled out":  {standing: func(s *model.Standing) { s.Methods = []model.MergeMethod{"merge", "rebase"} }, refusal: "it allows merge rebase"},
		"no right":          {standing: func(s *model.Standing) { s.ReadOnly = true }, refusal: "may not write"},
		"blocked":           {standing: func(s *model.Standing) { s.Blocked = true }, refusal: "is blocked", kind: ErrCanWait},
		"auto":              {standing: func(s *model.Standing) { s.Blocked = true }, auto: true, says: "also take a later push"},
		"auto, but ready":   {standing: func(s *model.Standing) { s.Ready = true; s.NoAutoMerge = true }, auto: true, says: "into main?"},
		"auto is forbidden": {standing: func(s *model.Standing) { s.NoAutoMerge = true }, auto: true, refusal: "does not allow auto-merge"},
		"auto is on":        {standing: func(s *model.Standing) { s.AutoMerge = model.MergeSquash }, auto: true, done: forge.MergeScheduled},
		"queue":             {standing: func(s *model.Standing) { s.MergeQueue = true; s.Blocked = true }, says: "to the merge queue of main?"},
		"chained":           {standing: func(s *model.Standing) { s.Stack.Entries = stack }, says: "branch of another pull request, #1, so this does not reach trunk"},
		"stack, unseen":     {standing: func(s *model.Standing) { s.Stack = model.Stack{Entries: stack, Native: true} }, refusal: "#1 below it"},
		"stack, retargeted below": {
			standing: func(s *model.Standing) {
				s.Stack = model.Stack{Entries: []model.StackEntry{{Number: 1, Head: "bbb", BaseBranch: "release"}, stack[1]}, Native: true}
			},
			sawBelow: true, refusal: "now into release, and you saw it against trunk",
		},
		"stack": {
			standing: func(s *model.Standing) { s.Stack = model.Stack{Entries: stack, Native: true} }, sawBelow: true,
			says: "into trunk? This also merges what is below it in the stack: #1.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := Prospect{PullRequest: openPullRequest(), Seen: record.Sighting{Head: "aaa", BaseBranch: "main"}}
			tc.standing(p.PullRequest.Standing)
			if tc.sawBelow {
				p.seenBelow = map[int]record.Sighting{1: {Head: "bbb", BaseBranch: "trunk"}}
			}
			plan := p.Plan(forge.MergeOptions{Method: model.MergeSquash, Auto: tc.auto})
			if said := plan.Question + " " + strings.Join(plan.Notes, " "); !strings.Contains(said, tc.says) || plan.Done != tc.done {
				t.Errorf("it says %q, and is done as %q", said, plan.Done)
			}
			if refused := plan.Refusal != nil; refused != (tc.refusal != "") || !strings.Contains(fmt.Sprint(plan.Refusal), tc.refusal) {
				t.Errorf("refusal = %v, want %q", plan.Refusal, tc.refusal)
			}
			if tc.kind != nil && !errors.Is(plan.Refusal, tc.kind) {
				t.Errorf("%v is of another kind", plan.Refusal)
			}
		})
	}
}

func TestAnApprovalIsWarnedOfWhatFailedAndWhatWasNotViewed(t *testing.T) {
	pr := openPullRequest()
	pr.Checks = []model.Check{{Name: "test", State: model.CheckFailed}, {Name: "style", State: model.CheckFailed}}
	pr.Standing.RequiredChecks = []string{"test"}
	change := model.Change{Head: "aaa", Files: []model.File{{Path: "a"}, {Path: "b"}}}
	got := approvalWarnings(record.State{PullRequest: &pr, Viewed: map[string]bool{"a": true}}, change)
	if want := []string{"you are approving although 1 required check failed: test", "you are approving with 1 file not viewed: b"}; !slices.Equal(got, want) {
		t.Errorf("warnings = %q", got)
	}
}
