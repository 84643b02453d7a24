package pane

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/agents"
)

func TestRealAgentsTakeABriefAndNoKeyAtADialog(t *testing.T) {
	for _, kind := range agents.Kinds {
		t.Run(string(kind), func(t *testing.T) {
			agent := agents.New(t, kind, t.TempDir())
			server := startTmux(t)
			id := agent.Pane(server)
			server.Run("resize-window", "-t", id, "-x", "80", "-y", "24")
			deliver := func(text, end string) {
				t.Helper()
				if err := typeInto(t, id, text+end); err != nil {
					t.Fatalf("%v\n%s", err, server.Screen(id))
				}
				server.Until(id, "pass on "+end, func() bool { return agent.Saw(end) })
			}
			deliver("# Review\n\n"+strings.Repeat("An item to work through.\n", 80), "the end of a brief")
			server.Shows(id, agents.Answer)

			approved := filepath.Join(agent.Dir, "approved")
			agent.Run("touch " + approved)
			deliver("Checks are failing; ", "the end of a prompt")
			server.Shows(id, agent.Dialog())
			t.Log(server.Screen(id))
			if err := typeInto(t, id, "yes\n1\n"); !errors.Is(err, ErrAsking) {
				t.Errorf("at a dialog: %v", err)
			}
			// The second guard holds too, for a dialog whose words are not known.
			pane, _ := Find(t.Context(), id)
			if err := pane.deliver(t.Context(), "yes\n1\n", "(signed)"); err == nil {
				t.Error("the dialog was taken for the agent's input")
			}
			if _, err := os.Stat(approved); err == nil || !strings.Contains(server.Screen(id), agent.Dialog()) {
				t.Errorf("the dialog was answered:\n%s", server.Screen(id))
			}
		})
	}
}
