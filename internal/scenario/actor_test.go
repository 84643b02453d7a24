package scenario

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/tmuxserver"
)

var retryGuarded = strings.Replace(retryOnFeature, "\tdefer", "\tif err != nil {\n\t\treturn err\n\t}\n\tdefer", 1)

// awaiting starts await, and returns once it says that it waits.
func (u user) awaiting(args ...string) (ended func() outcome) {
	u.t.Helper()
	cmd := u.Command(append([]string{"await", "--as", "claude", "--timeout", "2m"}, args...)...)
	var stdout strings.Builder
	cmd.Stdout = &stdout
	pipe, err := cmd.StderrPipe()
	if err != nil || cmd.Start() != nil {
		u.t.Fatal("await did not start")
	}
	u.t.Cleanup(func() { _ = cmd.Process.Kill() })
	stderr := bufio.NewReader(pipe)
	first, _ := stderr.ReadString('\n')
	wantText(u.t, first, "Waiting")
	return func() outcome {
		rest, _ := io.ReadAll(stderr)
		_ = cmd.Wait()
		return outcome{u.t, cmd.Args[1:], stdout.String(), first + string(rest), cmd.ProcessState.ExitCode()}
	}
}

func TestAnAgentTalksOnAPullRequestAndNothingOfItReachesTheHost(t *testing.T) {
	t.Parallel()
	gh := fakegithub.New(t)
	pr := gh.Repository("acme/shop", fakegithub.Files{"pay/retry.go": retryOnMain}).Propose(fakegithub.Proposal{
		Author: "author", Title: "Retry", Branch: "retry", Files: fakegithub.Files{"pay/retry.go": retryOnFeature},
	})
	u := newUser(t).With(gh.Env("reviewer")...)
	claude := u.With("GRIPPY_AS=claude")
	f := claude.Add("pay/retry.go", 5, "Ask @team about nil", pr.String())
	if f.Source != "agent" || f.Origin != "claude" || f.Decision != "proposed" {
		t.Errorf("the agent's finding: %+v", f)
	}
	for _, args := range [][]string{
		{"accept", f.ID}, {"mark", f.ID, "persists"}, {"reply", f.ID, "--cancel"}, {"submit", pr.String(), "--yes"},
		{pr.String(), "--submit"}, {"config", "set", "model", "none"}, {"doctor", "--rescue"}, {"hook", "uninstall"},
	} {
		claude.Try(args...).Exits(1).Says("only the user")
	}
	claude.Run("reply", f.ID, "--body", "whisper one")
	u.Run("accept", f.ID)
	u.Run("submit", pr.String(), "--yes")

	claude.Run("mark", f.ID, "fixed", "--body", "whisper two").Prints("unverified")
	u.Run("reply", f.ID, "--local", "--body", "whisper three").Says("stays on this machine")
	u.Run("reply", f.ID, "--body", "aloud")
	u.Run("submit", pr.String(), "--yes")
	u.Run("sync", pr.String())
	u.Run("brief", pr.String()).Prints("whisper one", "whisper two", "whisper three")
	u.Run("show", f.ID).Prints("claude says that it is fixed", "defer resp.Body.Close()", "aloud")

	hosted := fmt.Sprintf("%+v", gh.Requests())
	wantText(t, hosted, "aloud", "`@team`", "found by `claude`")
	if strings.Contains(hosted, "whisper") {
		t.Error("a local reply was sent")
	}
	elsewhere := newUser(t).With(gh.Env("reviewer")...)
	elsewhere.Run("sync", pr.String(), "--jq", ".findings[].source").Prints("agent")
}

func TestTheHookTellsAnAgentToMendOrAsk(t *testing.T) {
	t.Parallel()
	p := newPusher(t)
	p.user = p.With("GRIPPY_AS=claude", "GRIPPY_MODEL=none")
	p.repo.Write("keys.txt", pushedToken).Commit("Add a key")
	id := p.check("feature").Blocking[0].ID
	p.Run("mark", id, "fixed")
	stopped := p.push("feature").Exits(1).Says("Mend the code", "ask the user")
	if strings.Contains(stopped.Stderr, "reject") || strings.Contains(stopped.Stderr, "no-verify") {
		t.Error(stopped.Stderr)
	}
	p.user = p.With("GRIPPY_AS=", "CLAUDECODE=1")
	if unnamed := p.push("feature").Exits(1).Says("--as claude"); strings.Contains(unnamed.Stderr, "no-verify") {
		t.Error(unnamed.Stderr)
	}
	p.user = p.With("GRIPPY_AS=claude")
	if shown := p.Run("show", id, "--json").Stdout; strings.Contains(shown, "ghp_") {
		t.Error(shown)
	}
}

