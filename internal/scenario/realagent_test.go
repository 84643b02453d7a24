package scenario

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/agents"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

// withRealAgent is a user who has an agent on the PATH, and `gh grippy` through the real gh.
func withRealAgent(t *testing.T, kind agents.Kind) (user, *agents.Agent, *gitrepo.Repo) {
	t.Helper()
	repo := shopBranch(t)
	agent := agents.New(t, kind, repo.Dir)
	if _, err := exec.LookPath("gh"); err != nil {
		t.Skip("gh is not installed")
	}
	// Not under /tmp, where Codex's sandbox lets it write in any case.
	data, err := os.MkdirTemp("/var/tmp", "grippy")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(data) })
	extension := filepath.Join(data, "gh", "extensions", "gh-grippy")
	if err := os.MkdirAll(filepath.Dir(extension), 0o700); err != nil || os.Symlink(filepath.Dir(binary(t)), extension) != nil {
		t.Fatal("the extension was not installed")
	}
	u := newUser(t).In(repo.Dir).With(agent.Install()...).With(
		"XDG_DATA_HOME="+data, "XDG_CONFIG_HOME="+filepath.Join(agent.Home(), ".config"),
		"GRIPPY_MODEL=none", "GH_NO_UPDATE_NOTIFIER=1", "GH_NO_EXTENSION_UPDATE_NOTIFIER=1", "GH_TELEMETRY=0",
		"IS_SANDBOX=1", `OPENCODE_PERMISSION={"bash":"allow"}`) // which is opencode's default
	return u, agent, repo
}

// documentedCommand is the manual's agent.command for an agent.
func documentedCommand(t *testing.T, kind agents.Kind) string {
	t.Helper()
	manual, err := os.ReadFile("../../docs/agents.md")
	_, rest, found := strings.Cut(string(manual), "| `"+string(kind)+" ")
	if err != nil || !found {
		t.Fatalf("the manual has no command for %s: %v", kind, err)
	}
	arguments, _, _ := strings.Cut(rest, "`")
	return string(kind) + " " + arguments
}

func runInSandbox(agent *agents.Agent, kind agents.Kind, command string) {
	if kind == agents.Codex {
		agent.Call("exec_command", map[string]any{"cmd": command, "login": false, "yield_time_ms": 30000})
	} else {
		agent.Run(command)
	}
}

func editRetry(agent *agents.Agent, kind agents.Kind) {
	if kind != agents.Claude {
		runInSandbox(agent, kind, "sed -i s/retrying/attempt/ pay/retry.go")
		return
	}
	path := filepath.Join(agent.Dir, "pay", "retry.go")
	agent.Call("Read", map[string]any{"file_path": path})
	agent.Call("Edit", map[string]any{"file_path": path, "old_string": "retrying", "new_string": "attempt"})
}

func TestRealAgentsEditTestAndAnswerWithTheDocumentedCommands(t *testing.T) {
	for _, kind := range agents.Kinds {
		t.Run(string(kind), func(t *testing.T) {
			u, agent, repo := withRealAgent(t, kind)
			repo.Write("Makefile", "test:\n\t@echo tests $$((40 + 2)) passed\n").Commit("Add tests")
			fix := u.Add("pay/retry.go", 6, "Say which attempt")
			refused := u.Add("pay/retry.go", 4, "Drop the retry")
			editRetry(agent, kind)
			runInSandbox(agent, kind, "make test")
			// Without --as, which dispatch has set.
			runInSandbox(agent, kind, "gh grippy mark "+fix.ID+" fixed --body 'It names the attempt.'")
			runInSandbox(agent, kind, "gh grippy reply "+refused.ID+" --as "+string(kind)+" --body 'I disagree.'")
			runInSandbox(agent, kind, "gh grippy reject "+refused.ID)

			ran := u.With("GRIPPY_AGENT_COMMAND="+documentedCommand(t, kind)).Run("dispatch", "--yes")
			for _, text := range []string{"Say which attempt", "tests 42 passed", "only the user can do that"} {
				if !agent.Saw(text) {
					t.Errorf("the model never saw %q", text)
				}
			}
			wantText(t, repo.Read("pay/retry.go"), "attempt")
			u.Run("show", fix.ID).Prints("unverified", string(kind)+" says that it is fixed", "It names the attempt.", `+	log("attempt")`)
			u.Run("show", refused.ID).Prints("accepted", string(kind)+" replied", "I disagree.")
			u.Run("dispatch", "--last").Prints(agents.Answer)
			if t.Failed() {
				t.Log(ran.Stderr)
			}
		})
	}
}

func TestRealAgentThatMayNotEditIsNoSuccess(t *testing.T) {
	u, agent, _ := withRealAgent(t, agents.Claude)
	u.Add("pay/retry.go", 6, "Say which attempt")
	editRetry(agent, agents.Claude)
	u.With("GRIPPY_AGENT_COMMAND=claude -p").Run("dispatch", "--yes").Says("changed no file and answered no item", "acceptEdits")
}

func TestRealAgentsFindTheSkillAndWaitForABrief(t *testing.T) {
	for _, kind := range agents.Kinds {
		t.Run(string(kind), func(t *testing.T) {
			u, agent, _ := withRealAgent(t, kind)
			u.Run("skill", "--install", string(kind))
			u.Add("pay/retry.go", 6, "Say which attempt")
			screen := u.Open().Sees("B brief")
			runInSandbox(agent, kind, "gh grippy await --as "+string(kind)+" --timeout 9m")

			line := strings.ReplaceAll(documentedCommand(t, kind), "{data}", `"$XDG_DATA_HOME/gh-grippy"`)
			cmd := u.Piping("Have me review this.").Program("sh", "-c", "exec "+line)
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = cmd.Process.Kill() })
			screen.Sees(string(kind)+" is waiting").Press("B", "ctrl+s").Sees("Sent to " + string(kind)).Quit()
			if err := cmd.Wait(); err != nil {
				t.Error(err)
			}
			// Codex gives a model that it does not know no descriptions.
			listed := agent.Saw("Have the user review your code changes") || agent.Saw("gh-grippy/SKILL.md")
			if !listed || !agent.Saw("Say which attempt") {
				t.Errorf("the skill was listed: %v; the brief arrived: %v", listed, agent.Saw("Say which attempt"))
			}
		})
	}
}

func TestRealAgentsAreKnownToTheHookWithoutSayingSo(t *testing.T) {
	for _, kind := range agents.Kinds {
		t.Run(string(kind), func(t *testing.T) {
			u, agent, repo := withRealAgent(t, kind)
			repo.Write("keys.txt", pushedToken).Commit("Add a key")
			repo.Write("Makefile", "test:\n\t@echo refs/heads/feature `git rev-parse HEAD` refs/heads/feature 0 | gh grippy hook run\n")
			u.Run("sync") // Codex may write in the store's folder, and not make it
			runInSandbox(agent, kind, "make test")
			line := strings.ReplaceAll(documentedCommand(t, kind), "{data}", `"$XDG_DATA_HOME/gh-grippy"`)
			u.Finish(u.Piping("Push this.").Program("sh", "-c", "exec "+line)).Exits(0)
			if !agent.Saw("--as "+string(kind)+" --body T") || agent.Saw("To push anyway") {
				t.Error("the hook did not speak to an agent")
			}
		})
	}
}
