package findings

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// An entry is one row: a finding, an action on a finding's thread, or a draft.
type entry struct {
	finding *model.Finding
	action  *model.Action
	draft   *model.Draft
}

// key tells an entry from the others, and stays the same when the state is read again.
func (e entry) key() string {
	switch {
	case e.draft != nil:
		return ui.DraftCard(*e.draft)
	case e.action != nil:
		return "action:" + e.action.UID
	case e.finding != nil:
		return e.finding.ID
	}
	return ""
}

func (e entry) anchor() model.Anchor {
	switch {
	case e.finding != nil:
		return e.finding.Anchor
	case e.draft != nil:
		return e.draft.Anchor
	}
	return model.Anchor{}
}

func (e entry) isFinding() bool { return e.finding != nil && e.action == nil && e.draft == nil }

// A table is a pane with a bar, a list of entries, and the selected one in full.
type table struct {
	w    *ui.Workbench
	pane *ui.Pane
	// gather returns the entries, and what to say when there are none.
	gather func() ([]entry, string)
	bar    func(width int) string

	entries []entry
	empty   string
	subject func(model.Finding) card.Subject
	marked  map[string]bool
	list    widget.List

	detail   widget.Pager
	detailOf string
	// answers are the unread ones that have been on screen to their end.
	answers []submission.Answer
	cache   card.Cache
}

func newTable(w *ui.Workbench, title string, own keys.Scope, gather func() ([]entry, string), bar func(int) string) *table {
	t := &table{w: w, gather: gather, bar: bar, marked: map[string]bool{}}
	t.pane = &ui.Pane{Title: title, Scopes: []keys.Scope{own, tableScope}, View: t.view, Input: t.input, Selection: t.selection}
	return t
}

// open starts on the finding that the diff's cursor is on, if that is listed.
func (t *table) open() {
	from := t.w.Selection().Finding
	clear(t.marked)
	t.cache = card.Cache{}
	t.refresh()
	if from != nil {
		if i := t.index(from.ID); i >= 0 {
			t.list.Select(i)
		}
	}
	t.w.Open(t.pane)
}

// refresh keeps the cursor on its entry or, if that has gone, on its row.
func (t *table) refresh() {
	was := t.current().key()
	t.entries, t.empty = t.gather()
	t.subject = card.Subjects(t.w)
	if i := t.index(was); i >= 0 {
		t.list.Follow(i, len(t.entries))
	} else {
		t.list.SetLen(len(t.entries))
	}
}

func (t *table) index(key string) int {
	return slices.IndexFunc(t.entries, func(e entry) bool { return e.key() == key })
}

func (t *table) current() entry {
	if at := t.list.Cursor(); at >= 0 {
		return t.entries[at]
	}
	return entry{}
}

func (t *table) input(msg tea.Msg) {
	if click, ok := msg.(ui.Click); ok {
		msg = ui.Click{Y: click.Y - barRows}
	}
	t.list.Input(msg)
}

func (t *table) selection() ui.Selection {
	e := t.current()
	s := ui.Selection{Anchor: e.anchor(), Draft: e.draft, Marked: t.markedFindings()}
	if e.isFinding() {
		s.Finding = e.finding
	}
	return s
}

// markedFindings leaves out what a filter hides: no decision reaches the unseen.
func (t *table) markedFindings() []*model.Finding {
	if len(t.marked) == 0 {
		return nil
	}
	var marked []*model.Finding
	for _, e := range t.entries {
		if e.isFinding() && t.marked[e.finding.ID] {
			marked = append(marked, e.finding)
		}
	}
	return marked
}

func (t *table) toggleMark() {
	if id := t.current().key(); t.marked[id] {
		delete(t.marked, id)
	} else {
		t.marked[id] = true
	}
	t.list.Input(ui.Move{Rows: 1})
}

func (t *table) markAll() {
	had := len(t.markedFindings()) > 0
	clear(t.marked)
	for _, e := range t.entries {
		if !had && e.isFinding() {
			t.marked[e.finding.ID] = true
		}
	}
}

func (t *table) moveOn() {
	if len(t.markedFindings()) == 0 {
		t.list.Input(ui.Move{Rows: 1})
	}
	clear(t.marked)
}

func (t *table) reveal() {
	e := t.current()
	if e.action != nil {
		e.action = nil // an action shows on its finding's card
	}
	t.w.Close(t.pane)
	t.w.Reader.RevealCard(e.key())
}