func TestAWaitingAgentGetsTheBriefAndItsAnswersShowOnTheCard(t *testing.T) {
	t.Parallel()
	repo := shopBranch(t)
	u, received := withAgent(newUser(t).In(repo.Dir), "")
	f := u.Add("pay/retry.go", 5, "resp may be nil")
	u.Try("await", "--timeout", "1ms").Exits(2).Says("in time")

	ended := u.awaiting()
	screen := u.Open("--no-model").Sees("claude is waiting")
	screen.Press("B").Sees("for claude").Press("ctrl+s").Sees("Sent to claude.", "✓ sent")
	ended().Exits(0).Says("run `gh grippy`").Prints("resp may be nil", "mark ID fixed --as claude")
	u.Try("dispatch", "--yes").Exits(1).Says("sent already")

	u.Run("reply", f.ID, "--as", "claude", "--body", "Can send return nil?")
	screen.Sees("↳ claude", "Can send return nil?").Press("}", "r").Sees("Reply to your agent").Type("On any error.").Press("ctrl+s").Sees("↳ you")
	ended = u.awaiting("--json")
	u.Run("dispatch", "--yes").Says("to claude")
	ended().Exits(0).Says("that they have open").Prints("On any error.")

	repo.Write("pay/retry.go", retryGuarded)
	u.Run("mark", f.ID, "fixed", "--as", "claude", "--body", "Returns early now.").Prints("pay/retry.go:8")
	ended = u.awaiting()
	screen.Sees("L reload").Press("L").Sees("says it is fixed", "Returns early now.", "Before and after", "claude is waiting")
	if open := u.List("--open"); open.One(t, f.ID).Status != "unverified" {
		t.Errorf("after the claim: %+v", open)
	}
	screen.Press("g", "}").Sees("f fixed").Press("f").Sees("✓ fixed").Quit()
	ended().Exits(2).Says("the user left")
	if open := u.List("--open"); len(open) != 0 || received() != "" {
		t.Errorf("open: %+v; the command got %q", open, received())
	}
}

func TestAwaitOpensTheUsersWorkbenchInTmux(t *testing.T) {
	t.Parallel()
	server := tmuxserver.Start(t)
	repo := shopBranch(t)
	u := newUser(t).In(repo.Dir).With(server.Env()...).With("GRIPPY_MODEL=none")
	server.Run("set-environment", "-g", "GRIPPY_AS", "claude")
	u.Add("pay/retry.go", 5, "resp may be nil")
	for _, handsOver := range []bool{true, false} {
		ended := u.awaiting("--base", "main")
		pane := server.Run("display-message", "-p", "#{pane_id}")
		server.Shows(pane, "claude is waiting")
		if handsOver {
			server.Run("send-keys", "-t", pane, "B", "C-s")
			ended().Exits(0).Prints("resp may be nil")
			repo.Write("pay/retry.go", retryGuarded)
			ended = u.awaiting("--base", "main")
			server.Shows(pane, "if err != nil")
			server.Until(pane, "show the waiter again", func() bool {
				return strings.Contains(server.Run("capture-pane", "-p", "-t", pane), "claude is waiting")
			})
		}
		server.Run("send-keys", "-t", pane, "C-c")
		server.Until("%0", "stand alone", func() bool { return server.Run("list-panes", "-F", "#{pane_id}") == "%0" })
		ended().Exits(2).Says("the user left")
	}
}

func TestTheWorkbenchShowsWhatACommandDidAndSaid(t *testing.T) {
	t.Parallel()
	repo := shopBranch(t)
	u, _ := withAgent(newUser(t).In(repo.Dir), `
test -t 1 && test -z "$GRIPPY_AS" && echo "// Edited by a script." >>pay/retry.go
printf 'stops:\n  - {path: README.md, quote: Shop, why: It needs no change.}\n' >.grippy-tour.yml
echo "Looked at it."; echo "Not done, I disagree."`)
	u.Add("pay/retry.go", 5, "resp may be nil")
	screen := u.Open("--no-model").Sees("resp may be nil", "B brief")
	screen.Press("B", "ctrl+s").Sees("Edited by a script.", "sh said: Not done, I disagree.").Press("ctrl+t").Sees("What sh printed", "Looked at it.", "Not done, I disagree.")
	screen.Press("esc", "T").Sees("This file is not changed", "README.md:1").Press("enter").Sees("not part of this change").Press("esc")
	screen.Press("B", "ctrl+s").Sees("All of this has been sent").Press("y").Sees("Copied the brief").Quit()
	wantText(t, screen.Output(), "\x1b]52;c;")
	u.Run("dispatch", "--last").Prints("Looked at it.\nNot done")
	wantChanged(u, "modified pay/retry.go +5 -1")
}

func TestAGroupGetsItsBranchAndGoesAgainOnRequest(t *testing.T) {
	t.Parallel()
	u, received := withAgent(newUser(t).In(shopBranch(t).Dir), `grep -o "guard-[a-z-]*" "$HOME/received"`)
	u.Add("pay/retry.go", 5, "resp may be nil")
	u.Run("brief", "--group-branch", "1=guard-resp").Prints("guard-resp")
	u.Try("brief", "--group-branch", "1=two..dots").Exits(1).Says("two..dots")
	u.Try("brief", "--group-branch", "2=other").Exits(1).Says("group")
	u.Run("dispatch", "--yes")
	wantText(t, received(), "guard-resp")

	screen := u.Open("--no-model").Sees("B brief", "✓ sent", "pending 0").Press("B").Sees("guard-resp")
	screen.Press("b").Sees("own branch").Type("-again").Press("enter").Loses("own branch").Sees("guard-resp-again")
	screen.Press("R").Sees("sh said: guard-resp-again").Press("q").Quit()
	wantText(t, received(), "guard-resp-again", "resp may be nil")
}

