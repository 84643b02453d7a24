package scenario

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

const (
	conflicted = "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n"
	// In two parts, so that this file holds no token.
	pushedToken = "token = ghp_" + "Zk3Lq9Xw2Rt7Vb5Nm8Pd4Hs6Jf1Gc0YaUe2T\n"
)

// A pusher is a user on the branch feature of a clone, with the hook installed.
type pusher struct {
	user
	repo, remote *gitrepo.Repo
}

func newPusher(t *testing.T) pusher {
	t.Helper()
	p := newPusherWithoutHook(t)
	p.Run("hook", "install")
	return p
}

func newPusherWithoutHook(t *testing.T) pusher {
	t.Helper()
	remote := gitrepo.New(t)
	// What is on the remote already is never the push's concern.
	remote.Write("old.txt", conflicted).Commit("Begin")
	remote.Git("config", "receive.denyCurrentBranch", "ignore")
	repo := remote.Clone().Branch("feature")
	return pusher{newUser(t).In(repo.Dir), repo, remote}
}

func (p pusher) push(args ...string) outcome {
	p.t.Helper()
	return p.Finish(p.Program("git", append([]string{"push", "origin"}, args...)...))
}

// check runs what the hook runs for a new branch, and reads its JSON.
func (p pusher) check(branch string) (pushed struct{ Blocking, Warnings findings }) {
	p.t.Helper()
	line := "refs/heads/" + branch + " " + p.repo.Git("rev-parse", branch) + " refs/heads/" + branch + " " + strings.Repeat("0", 40) + "\n"
	return decode[[]struct{ Blocking, Warnings findings }](p.Piping(line).Try("hook", "run", "--json", "origin"))[0]
}

func (p pusher) writeHook(path, script string) {
	p.t.Helper()
	if err := os.Chmod(p.repo.Write(path, script).Path(path), 0o755); err != nil {
		p.t.Fatal(err)
	}
}

func TestRejectingOneSecretDoesNotLetAnotherThrough(t *testing.T) {
	const header = "-----BEGIN OPENSSH " + "PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAAB\n"
	for kind, dummy := range map[string]string{"token": pushedToken, "key": header + "QyNTUxOQAAACZk3Lq9Xw2Rt7Vb5Nm8Pd4\n"} {
		t.Run(kind, func(t *testing.T) {
			p := newPusherWithoutHook(t)
			p.repo.Write("keys.txt", dummy).Commit("Add a dummy")
			p.check("feature")
			p.Run("reject", p.List().One(t, "in the code").ID)

			p.repo.Write("keys.txt", "# For tests.\n"+strings.Replace(dummy, "token", "test_token", 1)).Commit("Explain")
			if blocking := p.check("feature").Blocking; len(blocking) != 0 {
				t.Errorf("the same secret blocks again: %+v", blocking)
			}
			p.repo.Write("keys.txt", strings.Replace(dummy, "Zk3L", "Real", 1)).Commit("Use the real one")
			for range 2 {
				if blocking := p.check("feature").Blocking; len(blocking) != 1 {
					t.Errorf("want the new secret to block once, got %+v", blocking)
				}
			}
			p.repo.Write("keys.txt", dummy).Commit("Back to the dummy")
			if blocking := p.check("feature").Blocking; len(blocking) != 0 {
				t.Errorf("a secret that is gone still blocks: %+v", blocking)
			}
		})
	}
}

func TestARejectedFindingLetsTheNextPushThrough(t *testing.T) {
	p := newPusher(t)
	p.repo.Write("a.txt", conflicted).Commit("Add a")
	p.repo.Write("uncommitted.txt", conflicted)

	stopped := p.push("feature").Exits(1).Says("1 commit for feature: 1 blocking", "a.txt:1", "Not read by a model")
	if p.remote.Git("branch", "--list", "feature") != "" {
		t.Fatal("the branch reached the remote")
	}
	id := p.check("feature").Blocking[0].ID
	stopped.Says("gh grippy reject " + id)
	p.Run("reject", id)

	p.repo.Remove("uncommitted.txt").Write("a.txt", "above\n"+conflicted).Git("commit", "--all", "--amend", "--message=Add a again")
	p.push("HEAD").Exits(0)
	p.Run("sync")
	if got := p.List().One(t, id); got.Decision != "rejected" {
		t.Errorf("in the working tree the finding is %s", got.Decision)
	}
}

