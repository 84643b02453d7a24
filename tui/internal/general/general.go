// Package general holds the keys that every screen has: help, the palette,
// moving in a pane, and the ways out.
package general

import (
	"math"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// farthest is more rows than any pane has.
const farthest = math.MaxInt32 / 2

type feature struct{ w *ui.Workbench }

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return feature{w} }

func (feature) Update(tea.Msg) {}

func (f feature) Bindings() []keys.Binding {
	w := f.w
	send := func(msg tea.Msg) func() {
		return func() {
			if p := w.Focused(); p != nil && p.Input != nil {
				p.Input(msg)
			}
		}
	}
	closePane := func() { w.Close(w.Focused()) }
	const general = string(keys.Global)
	return []keys.Binding{
		{Name: "help", Scope: keys.Global, Keys: []string{"?"}, Help: "list the keys", Hint: "help", Run: f.openHelp},
		{Name: "palette", Scope: keys.Global, Keys: []string{":"}, Help: "find an action by name", Run: f.openPalette},
		{Name: "quit", Scope: keys.Global, Keys: []string{"q"}, Help: "quit; everything is kept", Hint: "quit", Rank: keys.Minor, Run: func() { w.Send(ui.Leave{}) }},
		{Name: "exit", Scope: keys.Always, Group: general, Keys: []string{"ctrl+c"}, Help: "exit from anywhere; everything is kept", Run: func() { w.Command(tea.Quit) }},
		{Name: "suspend", Scope: keys.Always, Group: general, Keys: []string{"ctrl+z"}, Help: "suspend to the shell", Run: func() { w.Command(tea.Suspend) }},
		{Name: "redraw", Scope: keys.Always, Group: general, Keys: []string{"ctrl+l"}, Help: "redraw the screen", Run: func() { w.Command(tea.ClearScreen) }},

		{Name: "pane-down", Scope: keys.Pane, Keys: []string{"j", "down"}, Help: "move down", Run: send(ui.Move{Rows: 1})},
		{Name: "pane-up", Scope: keys.Pane, Keys: []string{"k", "up"}, Help: "move up", Run: send(ui.Move{Rows: -1})},
		{Name: "pane-half-down", Scope: keys.Pane, Keys: []string{"ctrl+d"}, Help: "move half a page down", Run: send(ui.Move{Pages: 0.5})},
		{Name: "pane-half-up", Scope: keys.Pane, Keys: []string{"ctrl+u"}, Help: "move half a page up", Run: send(ui.Move{Pages: -0.5})},
		{Name: "pane-page-down", Scope: keys.Pane, Keys: []string{"pgdown", "ctrl+f"}, Help: "move a page down", Run: send(ui.Move{Pages: 1})},
		{Name: "pane-page-up", Scope: keys.Pane, Keys: []string{"pgup", "ctrl+b"}, Help: "move a page up", Run: send(ui.Move{Pages: -1})},
		{Name: "pane-top", Scope: keys.Pane, Keys: []string{"g", "home"}, Help: "go to the top", Run: send(ui.Move{Rows: -farthest})},
		{Name: "pane-bottom", Scope: keys.Pane, Keys: []string{"G", "end"}, Help: "go to the bottom", Run: send(ui.Move{Rows: farthest})},
		{Name: "pane-close", Scope: keys.Pane, Keys: []string{"esc", "q"}, Help: "close", Hint: "close", Run: closePane},

		{Name: "prompt-confirm", Scope: keys.Prompt, Keys: []string{"enter"}, Help: "confirm", Hint: "confirm", Run: send(ui.Confirm{})},
		{Name: "prompt-down", Scope: keys.Prompt, Keys: []string{"down", "ctrl+n", "tab"}, Help: "go to the next choice", Run: send(ui.Move{Rows: 1})},
		{Name: "prompt-up", Scope: keys.Prompt, Keys: []string{"up", "ctrl+p", "shift+tab"}, Help: "go to the previous choice", Run: send(ui.Move{Rows: -1})},
		{Name: "help-typing", Scope: keys.Typing, Keys: []string{"f1"}, Help: "list the keys", Hint: "help", Run: f.openHelp},
		{Name: "prompt-close", Scope: keys.Typing, Keys: []string{"esc"}, Help: "close", Hint: "close", Run: closePane},
	}
}
