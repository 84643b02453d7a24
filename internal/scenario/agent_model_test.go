package scenario

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/agents"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

// withSignedOutClaude gives a user git, and a program that prints what the real
// Claude Code does before its first sign-in. It makes the file ran.
func withSignedOutClaude(t *testing.T, u user) (_ user, ran string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell script")
	}
	u = u.having("git")
	bin := t.TempDir()
	ran = filepath.Join(bin, "ran")
	script := fmt.Sprintf(`#!/bin/sh
: >%q
echo '{"type": "result", "subtype": "success", "is_error": true, "result": "Not logged in · Please run /login"}'
exit 1`, ran)
	if err := os.WriteFile(filepath.Join(bin, "claude"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	git, _ := exec.LookPath("git") // having has found it
	if err := os.Symlink(git, filepath.Join(bin, "git")); err != nil {
		t.Fatal(err)
	}
	return u.With("PATH=" + bin), ran
}

func TestAnInstalledAgentIsOfferedAndStartedOnlyByTheUser(t *testing.T) {
	t.Parallel()
	u, ran := withSignedOutClaude(t, newcomer(t))
	got := checkups(u.Run("doctor", "--json"))
	if got["installed"].Detail != "Claude Code" || !strings.Contains(got["model"].Remedy, "config set provider agent") {
		t.Errorf("%+v", got)
	}

	screen := u.Open().Sees("For a model: Claude Code, Ollama").
		Press("M").Sees("code goes to its provider").
		Press("enter").Sees("Claude Code is the model from now on")
	if _, err := os.Stat(ran); err == nil {
		t.Error("it was started unasked")
	}
	screen.Press("A").Sees("Claude Code is signed out", "INCOMPLETE").Quit()

	u.Open().Sees("A review sends the code to Claude Code's provider").Quit()
	u.Try("review").Exits(1).Prints("INCOMPLETE").Says("run `claude auth login`")
}

func TestTheOfferOfAModelIsDismissedForGoodAndNothingPassesUnread(t *testing.T) {
	t.Parallel()
	u := newcomer(t).having("git")
	u.Open().Sees("For a model", "ctrl+k").Press("ctrl+k").Sees("No model will be offered again").Press("j").Loses("For a model").Quit()
	u.Run("config", "get", "offer_model").Prints("false")
	u.Open().Sees("viewed   pending").Loses("PASS").Press("ctrl+k").Sees("No model is being offered").Press("j").Loses("For a model").Quit()
}

func TestRealAgentsReviewWithMaskedLookupsAndNoIgnoredFile(t *testing.T) {
	for _, kind := range agents.Kinds {
		t.Run(string(kind), func(t *testing.T) {
			token := "ghp_" + strings.Repeat("a1B2c3", 6)
			repo := gitrepo.New(t)
			repo.Write(".grippy.yml", "ignore: [private.txt]\n").Write("private.txt", "KEPT BACK\n")
			repo.Write("notes.cfg", "far_away = 1\ntoken = "+token+"\n").Write("mean.py", "def mean(xs):\n    return 0\n").Commit("Begin")
			repo.Write("mean.py", "def mean(xs):\n    return sum(xs) / len(xs)\n")

			agent := agents.New(t, kind, repo.Dir)
			for _, path := range []string{"notes.cfg", "private.txt"} {
				agent.CallMCP("grippy_lookups", "read_file", map[string]any{"path": path, "line": 1, "why": "to check"})
			}
			agent.Say(func(string) string { // an answer to the review and to the second pass
				return `{"claim_is": "likely", "findings": [{"path": "mean.py", "quote": "return sum(xs) / len(xs)", "title": "Divides by zero", "severity": "high"}]}`
			})
			u := newUser(t).In(repo.Dir).With(agent.Install()...)
			u.Run("review", "--provider", "agent", "--model", string(kind)).Prints("Divides by zero")
			if !agent.Saw("far_away") || agent.Saw(token) || agent.Saw("KEPT BACK") {
				t.Errorf("the model was sent %s", agent.Requests())
			}
		})
	}
}
