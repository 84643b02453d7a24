package diffview

import (
	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/model"
)

const wheelStep = 3

// Release ends a drag, and leaves what it selected.
func (v *View) Release() { v.dragging = false }

// Dragging reports whether the button went down in the view and is still held.
func (v *View) Dragging() bool { return v.dragging }

// Wheel scrolls, and with Shift does so sideways.
func (v *View) Wheel(m tea.Mouse) {
	lines := wheelStep
	if m.Button == tea.MouseWheelUp || m.Button == tea.MouseWheelLeft {
		lines = -wheelStep
	}
	if m.Button == tea.MouseWheelLeft || m.Button == tea.MouseWheelRight || m.Mod.Contains(tea.ModShift) {
		v.pan(2 * lines)
	} else {
		v.Scroll(lines)
	}
}

// Press handles a click, counted from the view's first cell.
func (v *View) Press(m tea.Mouse) error {
	p, ok := v.rowAt(m.Y)
	if !ok || m.Y < 0 || m.Button != tea.MouseLeft {
		return nil
	}
	v.selecting = false
	r := v.row(p.position)
	switch {
	case r.kind == endRow:
		return v.openRow(p.position)
	case m.Y == 0 && p.row > 0: // the header that covers the first row
		v.goToHeader(p.file)
		return nil
	}
	again := p.position == v.cursor
	v.put(p)
	if r.isCode() {
		v.side = model.Right
		if v.splits(v.files[p.file]) && m.X < v.width/2 {
			v.side = model.Left
		}
		v.dragging = true
		v.selected = p.row
		return nil
	}
	if r.kind == headerRow && !again {
		return nil
	}
	return v.openRow(p.position)
}

// Drag extends the selection to the pointer, and scrolls at the edges.
func (v *View) Drag(m tea.Mouse) {
	y := m.Y
	p, ok := v.rowAt(y)
	onCursor := ok && p.position == v.cursor
	atEdge := y <= 0 || y >= v.height-1
	if !v.dragging || (onCursor && !atEdge) {
		return
	}
	v.selecting = true
	v.follow(max(y, 1), max(y, 1))
	switch {
	case y <= 0:
		v.Move(-1)
	case y >= v.height-1:
		v.Move(1)
	}
}

func (v *View) rowAt(y int) (placed, bool) {
	for _, p := range v.frame() {
		if y >= p.y && y < p.y+v.heightOf(p.position) {
			return p, true
		}
	}
	return placed{}, false
}
