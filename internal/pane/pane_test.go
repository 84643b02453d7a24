package pane

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/tmuxserver"
)

func startTmux(t *testing.T) *tmuxserver.Server {
	t.Helper()
	server := tmuxserver.Start(t)
	name, value, _ := strings.Cut(server.Env()[0], "=")
	t.Setenv(name, value)
	return server
}

func TestAPromptBehindAWrapperIsRefused(t *testing.T) {
	if _, err := exec.LookPath("perl"); err != nil {
		t.Skip("needs perl, which runs what it is sent")
	}
	server := startTmux(t)
	pane := server.Pane("sh", "-c", "perl; exit")
	server.Until(pane, "start perl", func() bool {
		_, err := Find(t.Context(), pane)
		return err != nil && strings.Contains(err.Error(), "runs perl")
	})
}

func TestNothingIsLeftForTheShellBehindAProgramThatDoesNotRead(t *testing.T) {
	server := startTmux(t)
	id := server.Pane("sleep", "600")
	pane, err := Find(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	if err := pane.Type(t.Context(), "touch owned"); err == nil || !strings.Contains(err.Error(), "not reading") {
		t.Errorf("error = %v, want a refusal", err)
	}
	if screen := server.Screen(id); screen != "" {
		t.Errorf("the pane was sent %q", screen)
	}
}

func TestAnAgentThatReadsKeysGetsTheTextAndOneEnter(t *testing.T) {
	server := startTmux(t)
	id := server.Pane("sh", "-c", "stty raw -echo; echo ready; cat -v; exit")
	server.Shows(id, "ready")
	pane, err := Find(t.Context(), id)
	if err == nil {
		err = pane.Type(t.Context(), "one\ntwo\n")
	}
	if err != nil {
		t.Fatal(err)
	}
	server.Shows(id, ")^M")
	if got := server.Screen(id); !strings.Contains(got, "::: one^Mtwo (gh grippy ") || strings.Count(got, "^M") != 2 {
		t.Errorf("the agent read %q", got)
	}
}
