package scenario

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

func TestTheHookChecksUTF16AndNamesWhatItCannotRead(t *testing.T) {
	p := newPusher(t)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(pushedToken)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range strings.Split("abcdefghijklmnopqrstuvwxy", "") {
		p.repo.Write(name+".png", "\x00")
	}
	p.repo.Write(".env", wide).Write("z.secrets", "\x00"+pushedToken).Commit("Add settings")
	p.push("feature").Exits(1).Says("1 blocking", ".env:1", "z.secrets: it is binary")
}

func TestAHookWhoseInputWasReadAlreadyChecksTheCurrentBranch(t *testing.T) {
	p := newPusherWithoutHook(t)
	p.repo.Write("a.txt", conflicted).Commit("Add a")
	p.writeHook(".git/hooks/pre-push", "#!/bin/sh\ncat >/dev/null\n'"+binary(t)+"' hook run \"$@\"\n")
	p.push("feature").Exits(1).Says("NOT CHECKED", "a.txt:1")

	// Our own hook knows that git had nothing to push.
	p.repo.Remove(".git/hooks/pre-push")
	p.Run("hook", "install")
	if said := p.push("main").Exits(0).Stderr; strings.Contains(said, "grippy") {
		t.Errorf("a push of nothing says %q", said)
	}
}

func TestAHookInTheWorkingTreeHoldsNothingOfThisMachine(t *testing.T) {
	p := newPusherWithoutHook(t)
	p.repo.Git("config", "core.hooksPath", ".githooks")
	p.writeHook(".githooks/pre-push", "#!/bin/sh\nexit 0\n")
	p.repo.Commit("Share a hook")
	p.Run("hook", "install").Says("Nothing was installed", "Add this to .githooks/pre-push")
	if changed := p.repo.Git("status", "--short"); changed != "" {
		t.Errorf("installing changed the working tree:\n%s", changed)
	}

	p.repo.Remove(".githooks/pre-push").Commit("Drop the hook")
	p.Run("hook", "install")
	if script := p.repo.Read(".githooks/pre-push"); !strings.Contains(script, "installed=''\n") {
		t.Errorf("the hook names a program:\n%s", script)
	}
	p.repo.Write("a.txt", conflicted).Commit("Share ours")
	p.push("feature").Exits(1).Says("a.txt:1")
}

func TestOneVerdictUntilEveryFileIsReadOrViewed(t *testing.T) {
	p := newProposal(t)
	p.Push("Lock", fakegithub.Files{"yarn.lock": "a v1 h1:b\n"})
	target := p.String()
	verdicts := func(want string) {
		t.Helper()
		for _, args := range [][]string{{"sync", target}, {"submit", target, "--dry-run"}} {
			if got := strings.TrimSpace(p.reviewer.Run(append(args, "--jq", ".verdict")...).Stdout); got != want {
				t.Errorf("%s gives %s, want %s", args[0], got, want)
			}
		}
		p.reviewer.Run("submit", target, "--yes")
		wantText(t, p.Comments()[0].Body, "Review: "+want)
	}
	p.reviewer.Run("add", target, "--path", "pay.txt", "--line", "20", "--severity", "low", "--body", "Bound this.")
	verdicts("INCOMPLETE")
	screen := p.reviewer.Open(target).Sees("0/2 viewed", "retry forever").Loses("INCOMPLETE")
	screen.Press("space").Sees("PASS").Quit()
	verdicts("PASS")

	p.Push("Merge", fakegithub.Files{"new.txt": conflicted})
	p.reviewer.Run("review", target, "--no-model")
	p.reviewer.Run("submit", target, "--dry-run", "--body", "Hm.").Says("with them it would be PROVISIONAL")
}

func TestAnApprovalIsRefusedWhenANewBaseBringsInCode(t *testing.T) {
	p := newProposal(t)
	stacked := p.Repo.Propose(fakegithub.Proposal{Author: "author", Base: p.Branch, Files: fakegithub.Files{"top.txt": "top\n"}})
	p.reviewer.Run("sync", stacked.String())
	stacked.Retarget("main")
	p.reviewer.Try("submit", stacked.String(), "--approve", "--yes").Exits(1).Says("the base of " + stacked.String() + " moved")
	if reviews := stacked.Reviews(); len(reviews) != 0 {
		t.Fatalf("reviews = %+v", reviews)
	}

	// A base that only goes forward leaves the change as it was.
	p.reviewer.Run("sync", stacked.String())
	ahead := p.Repo.Open("Other work", fakegithub.Files{"other.txt": "other\n"})
	stacked.Retarget(ahead.Branch)
	p.reviewer.Run("submit", stacked.String(), "--approve", "--yes")
	if reviews := stacked.Reviews(); len(reviews) != 1 {
		t.Errorf("reviews = %+v", reviews)
	}
}
