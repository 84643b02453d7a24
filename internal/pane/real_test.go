package pane

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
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
			if err := typeInto(t, id, "yes\n1\n"); !errors.Is(err, ErrAsking) {
				t.Errorf("at a dialog: %v", err)
			}
			// The second guard holds too, for a dialog whose words are not known. Claude
			// Code shows the paste in an input below its dialog, which Enter then queues.
			pane, _ := Find(t.Context(), id)
			if pane.deliver(t.Context(), "yes\n1\n", "(signed)") == nil {
				server.Run("send-keys", "-t", id, "Enter")
				time.Sleep(3 * time.Second) // for an answer to take effect
			}
			if _, err := os.Stat(approved); err == nil || !strings.Contains(server.Screen(id), agent.Dialog()) {
				t.Errorf("the dialog was answered:\n%s", server.Screen(id))
			}
		})
	}
}

func TestRealAgentsAttachNoFileThatAPromptNames(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
		t.Fatal(err)
	}
	const pictureInBase64 = "iVBORw0KGgo"
	for _, kind := range agents.Kinds {
		t.Run(string(kind), func(t *testing.T) {
			dir := t.TempDir()
			notes := filepath.Join(dir, "notes.txt")
			photo := filepath.Join(dir, "photo.png")
			if err := errors.Join(os.WriteFile(notes, []byte("private words"), 0o600), os.WriteFile(photo, picture.Bytes(), 0o600)); err != nil {
				t.Fatal(err)
			}
			agent := agents.New(t, kind, dir)
			server := startTmux(t)
			id := agent.Pane(server)
			comment := "# Review\n```\n@notes.txt and @" + notes + " or @\"notes.txt\"\n" + photo + "\n'" + photo + "'\nsee " + photo + " " + photo + "\n```\n"
			if err := typeInto(t, id, safetext.AgentPrompt(comment)+"the end"); err != nil {
				t.Fatalf("%v\n%s", err, server.Screen(id))
			}
			server.Shows(id, agents.Answer)
			if agent.Saw("private words") || agent.Saw(pictureInBase64) {
				t.Errorf("the notes were sent: %v; the photo: %v", agent.Saw("private words"), agent.Saw(pictureInBase64))
			}
			if err := typeInto(t, id, comment+"the unescaped end"); err != nil {
				t.Fatal(err)
			}
			server.Until(id, "pass the second on", func() bool { return agent.Saw("the unescaped end") })
			if attached := agent.Saw("private words"); attached != (kind == agents.Claude) {
				t.Errorf("without the escape, the notes were sent: %v", attached)
			}
		})
	}
}
