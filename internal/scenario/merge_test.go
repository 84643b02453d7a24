package scenario

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func (p proposal) isUnmerged(t *testing.T) {
	t.Helper()
	if got := p.Merging(); got != (fakegithub.Merging{}) {
		t.Fatalf("merging = %+v", got)
	}
}

// child opens a pull request on top of the proposal.
func (p proposal) child() *fakegithub.PullRequest {
	return p.Repo.Propose(fakegithub.Proposal{Author: "author", Title: "Log the retries", Base: p.Branch, Files: fakegithub.Files{"log.txt": "log it\n"}})
}

// failTest makes a required check fail on line 20.
func (p proposal) failTest() {
	p.Repo.Configure(fakegithub.Settings{RequiredChecks: []string{"test"}, RequireReview: true, AutoMerge: true})
	p.SetCheck(fakegithub.Check{Name: "test", State: "FAILURE", Log: "ok\n##[error]timed out after 10m\n", Annotations: []model.Annotation{
		{Path: "pay.txt", Line: 20, Level: "FAILURE", Message: "never returns"},
		{Path: "pay.txt", Line: 400, Level: "FAILURE", Message: "past the end"},
	}})
}

func TestStatusSaysWhatBlocksAndAutoMergeWaits(t *testing.T) {
	p := newProposal(t)
	p.failTest()
	p.Label("bug\x1b[2J")
	p.LinkIssue(7, "Payments fail")
	p.Review("ann", "CHANGES_REQUESTED", "No")
	p.child()
	u := p.reviewer.With("GH_REPO=acme/shop")
	u.Run("status", "1", "--as", "claude", "--jq", `[.state, .draft, .mergeable, .decision, .reviewers, .checks, .issues, .stack] | tojson`).
		Prints(`["open",false,true,"changes_requested",[{"login":"ann","state":"changes_requested"}],[{"name":"test","required":true,"state":"failed"}],[7],[1,2]]`)
	u.Run("diff", "1")
	u.Try("merge", "1", "--squash", "--yes").Exits(1).Says("1 required check failed: test.", "requested by ann", "--auto")
	u.Run("submit", "1", "--approve", "--dry-run").Says("although 1 required check failed: test", "1 file not viewed")
	u.Run("rerun", "1", "--yes").Says("test is running again")
	u.Run("merge", "1", "--squash", "--auto", "--yes").Says("waits for 1 required check", "later push", "Auto-merge is on")
	if got := p.Merging(); got != (fakegithub.Merging{Auto: "SQUASH"}) {
		t.Errorf("merging = %+v", got)
	}
	p.github.Offline()
	u.Run("status", "1").Says("as it was").Prints("test failed (required)", "bug␛[2J", "#7 Payments fail", "#2 Log the retries")
}

func TestAMergeIsOfWhatTheUserSaw(t *testing.T) {
	p := newProposal(t)
	u := p.reviewer.With("GH_REPO=acme/shop")
	refused := func(why string) {
		t.Helper()
		u.Run("status", "1")
		u.Run("sync", "1", "--as", "claude")
		u.Try("merge", "1", "--merge", "--yes").Exits(1).Says(why)
		p.isUnmerged(t)
		u.Run("diff", "1")
	}
	refused("you have not opened")
	p.Push("More", fakegithub.Files{"more.txt": "more\n"})
	u.Run("feedback", "1")
	u.Run("export", "1", "--format", "patch")
	refused("which you saw")
	p.Repo.Commit("release", "Branch off", fakegithub.Files{"VERSION": "1\n"})
	p.Retarget("release")
	u.Run("sync", "1", "--as", "claude")
	u.Add("pay.txt", 20, "a comment shows no base", "1")
	refused("is now release, and you saw it against main")

	u.Try("merge", "1", "--merge").Exits(1).Says("--yes")
	u.Try("merge", "1", "--merge", "--yes", "--as", "claude").Exits(1).Says("only the user")
	u.Open("merge", "1", "--merge").Sees("into release? [y/N]", "pending review is not sent").Type("n\r").Exit()
	asking := u.Open("merge", "1", "--merge").Sees("into release? [y/N]")
	p.Retarget("main")
	asking.Type("y\r").Sees("is now main").Exit()
	if writes := p.github.Writes(); len(writes) > 0 {
		t.Fatalf("writes = %+v", writes)
	}
	u.Run("diff", "1")
	u.Run("merge", "1", "--rebase", "--yes", "--jq", ".outcome").Prints("merged")
}

func TestAMergeWhoseReplyIsLostIsMadeOnce(t *testing.T) {
	for name, tc := range map[string]struct {
		fault  fakegithub.Fault
		stack  bool
		writes int
	}{
		"it arrived":            {fault: fakegithub.Fault{Failure: fakegithub.BadGateway, Applied: true}, writes: 1},
		"it did not":            {fault: fakegithub.Fault{Failure: fakegithub.Drop}, writes: 2},
		"it arrived late":       {fault: fakegithub.Fault{Failure: fakegithub.Drop, LandsBefore: "mergePullRequest"}, writes: 2},
		"a stack's had arrived": {fault: fakegithub.Fault{Failure: fakegithub.Drop, Applied: true}, stack: true, writes: 1},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProposal(t)
			top := p.PullRequest
			p.reviewer.Run("diff", top.String())
			if tc.stack {
				top = p.child()
				p.Repo.Stack(p.PullRequest, top)
				p.reviewer.Run("diff", top.String())
			}
			p.github.Intercept(func(r fakegithub.Request) fakegithub.Fault {
				if r.Writes() && len(p.github.Writes()) == 1 {
					return tc.fault
				}
				return fakegithub.Fault{}
			})
			for range 2 {
				p.reviewer.Run("merge", top.String(), "--squash", "--yes").Says("is merged into main")
			}
			if got := len(p.github.Writes()); got != tc.writes || top.Merging().Method != "SQUASH" {
				t.Errorf("%d writes, merging = %+v", got, top.Merging())
			}
		})
	}
}

