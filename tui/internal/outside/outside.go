// Package outside takes the selection out of the workbench: to the user's
// editor, their browser or their clipboard.
package outside

import (
	"context"
	"fmt"
	"io"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/cli/go-gh/v2/pkg/browser"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/launch"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

type feature struct{ w *ui.Workbench }

// editedMsg says that the user's editor has ended.
type editedMsg struct{ err error }

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return feature{w} }

func (f feature) Bindings() []keys.Binding {
	const group = "Elsewhere"
	return []keys.Binding{
		{Name: "open-editor", Scope: keys.Finding, Group: group, Keys: []string{"o"}, Help: "open the line in $EDITOR", Disabled: f.w.NeedFile, Run: f.edit},
		{Name: "open-browser", Scope: keys.Finding, Group: group, Keys: []string{"O"}, Help: "open the line or thread in the browser", Disabled: f.w.NeedFile, Run: f.browse},
		{Name: "copy-link", Scope: keys.Finding, Group: group, Keys: []string{"y"}, Help: "copy its permalink", Disabled: f.w.NeedFile, Run: f.copyLink},
	}
}

func (f feature) Update(msg tea.Msg) {
	if edited, ok := msg.(editedMsg); ok {
		if edited.err != nil {
			f.w.Fail(launch.EditorFailed(edited.err))
		}
		f.w.Send(tea.FocusMsg{}) // the user is back, and the file may have changed
	}
}

func (f feature) edit() {
	at := f.w.Selection().Anchor
	path, err := f.w.Session.WorkingFile(at.Path)
	if err != nil {
		f.w.Fail(err)
		return
	}
	cmd, err := launch.Editor(path, at.Line)
	f.w.Fail(err)
	if err == nil {
		f.w.Command(tea.ExecProcess(cmd, func(err error) tea.Msg { return editedMsg{err} }))
	}
}

func (f feature) browse() {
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

func (f feature) copyLink() {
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
func (f feature) link(ofPlace func(context.Context, record.Place) (string, error)) func(context.Context) (string, error) {
	s := f.w.Selection()
	return func(ctx context.Context) (string, error) {
		if s.Finding != nil && strings.HasPrefix(s.Finding.URL(), "https://") {
			return s.Finding.URL(), nil
		}
		return ofPlace(ctx, record.PlaceOf(s.Anchor))
	}
}
