// Package outside takes the selection out of the workbench: to the user's
// editor, their browser, their clipboard, or a shell in a checkout.
package outside

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/cli/go-gh/v2/pkg/browser"

	"github.com/gh-grippy/gh-grippy/internal/launch"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

type feature struct {
	w *ui.Workbench
	// copies is the folder for read-only copies of files, once there is one.
	copies string
	// inputs counts keys and clicks, to tell whether the user still waits for a checkout.
	inputs      int
	checkingOut bool
}

// editedMsg says that the user's editor has ended.
type editedMsg struct {
	err  error
	note string
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (f *feature) Bindings() []keys.Binding {
	const group = "Elsewhere"
	return []keys.Binding{
		{Name: "open-editor", Scope: keys.Finding, Group: group, Keys: []string{"o"}, Help: "open the line in $EDITOR", Disabled: f.w.NeedFile, Run: f.edit},
		{Name: "open-browser", Scope: keys.Finding, Group: group, Keys: []string{"O"}, Help: "open the line or thread in the browser", Disabled: f.w.NeedFile, Run: f.browse},
		{Name: "copy-link", Scope: keys.Finding, Group: group, Keys: []string{"y"}, Help: "copy its permalink", Disabled: f.w.NeedFile, Run: f.copyLink},
		{Name: "checkout", Scope: keys.Diff, Group: group, Keys: []string{"$"}, Help: "open a shell in a checkout of this head", Disabled: f.needCommits, Run: f.openShell},
		{Name: "checkout-editor", Scope: keys.Diff, Group: group, Help: "open $EDITOR on a checkout of this head", Disabled: f.needCommits, Run: f.openEditorThere},
		{Name: "checkout-remove", Scope: keys.Diff, Group: group, Help: "remove the checkout, unless it has changes", Disabled: f.needCheckout, Run: f.removeCheckout},
	}
}

func (f *feature) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Ready:
		f.followWithCheckout()
	case ui.Handled:
		f.inputs++
	case leftShellMsg:
		f.leftShell(msg.err)
	case editedMsg:
		if msg.err != nil {
			f.w.Fail(launch.EditorFailed(msg.err))
		} else if msg.note != "" {
			f.w.Notify(msg.note)
		}
		f.w.Send(tea.FocusMsg{}) // the user is back, and the file may have changed
	case ui.Leaving:
		_ = os.RemoveAll(f.copies) // not sooner, since some editors return at once
	}
}

func (f *feature) edit() {
	at := f.w.Selection().Anchor
	ui.Go(f.w, func(ctx context.Context) (string, error) { return f.w.Session.FileToEdit(ctx, at) }, func(path string, err error) {
		switch {
		case err != nil:
			f.w.Fail(err)
		case path == "":
			f.viewCopy(at)
		default:
			f.runEditor(path, at.Line, "")
		}
	})
}

func (f *feature) viewCopy(at model.Anchor) {
	if f.copies == "" {
		dir, err := os.MkdirTemp("", "grippy-")
		if err != nil {
			f.w.Fail(err)
			return
		}
		f.copies = dir
	}
	dir := f.copies
	ui.Go(f.w, func(ctx context.Context) (string, error) { return f.w.Session.CopyReviewed(ctx, at, dir) }, func(path string, err error) {
		f.w.Fail(err)
		if err == nil {
			f.runEditor(path, at.Line, "That was a read-only copy of the reviewed file. "+f.w.Keys.Key("checkout")+" checks the change out.")
		}
	})
}

func (f *feature) runEditor(path string, line int, note string) {
	cmd, err := launch.Editor(path, line)
	f.w.Fail(err)
	if err == nil {
		f.w.Command(tea.ExecProcess(cmd, func(err error) tea.Msg { return editedMsg{err, note} }))
	}
}

func (f *feature) browse() {
	link := f.link(f.w.Session.PageOf)
	ui.Go(f.w, func(ctx context.Context) (string, error) {
		address, err := link(ctx)
		if err != nil {
			return "", err
		}
		if err := browser.New("", io.Discard, io.Discard).Browse(address); err != nil {
			return "", fmt.Errorf("no browser opened %s: %w; set $GH_BROWSER", address, err)
		}
		return address, nil
	}, func(address string, err error) {
		f.w.Fail(err)
		if err == nil {
			f.w.Notify("Opened " + address)
		}
	})
}

func (f *feature) copyLink() {
	ui.Go(f.w, f.link(f.w.Session.Permalink), func(address string, err error) {
		f.w.Fail(err)
		if err == nil {
			// Not every terminal lets a program copy, so the link is shown too.
			f.w.Command(tea.SetClipboard(address))
			f.w.Notify("Copied " + address)
		}
	})
}

// link gives the selected finding's own address if it is posted, else that of the lines.
func (f *feature) link(ofPlace func(context.Context, record.Place) (string, error)) func(context.Context) (string, error) {
	s := f.w.Selection()
	return func(ctx context.Context) (string, error) {
		if s.Finding != nil && strings.HasPrefix(s.Finding.URL(), "https://") {
			return s.Finding.URL(), nil
		}
		return ofPlace(ctx, record.PlaceOf(s.Anchor))
	}
}