func TestAFirstOpenSaysWhereItStandsAndAFailedJobRunsAgain(t *testing.T) {
	p := newProposal(t)
	p.failTest()
	p.Describe("## Why\nCards get declined.")
	screen := p.reviewer.Open(p.String()).Sees("Cards get declined.", "✗ 1 required check failed: test.", "retry forever", "never returns")
	screen.Press("S", "a").Sees("approving although 1 required check failed", "1 file not viewed").Press("esc").Loses("Submit to")
	screen.Press("%").Sees("Error: timed out after 10m").Press("r").Sees("Run test again")
	if writes := p.github.Writes(); len(writes) > 0 {
		t.Fatalf("writes = %+v", writes)
	}
	screen.Press("ctrl+s").Sees("test is running again", "It waits for 1 required check").Loses("never returns").Quit()

	screen = p.reviewer.Open(p.String()).Sees("retry forever", "S submit")
	if strings.Contains(screen.Screen(), "Cards get declined.") {
		t.Errorf("the card is back:\n%s", screen.Screen())
	}
	screen.Press("I").Sees("An approving review is required.", "test pending (required)", "Cards get declined.").Press("esc").Loses("approving review").Quit()
}

func TestFromTheInboxThroughAStackToTheMerge(t *testing.T) {
	p := newProposal(t)
	p.Repo.Configure(fakegithub.Settings{RequireReview: true})
	child := p.child()
	p.another("author", "Unrelated").RequestReview("reviewer")
	child.RequestReview("reviewer")
	p.RequestReview("reviewer")

	screen := p.reviewer.Open("inbox").Sees("▸ acme/shop#1", "stack 1/2", "stack 2/2", "Unrelated")
	screen.Press("/").Type("retr").Press("enter").Loses("Unrelated")
	screen.Press("enter").Sees("retry forever", "^ up the stack").Press("^").Sees("log it", "S submit", "_ down the stack")
	screen.Press("C").Type("Which level?").Press("ctrl+s").Sees("pending 1").Press("space")
	screen.Press("J").Sees("is the branch of another pull request, #1").Press("esc").Loses("another pull request")
	screen.Press("_").Sees("retry forever", "^ up the stack", "S submit").Press("S", "a").Sees("● approve").Loses("reading GitHub").Press("ctrl+s").Sees("Sent", "J merge")
	screen.Press("~").Sees("▸ acme/shop#2", "Waiting on others").Press("j", "enter").Sees("retry forever", "S submit")
	screen.Press("J").Sees("Nothing blocks the merge.").Press("s").Sees("Squash and merge acme/shop#1")
	p.isUnmerged(t)
	screen.Press("ctrl+s").Sees("is merged into main", "MERGED").Press("~").Sees("▸ acme/shop#2").Loses("Retry failed").Quit()

	// The child is retargeted, and then rebased.
	for _, step := range []func(){func() {}, func() { child.ForcePush("Rebased", fakegithub.Files{"log.txt": "log it\n"}) }} {
		step()
		p.reviewer.Run("sync", child.String(), "--jq", `.findings[] | "\(.path) \(.placement) \(.body)"`).Prints("log.txt file Which level?")
		if notes := p.reviewer.Run("submit", child.String(), "--approve", "--dry-run").Stderr; strings.Contains(notes, "log.txt") {
			t.Errorf("its viewed mark is gone:\n%s", notes)
		}
	}
}

func TestAChildKeepsItsReviewOfAFileThatItsParentChangedToo(t *testing.T) {
	for _, method := range []string{"MERGE", "SQUASH"} {
		t.Run(method, func(t *testing.T) {
			p := newProposal(t)
			both := fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry forever", 35: "log it"})}
			child := p.Repo.Propose(fakegithub.Proposal{Author: "author", Title: "Log", Base: p.Branch, Files: both})
			p.reviewer.Open(child.String()).Sees("log it", "S submit").Press("space").Sees("1/1 viewed").Quit()
			p.reviewer.Add("pay.txt", 35, "Which level?", child.String())
			p.MergeBy(method)
			for _, rebased := range []bool{false, true} {
				if rebased {
					child.ForcePush("Rebased", both)
				}
				p.reviewer.Run("sync", child.String(), "--jq", `.findings[] | "\(.line) \(.placement) \(.status)"`).Prints("35 inline")
				// After a squash the child shows its parent's lines too, until it is rebased.
				notes := p.reviewer.Run("submit", child.String(), "--approve", "--dry-run").Stderr
				if viewed := !strings.Contains(notes, "not viewed"); viewed != (rebased || method == "MERGE") {
					t.Errorf("rebased: %v, and yet:\n%s", rebased, notes)
				}
			}
		})
	}
}

func TestTheBuiltInChecksShowNoPassBesideAFailedCheck(t *testing.T) {
	p := newProposal(t)
	p.failTest()
	screen := p.reviewer.Open(p.String(), "--no-model").Sees("1 required check failed", "0/1 viewed   pending 0", "S submit")
	screen.Loses("PASS").Quit()
}
