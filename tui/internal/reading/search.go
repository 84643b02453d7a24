package reading

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// search highlights what is typed as it is typed, and goes to it on Enter.
func (r *Reader) search() {
	diff := r.diff
	field := widget.NewField("")
	query := diff.Query()
	pane := &ui.Pane{Title: "Search", Layout: ui.Dock, Typing: true, Scopes: []keys.Scope{keys.Prompt}}
	pane.View = func(width, _ int) []string { return []string{field.View(r.w.Theme, width)} }
	pane.Closed = func() { diff.SetQuery(query) }
	pane.Input = func(msg tea.Msg) {
		if _, confirmed := msg.(ui.Confirm); !confirmed {
			field.Input(msg)
			diff.SetQuery(field.Value())
			return
		}
		query = field.Value()
		r.w.Close(pane)
		if query != "" {
			r.nextMatch(down)
		}
	}
	r.w.Open(pane)
}

func (r *Reader) needQuery() string {
	if r.diff.Query() == "" {
		return "Search first, with " + r.w.Keys.Key("search") + "."
	}
	return ""
}

func (r *Reader) nextMatch(direction int) {
	r.inTree = false
	sofar := ""
	if !r.w.Ready {
		sofar = " in the files loaded so far"
	}
	if rank, total := r.diff.NextMatch(direction); total > 0 {
		r.w.Notify(fmt.Sprintf("Match %d of %d for “%s”%s.", rank, total, r.diff.Query(), sofar))
	} else {
		r.w.Warn(fmt.Sprintf("No match for “%s”%s.", r.diff.Query(), sofar))
	}
}
