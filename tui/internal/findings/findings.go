// Package findings lists a review's findings away from the diff: all of them,
// sorted and filtered, or just what waits in the pending review.
package findings

import (
	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const (
	tableScope   keys.Scope = "In the findings list and the pending review"
	listScope    keys.Scope = "In the findings list"
	pendingScope keys.Scope = "In the pending review"
)

type feature struct {
	w            *ui.Workbench
	all, pending *table
	query        query
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature {
	f := &feature{w: w}
	f.all = newTable(w, "Findings", listScope, f.listed, f.filterBar)
	f.pending = newTable(w, "Pending review", pendingScope, f.queued, f.pendingBar)
	return f
}

func (f *feature) Bindings() []keys.Binding {
	const group = string(keys.Finding)
	bindings := []keys.Binding{
		{
			Name: "findings", Scope: keys.Diff, Group: group, Keys: []string{"F"}, Help: "list all findings and comments", Run: f.openAll,
			Hint: "findings", Rank: keys.Minor, Rehint: f.listHint, HintWhen: func() bool { return len(f.w.State.Findings) > 0 },
		},
		{Name: "pending", Scope: keys.Diff, Group: group, Keys: []string{"p"}, Help: "show the pending review", Run: f.pending.open},
		{
			Name: "list-show", Scope: tableScope, Keys: []string{"enter"}, Help: "show it in the diff", Hint: "show",
			Disabled: f.w.NeedFile, Run: func() { f.shown().reveal() },
		},
		{
			Name: "list-mark", Scope: tableScope, Keys: []string{"space"}, Help: "mark it for a decision on several", Hint: "mark",
			Disabled: f.w.NeedFinding, Run: func() { f.shown().toggleMark() },
		},
		{Name: "list-mark-all", Scope: tableScope, Keys: []string{"*"}, Help: "mark all that are listed, or none", Run: func() { f.shown().markAll() }},
		{Name: "list-scroll-down", Scope: tableScope, Keys: []string{"J"}, Help: "scroll its text down", Run: func() { f.shown().detail.Input(ui.Move{Pages: 0.5}) }},
		{Name: "list-scroll-up", Scope: tableScope, Keys: []string{"K"}, Help: "scroll its text up", Run: func() { f.shown().detail.Input(ui.Move{Pages: -0.5}) }},
	}
	return append(append(bindings, f.queryBindings()...), f.pendingBindings()...)
}

func (f *feature) Update(msg tea.Msg) {
	if _, handled := msg.(ui.Handled); handled {
		card.MarkRead(f.w, &f.all.answers)
		card.MarkRead(f.w, &f.pending.answers)
	}
	t := f.shown()
	if !f.w.IsOpen(t.pane) {
		return
	}
	switch msg.(type) {
	case ui.StateChanged:
		t.refresh()
	case ui.ThemeChanged:
		t.cache = card.Cache{}
	case ui.Deciding:
		t.moveOn()
	}
}

func (f *feature) listHint() string {
	if card.AllByPeople(f.w.State.Findings) {
		return "comments"
	}
	return ""
}

func (f *feature) openAll() {
	f.all.pane.Title = "Findings"
	if card.AllByPeople(f.w.State.Findings) {
		f.all.pane.Title = "Comments and threads"
	}
	f.all.open()
}

func (f *feature) shown() *table {
	if f.w.IsOpen(f.pending.pane) {
		return f.pending
	}
	return f.all
}
