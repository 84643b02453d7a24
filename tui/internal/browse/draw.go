package browse

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

const (
	// tallestResults leaves most of a tall screen to the diff.
	tallestResults = 22
	// leastForPreview is the height below which the list has all of it.
	leastForPreview = 7
)

// A preview is the code around the selected hit.
type preview struct {
	*codeView
	shown hit
}

// view has the same height whatever arrives, so that the diff above stays still.
func (r *results) view(width, height int) []string {
	height = min(height, tallestResults)
	var rows []string
	if len(r.names) > 1 {
		rows = append(rows, r.nameRow(width))
	}
	room := height - len(rows)
	listHeight := room
	if room >= leastForPreview {
		listHeight = min(room*2/5+1, max(len(r.hits), 1))
	}
	r.listTop = len(rows)
	rows = append(rows, r.listRows(width, listHeight)...)
	if h, ok := r.selected(); ok && listHeight < room {
		rows = append(rows, r.previewRows(h, width, room-listHeight)...)
	}
	return cells.Box(rows, width, height)
}

// nameRow lists the line's names, from as far left as keeps the chosen one in sight.
func (r *results) nameRow(width int) string {
	th := r.w.Theme
	parts := make([]string, len(r.names))
	for i, name := range r.names {
		parts[i] = th.Muted.Render(" " + safetext.Line(name.Text) + " ")
		if i == r.name {
			parts[i] = th.Accent.Strong().Render("[" + safetext.Line(name.Text) + "]")
		}
	}
	first := 0
	for first < r.name && cells.Width(strings.Join(parts[first:r.name+1], "")) >= width {
		first++
	}
	return cells.Truncate(strings.Join(parts[first:], ""), width)
}

func (r *results) listRows(width, height int) []string {
	th := r.w.Theme
	switch {
	case len(r.hits) == 0 && r.searching:
		return []string{th.Muted.Render("  Searching…")}
	case len(r.hits) == 0:
		return []string{th.Muted.Render("  Nothing found.")}
	}
	placeWidth := 0
	for _, h := range r.hits {
		placeWidth = max(placeWidth, len(h.path)+len(":1234"))
	}
	placeWidth = min(placeWidth, width/3)
	return r.rows.View(th, width, height, func(i, width int) string {
		h := r.hits[i]
		place := cells.Fit(cells.TruncateLeft(safetext.Line(h.anchor().Where()), placeWidth), placeWidth)
		code := safetext.Line(strings.Join(strings.Fields(h.text), " "))
		return cells.Spread(th.Accent.Render(place)+"  "+code, kindStyle(th, h.kind).Render(string(h.kind)), width)
	})
}

func kindStyle(th *theme.Theme, kind hitKind) theme.Style {
	switch kind {
	case definition, implementation:
		return th.Info
	case untouched:
		return th.Warn
	}
	return th.Muted
}

func (r *results) previewRows(h hit, width, height int) []string {
	if r.preview == nil || r.preview.path != h.path {
		r.dropPreview()
		r.preview = &preview{codeView: newCodeView(r.w, h.path)}
	}
	p := r.preview
	p.diff.SetSize(width, height)
	if p.diff.Query() != r.subject {
		p.diff.SetQuery(r.subject)
	}
	if p.shown != h {
		p.shown = h
		row := height / 2
		if h.kind == definition || h.kind == implementation {
			row = max(height/4, 1) // its comment is above it, and its body below
		}
		p.goTo(h.anchor(), row)
	}
	return p.rows(width, height)
}

func (r *results) dropPreview() {
	if r.preview != nil {
		r.preview.stop()
		r.preview = nil
	}
}
