package widget

import (
	"fmt"

	tea "charm.land/bubbletea/v2"
	"github.com/sahilm/fuzzy"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const pickerWidth, pickerRows = 68, 12

// A Choice is one row of a picker, in plain text.
type Choice struct {
	Label string
	// Detail is shown at the right edge.
	Detail string
	// Alias is matched against what the user types, but not shown.
	Alias string
	Dim   bool
	// Path makes a label that is too long lose its start instead of its end.
	Path bool
}

type picker struct {
	w       *ui.Workbench
	pane    *ui.Pane
	field   *Field
	list    List
	choices []Choice
	shown   []int // indexes into choices, the best match first
	chosen  func(index int)
	// waiting is set until the choices have come, and confirmed if the user took one meanwhile.
	waiting, confirmed bool
}

// Pick lets the user narrow the choices by typing, and calls chosen with the
// index of the one they take, after the picker has closed.
func Pick(w *ui.Workbench, title string, choices []Choice, chosen func(index int)) {
	openPicker(w, title, choices, chosen)
}

// An Unfilled is a picker whose choices are on their way.
type Unfilled struct{ p *picker }

// PickLater is Pick for choices that take a while. It opens at once, so that what
// the user types meanwhile is not taken for commands.
func PickLater(w *ui.Workbench, title string, chosen func(index int)) Unfilled {
	p := openPicker(w, title, nil, chosen)
	p.waiting = true
	return Unfilled{p}
}

// Fill gives the picker its choices. With none it closes.
func (u Unfilled) Fill(title string, choices []Choice) {
	p := u.p
	if !p.w.IsOpen(p.pane) {
		return
	}
	p.waiting = false
	p.pane.Title = title
	p.choices = choices
	p.narrow()
	if len(choices) == 0 {
		p.w.Close(p.pane)
	} else if p.confirmed {
		p.input(ui.Confirm{})
	}
}

func openPicker(w *ui.Workbench, title string, choices []Choice, chosen func(index int)) *picker {
	p := &picker{w: w, field: NewField(""), choices: choices, chosen: chosen}
	p.pane = &ui.Pane{
		Title: title, Layout: ui.Modal, Width: pickerWidth, Typing: true,
		Scopes: []keys.Scope{keys.Prompt}, View: p.view, Input: p.input,
	}
	p.narrow()
	w.Open(p.pane)
	return p
}

// Len and String make the choices a fuzzy.Source.
func (p *picker) Len() int            { return len(p.choices) }
func (p *picker) String(i int) string { return p.choices[i].Label + " " + p.choices[i].Alias }

func (p *picker) narrow() {
	query := p.field.Value()
	p.shown = p.shown[:0]
	for i, c := range p.choices {
		if query == "" || query == c.Alias {
			p.shown = append(p.shown, i)
		}
	}
	for _, match := range fuzzy.FindFrom(query, p) {
		if p.choices[match.Index].Alias != query {
			p.shown = append(p.shown, match.Index)
		}
	}
	p.list.SetLen(len(p.shown))
	p.list.Select(0)
	p.pane.Note = fmt.Sprintf("%d/%d", len(p.shown), len(p.choices))
}

func (p *picker) input(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Confirm:
		p.confirmed = p.waiting
		if at := p.list.Cursor(); at >= 0 {
			p.w.Close(p.pane)
			p.chosen(p.shown[at])
		}
	case ui.Move:
		p.list.Input(msg)
	case ui.Click:
		if p.list.click(msg.Y - 1) {
			p.input(ui.Confirm{})
		}
	default:
		before := p.field.Value()
		p.field.Input(msg)
		if p.field.Value() != before {
			p.narrow()
		}
	}
}

func (p *picker) view(width, height int) []string {
	th := p.w.Theme
	rows := p.list.View(th, width, min(height-1, pickerRows), func(i, width int) string {
		c := p.choices[p.shown[i]]
		label := safetext.Line(c.Label)
		detail := safetext.Line(c.Detail)
		if c.Path {
			label = cells.TruncateLeft(label, width-cells.Width(detail)-1)
		}
		if c.Dim {
			label = th.Muted.Render(label)
		}
		return cells.Spread(label, th.Muted.Render(detail), width)
	})
	if p.waiting {
		rows = []string{th.Muted.Render("  Looking…")}
	} else if len(p.shown) == 0 {
		rows = []string{th.Muted.Render("  Nothing matches.")}
	}
	return append([]string{p.field.View(th, width)}, rows...)
}
