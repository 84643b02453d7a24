package browse

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// A hitKind is what a result is, in the word that its row shows.
type hitKind string

const (
	definition     hitKind = "definition"
	implementation hitKind = "implementation"
	untouched      hitKind = "not changed"
	touched        hitKind = "changed"
	namesake       hitKind = "namesake"
	match          hitKind = ""
)

// A hit is one row of results.
type hit struct {
	// path, side and line are as a comment there would have them.
	path string
	side model.Side
	line int
	text string
	kind hitKind
}

func (h hit) anchor() model.Anchor {
	return model.Anchor{Path: h.path, Side: h.side, StartLine: h.line, Line: h.line}
}

// newHit turns a place on one side into the change's terms: a renamed file has
// its new name, and an unchanged file only a right side.
func newHit(code *codenav.Codebase, side model.Side, at codenav.Place, text string, kind hitKind) hit {
	h := hit{path: at.Path, side: model.Right, line: at.Line, text: text, kind: kind}
	if file, changed := code.On(side).Changed(at.Path); changed {
		h.path = file.Path
		h.side = side
	}
	return h
}

// An answer is what a lookup or a search has found so far.
type answer struct {
	hits    []hit
	summary string
	// caveats say what the hits cannot be trusted for.
	caveats []string
}

// A finder gives its answer, and on the way what it has so far.
type finder func(ctx context.Context, code *codenav.Codebase, progress func(answer)) (answer, error)

// results is the pane that lists definitions and uses, or a search's matches.
type results struct {
	*feature
	pane *ui.Pane

	// subject is the name or text that was asked about.
	subject string
	// names are those on the line that was asked from, and name indexes them.
	names []codenav.Name
	name  int
	from  model.Anchor

	answer
	searching bool
	request   int // counts the questions, so that a late answer to an old one is dropped
	cancel    func()

	rows    widget.List
	chosen  bool // the user has moved, so the cursor stays on its hit
	listTop int  // the row of the pane at which the list was drawn
	preview *preview
}

func (f *feature) openResults() *results {
	r := &results{feature: f, searching: true, cancel: func() {}}
	r.pane = &ui.Pane{
		Layout: ui.Dock, Scopes: []keys.Scope{resultsScope, awayScope}, View: r.view, Input: r.input, Selection: r.selection,
	}
	r.pane.Closed = func() {
		r.cancel()
		r.dropPreview()
		delete(f.lists, r.pane)
	}
	f.lists[r.pane] = r
	f.w.Open(r.pane)
	return r
}

// ask replaces the results with those of another question.
func (r *results) ask(subject string, find finder) {
	r.cancel()
	r.request++
	request := r.request
	r.subject = subject
	r.chosen = false
	r.show(answer{}, true)
	showIfCurrent := func(a answer, searching bool) {
		if request == r.request {
			r.show(a, searching)
		}
	}
	r.cancel = withCode(r.feature, func(ctx context.Context, code *codenav.Codebase) (answer, error) {
		return find(ctx, code, func(sofar answer) { r.w.Post(func() { showIfCurrent(sofar, true) }) })
	}, func(all answer) { showIfCurrent(all, false) })
}

func (r *results) show(a answer, searching bool) {
	was, selected := r.selected()
	r.answer = a
	r.searching = searching
	r.pane.Title = widget.Join(" · ", r.subject, a.summary)
	r.pane.Note = widget.Join(" · ", a.caveats...)
	if searching {
		r.pane.Note = "searching…"
	}
	if selected && r.chosen {
		r.rows.Follow(slices.IndexFunc(a.hits, func(h hit) bool { return h.anchor().Where() == was.anchor().Where() }), len(a.hits))
		return
	}
	r.rows.SetLen(len(a.hits))
	r.rows.Select(r.firstElsewhere())
}

// firstElsewhere passes over a definition that the user asked from: they want its uses.
func (r *results) firstElsewhere() int {
	if len(r.hits) > 1 && r.hits[0].anchor().Where() == r.from.Where() {
		return 1
	}
	return 0
}

func (r *results) selected() (hit, bool) {
	if i := r.rows.Cursor(); i >= 0 {
		return r.hits[i], true
	}
	return hit{}, false
}

func (r *results) selection() ui.Selection {
	h, _ := r.selected()
	return ui.Selection{Anchor: h.anchor()}
}

func (r *results) input(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Move:
		r.chosen = true
		r.rows.Input(msg)
	case ui.Click:
		before := r.rows.Cursor()
		r.chosen = true
		r.rows.Input(ui.Click{Y: msg.Y - r.listTop})
		if inList := msg.Y >= r.listTop; inList && before >= 0 && r.rows.Cursor() == before {
			r.openResult()
		}
	}
}

func (f *feature) openResult() {
	list := f.list()
	h, _ := list.selected()
	list.chosen = true
	f.openFile(h.anchor(), list.subject, f.trail(""))
}