func TestTheHookReadsOnlyTheCommitsBeingPushed(t *testing.T) {
	p := newPusher(t)
	p.repo.Write("skipped.txt", conflicted).Commit("Go past the hook")
	p.push("--no-verify", "feature").Exits(0)

	p.repo.Write("b.txt", "fine\n").Commit("Add b")
	p.push("feature").Exits(0).Says("1 commit for feature: 0 blocking")

	p.remote.Write("theirs.txt", conflicted).Commit("Someone else's work")
	p.repo.Git("pull", "--no-rebase", "--no-edit", "origin", "main")
	p.repo.Write("c.txt", "fine\n").Commit("Add c")
	p.push("feature").Exits(0).Says("2 commits for feature: 0 blocking")

	p.repo.Write("c.txt", conflicted).Git("commit", "--all", "--amend", "--no-edit")
	p.repo.Git("tag", "v1")
	p.repo.Checkout("main").Branch("clean").Write("d.txt", "fine\n").Commit("Add d")
	p.push("--force", "clean", "feature").Exits(1).Says("for clean: 0 blocking", "1 commit for feature: 1 blocking", "c.txt:1")

	p.push("v1", ":feature").Exits(0)
}

func TestTheFirstPushOfARepositoryIsReadWhole(t *testing.T) {
	p := newPusher(t)
	p.repo.Git("remote", "remove", "origin")
	p.repo.Git("remote", "add", "origin", gitrepo.New(t, "--bare").Dir)
	p.push("main").Exits(1).Says("old.txt:1")
}

func TestASecretThatALaterCommitRemovesIsPointedOut(t *testing.T) {
	p := newPusher(t)
	leak := p.repo.Write("app.ini", pushedToken).Commit("Configure")
	p.push("feature").Exits(1).Says("amending or rebasing")

	p.repo.Write("app.ini", "token = $TOKEN\n").Commit("Read it from the environment")
	passed := p.push("feature").Exits(0).Says("commit "+leak[:7]+"  app.ini:1", "the history still holds it")
	if strings.Contains(passed.Stderr, "Zk3Lq9") {
		t.Errorf("the secret was printed:\n%s", passed.Stderr)
	}
}

func TestAModelsFindingWarnsUntilItIsAcceptedOrSetToBlock(t *testing.T) {
	p, m := newPusher(t), fakemodel.Start(t)
	p.user = p.With(m.Env()...).With("GRIPPY_EFFORT=quick")
	m.Answer(func(fakemodel.Request) fakemodel.Reply {
		return fakemodel.JSON(map[string]any{"findings": []map[string]any{{
			"line": 1, "quote": "share = total / people", "title": "Division by zero", "body": "people may be 0.",
			"category": "correctness", "severity": "high", "suggestion": "",
		}}})
	})
	p.repo.Write("split.py", "share = total / people\n").Commit("Split the bill")

	p.push("--dry-run", "feature").Exits(0).Says("warns", "Division by zero")
	strict := p
	strict.user = p.With("GRIPPY_HOOK_BLOCK_UNTRIAGED=true")
	strict.push("feature").Exits(1)

	id := p.check("feature").Warnings.One(t, "Division by zero").ID
	p.Run("accept", id)
	p.push("feature").Exits(1).Says("gh grippy mark " + id + " addressed")
	p.Configure("hook:\n  block_on: critical\n")
	p.push("feature").Exits(0)
}

func TestASlowModelDoesNotStopAPushAndWhatItReadBeforeCounts(t *testing.T) {
	p, m := newPusher(t), fakemodel.Start(t)
	p.user = p.With(m.Env()...)
	p.repo.Write("read.py", "one = 1\n").Commit("Add one")
	p.Run("review")
	m.Answer(func(fakemodel.Request) fakemodel.Reply { return fakemodel.Hang() })
	p.repo.Write("unseen.py", "two = 2\n").Commit("Add two")

	p.Configure("hook:\n  timeout: 100ms\n")
	passed := p.push("feature").Exits(0).Says("ran out of time", "unseen.py")
	if strings.Contains(passed.Stderr, "read.py") {
		t.Errorf("a cached file counts as unread:\n%s", passed.Stderr)
	}
}

func TestAnEarlierHookKeepsItsNameArgumentsInputAndVeto(t *testing.T) {
	p := newPusherWithoutHook(t)
	p.repo.Git("config", "core.hooksPath", filepath.Join(p.repo.Dir, ".git", "my hooks"))
	const path = ".git/my hooks/pre-push"
	const earlier = "#!/bin/sh -e\necho \"$(basename \"$0\") $1\" >&2\nwhile read -r ref rest; do echo \"got $ref\" >&2; done\ntest -z \"$VETO\"\n"
	p.writeHook(path, earlier)
	p.Run("hook", "install").Says("Your earlier hook runs first")
	p.Run("hook", "install").Says("installed already")

	linked := gitrepo.At(t, t.TempDir())
	p.repo.Git("worktree", "add", "-b", "linked", linked.Dir)
	linked.Write("sub/a.txt", conflicted).Commit("Add a")
	there := p
	there.user = p.In(linked.Path("sub"))
	there.push("linked").Exits(1).Says("pre-push origin", "got refs/heads/linked", "sub/a.txt:1")

	vetoed := p
	vetoed.user = p.With("VETO=1")
	vetoed.push("feature").Exits(1)
	p.push("feature").Exits(0)

	p.Run("hook", "uninstall")
	p.Run("hook", "uninstall").Says("No hook of gh grippy")
	if got := p.repo.Read(path); got != earlier {
		t.Errorf("after uninstalling, the hook is %q", got)
	}
}