func TestAReplyOnAThreadCanBeForTheAgentAlone(t *testing.T) {
	p := newProposal(t)
	p.StartThread("ann", onPay(20), "This never ends.")
	screen := p.reviewer.Open(p.String(), "--no-model").Sees("This never ends.").Press("}", "r")
	screen.Sees("for whom").Type("Add a limit.").Press("ctrl+y").Sees("Reply to your agent").Press("ctrl+s").Sees("↳ you")
	screen.Press("r").Sees("Reply to your agent").Press("ctrl+y").Loses("Reply to your agent").Type("Will do.").Press("ctrl+s").Sees("pending 1").Quit()
	p.reviewer.Run("brief", p.String(), "--threads").Prints("Add a limit.")
	p.reviewer.Run("submit", p.String(), "--yes")
	if said := p.Threads()[0].Comments; len(said) != 2 || !strings.Contains(said[1].Body, "Will do.") {
		t.Errorf("the thread has %+v", said)
	}
}

func TestThePanePickerOffersAgentsAndNoShell(t *testing.T) {
	t.Parallel()
	server := tmuxserver.Start(t)
	shell, agent := server.Pane("sh"), server.Pane("cat", "-n")
	u := newUser(t).In(shopBranch(t).Dir).With(server.Env()...)
	u.Add("pay/retry.go", 5, "resp may be nil")
	screen := u.Open("--no-model").Sees("B brief").Press("B", "t").Sees(agent)
	if strings.Contains(screen.Screen(), shell) {
		t.Error(screen.Screen())
	}
	screen.Type("cat").Press("enter").Sees("for tmux pane " + agent).Press("ctrl+s").Sees("Sent to").Quit()
	server.Shows(agent, "resp may be nil")
}

func TestARecheckSeesTheNewTestAndTheExplanation(t *testing.T) {
	t.Parallel()
	const test, explanation = "func TestRetryFails(t *testing.T) {}", "Support greps for this line."
	m, repo := fakemodel.Start(t), shopBranch(t)
	m.Answer(func(r fakemodel.Request) fakemodel.Reply {
		for heading, result := range map[string]string{"asks for a test": test, "asks for an explanation": explanation} {
			if text := fmt.Sprintf("%+v", r); strings.Contains(text, heading) && strings.Contains(text, result) {
				return fakemodel.JSON(map[string]any{"problem": "fixed", "fix": result, "reply": "none"})
			}
		}
		return fakemodel.JSON(map[string]any{"findings": []any{}, "problem": "unsure"})
	})
	u := newUser(t).In(repo.Dir).With(m.Env()...)
	u.Add("pay/retry.go", 4, "Cover the failure #test")
	why := u.Add("pay/retry.go", 6, "Why? #explain")
	repo.Write("pay/retry_test.go", "package pay\n\n"+test+"\n")
	u.Run("reply", why.ID, "--as", "codex", "--body", explanation)
	u.Run("review")
	if open := u.List("--open"); len(open) != 0 {
		t.Errorf("still open: %+v", open)
	}
}

func TestDispatchGoesToTheWorktreeThatHasTheBranch(t *testing.T) {
	t.Parallel()
	gh := fakegithub.New(t)
	shop := gh.Repository("acme/shop", fakegithub.Files{"pay/retry.go": retryOnMain})
	pr := shop.Propose(fakegithub.Proposal{Author: "author", Title: "Retry", Branch: "retry", Files: fakegithub.Files{"pay/retry.go": retryOnFeature}})
	clone := gitrepo.At(t, shop.Clone())
	u, _ := withAgent(newUser(t).In(clone.Dir).With(gh.Env("author")...), "git branch --show-current >$HOME/branch")
	u.Add("pay/retry.go", 5, "resp may be nil", pr.String())
	u.Run("dispatch", pr.String(), "--dry-run").Says("is on main, and the work is on retry", "gh pr checkout "+pr.URL())

	other := filepath.Join(u.Home, "other")
	clone.Git("worktree", "add", "-b", "retry", other, "origin/retry")
	u.Run("dispatch", pr.String(), "--yes").Says("It will run in")
	if branch, _ := os.ReadFile(filepath.Join(u.Home, "branch")); string(branch) != "retry\n" {
		t.Errorf("the agent ran on %q", branch)
	}
	if said := u.In(other).Run("dispatch", pr.String(), "--again", "--dry-run").Stderr; strings.Contains(said, "Warning") {
		t.Error(said)
	}
}
