package tui

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// reloaded waits until the review has been read again, whether it shows or not.
func (d driver) reloaded() driver {
	d.t.Helper()
	return d.until(func() bool {
		return d.top().w.Ready && !d.top().w.Writing() && !strings.Contains(d.screen(), "reloading")
	})
}

func TestAReloadWaitsForAPaneThatWasOpenedMeanwhile(t *testing.T) {
	for key, title := range map[string]string{"?": "╭ Keys", "F": "╭ Findings", "B": "╭ Brief", "T": "╭ Tour", "c": "╭ Comment on"} {
		t.Run(key, func(t *testing.T) {
			d := drive(t, shopPatch, untouched).press("}")
			before := d.top()
			d.typeAhead("L "+key).reloaded().sees(title, "Reloaded; it shows when this pane is closed.")
			d.press("esc").until(func() bool { return d.top() != before }).reloaded().lacks(title).lacks("Reloaded").sees(debugger)
		})
	}
}

func TestWhatIsTypedDuringAReloadIsKept(t *testing.T) {
	d := drive(t, shopPatch, untouched).press("}")
	before := d.top()
	d.typeAhead("L c").reloaded().press("x ctrl+s").until(func() bool { return d.top() != before }).reloaded().sees("pending 1")
}

func TestAReloadDoesNotWaitForATourThatWasOpenBefore(t *testing.T) {
	d := drive(t, shopPatch, untouched).press("T").click(5, 5)
	before := d.top()
	d.press("L").until(func() bool { return d.top() != before })
}

func TestAReloadKeepsTheLastNotice(t *testing.T) {
	d := drive(t, shopPatch, untouched)
	before := d.top()
	d.typeAhead("L u").until(func() bool { return d.top() != before }).sees("Nothing to undo.")
}

func TestLeavingAReviewIsNotUndoneByAPaneThatReloadsAsItCloses(t *testing.T) {
	d := drive(t, shopPatch, untouched)
	beneath := d.top()
	reopened := func() *app.Session {
		session, err := beneath.w.Session.Reopen(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return session
	}
	d.push(reopened())
	w := d.top().w
	w.Open(&ui.Pane{View: func(int, int) []string { return nil }, Closed: func() { w.Send(ui.Reopen{Session: reopened()}) }})
	if d.press(":").paste("quit").press("enter").top() != beneath {
		t.Errorf("the screen beneath was replaced:\n%s", d.screen())
	}
}