func TestUnderAHookManagerTheLinesArePrintedAndNothingIsWritten(t *testing.T) {
	for name, tc := range map[string]struct{ hooksPath, hook, file, line string }{
		"husky":      {".husky/_", "#!/usr/bin/env sh\n", ".husky/pre-push", `gh grippy hook run "$@"`},
		"lefthook":   {".git/hooks", "#!/bin/sh\ncall_lefthook run pre-push\n", "lefthook.yml", "use_stdin: true"},
		"pre-commit": {".git/hooks", "#!/bin/sh\n# File generated by pre-commit\n", ".pre-commit-config.yaml", "stages: [pre-push]"},
	} {
		t.Run(name, func(t *testing.T) {
			repo := gitrepo.New(t).Write(tc.hooksPath+"/pre-push", tc.hook)
			repo.Git("config", "core.hooksPath", tc.hooksPath)
			newUser(t).In(repo.Dir).Run("hook", "install").Says("Nothing was installed", tc.file).Prints(tc.line)
			if got := repo.Read(tc.hooksPath + "/pre-push"); got != tc.hook {
				t.Errorf("the manager's hook is now %q", got)
			}
		})
	}
}

func TestPreCommitPassesThePushInVariables(t *testing.T) {
	p := newPusherWithoutHook(t)
	p.repo.Write("a.txt", conflicted).Commit("Add a")
	p.With("PRE_COMMIT_LOCAL_BRANCH=refs/heads/feature", "PRE_COMMIT_REMOTE_BRANCH=refs/heads/feature", "PRE_COMMIT_REMOTE_NAME=origin").
		Try("hook", "run").Exits(3).Says("a.txt:1")
}

func TestAPushThatCannotBeReviewedSaysHowToGoOn(t *testing.T) {
	p := newPusher(t)
	p.repo.Write("a.txt", "fine\n").Commit("Add a")
	p.Configure("hook:\n  block_on: hihg\n")
	p.push("feature").Exits(1).Says("block_on", "--no-verify")
	p.Run("hook", "uninstall")
	p.push("feature").Exits(0)
}

func TestAtATerminalTheWorkbenchOpensAndThePushGoesOn(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("this needs a pseudo-terminal")
	}
	p := newPusher(t)
	p.repo.Write("a.txt", conflicted).Commit("Add a")

	screen := terminal.Start(t, p.Program("sh", "-c", "git push origin feature; echo ended with $?; read -r _"), 120, 40)
	screen.Sees("Open the workbench on feature?").Press("y", "enter")
	screen.Sees("feature (push)", "proposed").Press("}", "x").Sees("rejected").Press("q")
	screen.Sees("ended with 0")
	if got := p.remote.Git("rev-parse", "feature"); got != p.repo.Head() {
		t.Errorf("the remote has %s", got)
	}
}

func TestRejectionsReachThePullRequestAndPrivateNotesDoNot(t *testing.T) {
	github := fakegithub.New(t)
	hosted := github.Repository("acme/shop", fakegithub.Files{"README": "A shop.\n"})
	repo := gitrepo.At(t, hosted.Clone())
	p := pusher{user: newUser(t).In(repo.Dir).With(github.Env("author")...), repo: repo}
	p.Run("hook", "install")
	repo.Branch("local-name").Write("a.txt", conflicted).Commit("Add a")
	p.Add("a.txt", 2, "Note to self")
	p.push("local-name:feature").Exits(1)
	id := p.check("local-name").Blocking[0].ID
	p.Run("reject", id)
	p.push("local-name:feature").Exits(0)

	pr := hosted.Propose(fakegithub.Proposal{Title: "Add a", Author: "author", Branch: "feature"})
	p.Run("sync", "1")
	if got := p.List("1").One(t, id); got.Decision != "rejected" {
		t.Errorf("on the pull request the finding is %s", got.Decision)
	}
	p.Run("submit", "1", "--body", "Ready.", "--yes")
	if threads := pr.Threads(); len(threads) != 0 || strings.Contains(pr.Reviews()[0].Body, "Note to self") {
		t.Errorf("a private note was posted: %+v", threads)
	}
}
