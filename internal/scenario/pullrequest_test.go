package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

// A proposal is an open pull request that changes line 20 of pay.txt, and a
// reviewer who is signed in and outside any clone.
type proposal struct {
	*fakegithub.PullRequest
	github   *fakegithub.Server
	reviewer user
}

func newProposal(t *testing.T) proposal {
	t.Helper()
	t.Parallel()
	github := fakegithub.New(t)
	repo := github.Repository("acme/shop", fakegithub.Files{"pay.txt": payText(nil), "README": "shop\n"})
	pr := repo.Open("Retry failed payments", fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry forever"})})
	return proposal{pr, github, newUser(t).With(github.Env("reviewer")...)}
}

// payText is forty steps, some of them replaced.
func payText(replaced map[int]string) string {
	var text strings.Builder
	for line := 1; line <= 40; line++ {
		step, ok := replaced[line]
		if !ok {
			step = fmt.Sprintf("step %d of paying", line)
		}
		text.WriteString(step + "\n")
	}
	return text.String()
}

func onPay(line int) fakegithub.Place { return fakegithub.Place{Path: "pay.txt", Line: line} }

// downloads counts the requests that fetched code through the API.
func (p proposal) downloads() int {
	return len(slices.DeleteFunc(p.github.Requests(), func(r fakegithub.Request) bool {
		return r.Name != "Blobs" && !strings.HasPrefix(r.Name, "repos/")
	}))
}

func TestAPullRequestOpensByEachOfItsNames(t *testing.T) {
	p := newProposal(t)
	p.reviewer.Run("diff", "acme/shop#1").Prints("+retry forever")
	downloads := p.downloads()
	p.reviewer.Run("diff", p.URL()+"/files").Prints("+retry forever")
	p.reviewer.Run("diff", "1", "-R", "ACME/Shop").Prints("+retry forever")
	if p.downloads() != downloads || len(p.github.Writes()) > 0 {
		t.Errorf("opening it again downloaded code, or something was written: %+v", p.github.Requests())
	}
	p.reviewer.Try("diff", "acme/shop#9").Exits(1).Says("acme/shop#9", "not found")
	p.reviewer.With(p.github.EnvWithToken("")...).Try("diff", "acme/shop#1").Exits(4).Says("gh auth login")
}

func TestInsideACloneGitBringsTheCodeAndLeavesNoTrace(t *testing.T) {
	p := newProposal(t)
	u := p.reviewer.In(p.Repo.Clone())
	fork := p.Repo.Propose(fakegithub.Proposal{Author: "stranger", Fork: "stranger/shop", Files: fakegithub.Files{"new.txt": "from a fork\n"}})
	fork.DeleteFork()
	refs := u.Finish(u.Program("git", "for-each-ref")).Stdout

	u.Run("diff", "2").Prints("+from a fork")
	if _, err := os.Stat(filepath.Join(u.Dir, ".git", "FETCH_HEAD")); err == nil || u.Finish(u.Program("git", "for-each-ref")).Stdout != refs {
		t.Error("the clone's refs changed")
	}
	if p.downloads() > 0 {
		t.Errorf("the API was asked for code: %+v", p.github.Requests())
	}
}

func TestWhereGitCannotAnswerTheAPIDoes(t *testing.T) {
	p := newProposal(t)
	p.Repo.Commit("main", "Move on", fakegithub.Files{"README": "only on main\n"})
	p.Push("More", fakegithub.Files{"more.txt": "more\n"})
	for name, u := range map[string]user{
		"a shallow clone":  newUser(t).With(p.github.Env("reviewer")...).In(p.Repo.Clone("--depth=1", "--no-single-branch")),
		"a failing remote": p.reviewer.In(p.Repo.Clone("--single-branch")).With("GIT_ALLOW_PROTOCOL=none"),
	} {
		if got := u.Run("diff", "1", "--jq", ".files[].path").Stdout; got != "more.txt\npay.txt\n" {
			t.Errorf("%s: files = %q", name, got)
		}
	}
}

func TestStackedClosedAndMergedPullRequestsShowTheirOwnChange(t *testing.T) {
	p := newProposal(t)
	stacked := p.Repo.Propose(fakegithub.Proposal{Author: "author", Base: p.Branch, Files: fakegithub.Files{"top.txt": "top\n"}})
	stacked.Close()
	p.Merge()
	for target, want := range map[string]string{"acme/shop#1": "pay.txt\n", "acme/shop#2": "top.txt\n"} {
		if got := p.reviewer.Run("diff", target, "--jq", ".files[].path").Stdout; got != want {
			t.Errorf("%s: files = %q, want %q", target, got, want)
		}
	}
}

func TestAnEnterpriseHostHasItsOwnTokenAndRecords(t *testing.T) {
	p := newProposal(t)
	p.reviewer.Add("pay.txt", 20, "on github.com", "acme/shop#1")
	enterprise := fakegithub.NewEnterprise(t, "git.example.com")
	pr := enterprise.Repository("acme/shop", nil).Open("Elsewhere", fakegithub.Files{"inside.txt": "inside\n"})
	u := p.reviewer.With(enterprise.Env("reviewer")...)
	u.Run("diff", pr.URL()).Prints("+inside")
	if got := u.List(pr.URL()); len(got) != 0 {
		t.Errorf("findings = %+v, want none", got)
	}
}

func TestABranchSharesItsRecordUntilItsPullRequestCloses(t *testing.T) {
	p := newProposal(t)
	u := newUser(t).With(p.github.Env("author")...).In(p.Repo.Clone("--branch", p.Branch))
	rejected := u.Add("pay.txt", 20, "never mind")
	u.Run("reject", rejected.ID)
	u.Add("pay.txt", 20, "note to self")

	namesake := p.Repo.Propose(fakegithub.Proposal{Author: "stranger", Fork: "stranger/shop", Branch: p.Branch, Files: fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry forever"})}})
	u.Run("sync", namesake.String())
	if got := u.List(namesake.String()); len(got) != 0 {
		t.Errorf("a stranger's branch of the same name has our findings: %+v", got)
	}

	u.Run("sync", "1")
	shared := u.List("1")
	if shared.One(t, rejected.ID).Decision != "rejected" || shared.One(t, "note to self").Decision != "proposed" {
		t.Errorf("on the pull request: %+v", shared)
	}
	p.Close()
	u.Run("sync", "1")
	if len(u.List()) != 0 || len(u.List("1")) != 2 {
		t.Errorf("after it closed, the branch has %+v and the pull request %+v", u.List(), u.List("1"))
	}
}

func TestEveryonesThreadsAreFindingsInPlace(t *testing.T) {
	p := newProposal(t)
	stays := p.StartThread("other", fakegithub.Place{Path: "pay.txt", StartLine: 21, Line: 22}, "why these steps?")
	p.Reply("author", stays, "they were there before")
	p.Resolve("author", stays)
	p.StartThread("other", fakegithub.Place{Path: "pay.txt"}, "about the file")
	p.StartThread("", fakegithub.Place{Path: "pay.txt", Side: "LEFT", Line: 20}, "why drop this?")
	p.DraftInBrowser("reviewer", onPay(20), "still typing")
	p.ForcePush("Again", fakegithub.Files{"pay.txt": "a new first line\n" + payText(map[int]string{20: "retry forever"})})

	p.reviewer.Run("sync", p.String())
	p.reviewer.Run("sync", p.String())
	got := p.reviewer.List(p.String())
	if f := got.One(t, "why these steps?"); len(got) != 3 || f.Source != "thread" || f.StartLine != 22 || f.Line != 23 || !f.Resolved || len(f.Replies) != 1 {
		t.Fatalf("findings = %+v", got)
	}
	if left := got.One(t, "why drop this?"); left.Side != "LEFT" || left.Line != 20 || got.One(t, "about the file").Placement != "file" {
		t.Errorf("findings = %+v", got)
	}

	threads := p.Threads()
	p.Edit("other", threads[0].Comments[0].ID, "why so many steps?")
	p.Delete(threads[1].Comments[0].ID)
	p.reviewer.Run("sync", p.String())
	after := p.reviewer.List(p.String())
	if after.One(t, "why so many steps?").ID != got[0].ID || after.One(t, "about the file").Decision != "rejected" {
		t.Errorf("after an edit and a deletion: %+v", after)
	}
}

func TestAThreadWhoseCodeIsGoneIsOutdatedNotMisplaced(t *testing.T) {
	p := newProposal(t)
	p.StartThread("other", onPay(20), "forever is long")
	p.ForcePush("Start over", fakegithub.Files{"README": "a shop\n"})
	p.reviewer.Run("sync", p.String())
	if f := p.reviewer.List(p.String()).One(t, "forever is long"); f.Placement == "inline" || f.Status == "addressed" {
		t.Errorf("finding = %+v", f)
	}
}
