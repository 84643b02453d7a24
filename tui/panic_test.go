package tui

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
)

// faulty is a feature with a bug, which it meets when the window loses the focus.
type faulty struct{}

func (faulty) Bindings() []keys.Binding { return nil }

func (faulty) Update(msg tea.Msg) {
	if _, lostFocus := msg.(tea.BlurMsg); lostFocus {
		panic("a fault in a feature")
	}
}

// The test runs itself again on a terminal, where it is the program that panics.
func TestAPanicRestoresTheTerminalAndKeepsTheDraft(t *testing.T) {
	const onTerminal = "TEST_IS_ON_A_TERMINAL"
	if os.Getenv(onTerminal) != "" {
		serveWithAFault(t)
		return
	}
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), onTerminal+"=1")
	term := terminal.Start(t, cmd, 100, 30).Sees("Debugger statement").Press("C").Type("Last words").Sees("Last words").Type(ansi.Blur)
	if code := term.Sees("on disk: Last words").Exit(); code != 0 || !term.Restored() {
		t.Errorf("exit code %d, and the terminal is left as:\n%s", code, term.Screen())
	}
}

func serveWithAFault(t *testing.T) {
	d := drive(t, shopPatch, untouched)
	w := d.top().w
	w.Install(faulty{})
	d.listen(d.top())
	if err := d.serve(); !errors.Is(err, tea.ErrProgramPanic) {
		t.Fatalf("serve = %v", err)
	}
	state, err := w.Session.Record.State(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, draft := range state.Drafts {
		fmt.Println("on disk:", draft.Body)
	}
}
