package outside

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/launch"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// checkoutID is that of the checkout's progress and its offer.
const checkoutID = "checkout"

// leftShellMsg says that the user's shell has ended.
type leftShellMsg struct{ err error }

func (f *feature) needCommits() string {
	if f.w.Session.NeedsCheckout() != nil {
		return "A checkout is for a pull request or commits. This is your own work."
	}
	return f.w.NeedReady()
}

func (f *feature) needCheckout() string {
	if !f.w.Session.HasCheckout() {
		return "There is no checkout: " + f.w.Keys.Key("checkout") + " makes one."
	}
	return ""
}

// withCheckout enters one that stays behind too, since that is where to put it right.
func (f *feature) withCheckout(enter func(dir string, behind error)) {
	if f.checkingOut {
		return
	}
	f.checkingOut = true
	asked := f.inputs + 1 // the key in hand is not counted yet
	f.w.ShowProgress(ui.Progress{ID: checkoutID, Label: "checking out"})
	ui.Go(f.w, f.w.Session.Checkout, func(dir string, err error) {
		f.checkingOut = false
		f.w.EndProgress(checkoutID)
		switch {
		case err != nil && !errors.Is(err, app.ErrCheckoutBehind):
			f.w.Fail(err)
		case err == nil && f.inputs > asked:
			f.w.Offer(ui.Offer{ID: checkoutID, Text: "The checkout is ready.", Action: "checkout", Label: "open a shell there"})
		case f.inputs > asked:
			f.showBehind(err)
		default:
			f.showBehind(err)
			enter(dir, err)
		}
	})
}

func (f *feature) showBehind(err error) {
	if err == nil {
		f.w.Withdraw(checkoutID)
		return
	}
	f.w.Offer(ui.Offer{ID: checkoutID, Text: "The checkout is not at this head.", Tone: ui.Warning, Action: "checkout", Label: "see why"})
}

func (f *feature) openShell() {
	f.withCheckout(func(dir string, behind error) {
		session := f.w.Session
		greeting := fmt.Sprintf("%s at %.7s is in %s.", session.Target().Label, session.Source.Change().Head, dir)
		if behind != nil {
			greeting = "Note: " + behind.Error() + "."
		}
		shell := &greetedShell{launch.Shell(dir), safetext.Block(greeting) + "\n`exit` goes back to the review.\n"}
		f.w.Command(tea.Exec(shell, func(err error) tea.Msg { return leftShellMsg{err} }))
	})
}

func (f *feature) openEditorThere() {
	f.withCheckout(func(dir string, _ error) { f.runEditor(dir, 0, "") })
}

func (f *feature) leftShell(err error) {
	// A shell's status is only that of the user's last command.
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		f.w.Fail(fmt.Errorf("no shell started: %w; $SHELL says which one to run", err))
	}
	f.followWithCheckout()
}

func (f *feature) followWithCheckout() {
	if f.w.Session.HasCheckout() {
		ui.Go(f.w, f.w.Session.Checkout, func(_ string, behind error) { f.showBehind(behind) })
	}
}

func (f *feature) removeCheckout() {
	request := f.w.Session.Target().Request()
	ui.Go(f.w, func(ctx context.Context) (string, error) { return f.w.App.RemoveCheckout(ctx, request) }, func(_ string, err error) {
		f.w.Fail(err)
		if err == nil {
			f.w.Withdraw(checkoutID)
			f.w.Notify("Removed the checkout.")
		}
	})
}

// A greetedShell says where it is before it starts.
type greetedShell struct {
	*exec.Cmd
	greeting string
}

func (s *greetedShell) Run() error {
	fmt.Fprint(os.Stderr, s.greeting)
	return s.Cmd.Run()
}

func (s *greetedShell) SetStdin(r io.Reader)  { s.Stdin = r }
func (s *greetedShell) SetStdout(w io.Writer) { s.Stdout = w }
func (s *greetedShell) SetStderr(w io.Writer) { s.Stderr = w }
