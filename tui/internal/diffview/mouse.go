package diffview

import (
	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/model"
)

const wheelStep = 3

type drag struct{ active, modified bool }

// Mouse handles an event whose coordinates are the view's own. It reports the
// end of a drag made with a modifier key, whose lines are then the selection.
func (v *View) Mouse(msg tea.MouseMsg) (modifiedDrag bool, err error) {
	m := msg.Mouse()
	switch msg.(type) {
	case tea.MouseWheelMsg:
		v.wheel(m)
	case tea.MouseClickMsg:
		if m.Button == tea.MouseLeft {
			return false, v.click(m)
		}
	case tea.MouseMotionMsg:
		if v.drag.active {
			v.dragTo(m.Y)
		}
	case tea.MouseReleaseMsg:
		modifiedDrag, v.drag = v.drag.modified && v.selecting, drag{}
	}
	return modifiedDrag, nil
}

// Dragging reports whether the button went down in the view and is still held.
func (v *View) Dragging() bool { return v.drag.active }

func (v *View) wheel(m tea.Mouse) {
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

func (v *View) click(m tea.Mouse) error {
	p, ok := v.rowAt(m.Y)
	if !ok {
		return nil
	}
	v.selecting = false
	r := v.row(p.position)
	switch {
	case r.kind == endRow && m.Y > 0:
		return v.openRow(p.position)
	case m.Y == 0 && p.row > 0: // the header that covers the first row
		v.GoToFile(p.file)
		return nil
	}
	again := p.position == v.cursor
	v.put(p)
	if r.isCode() {
		v.side = model.Right
		if v.split() && m.X < v.width/2 {
			v.side = model.Left
		}
		v.drag = drag{active: true, modified: m.Mod&(tea.ModAlt|tea.ModCtrl|tea.ModShift) != 0}
		v.selected, v.selecting = p.row, v.drag.modified
		return nil
	}
	if r.kind == headerRow && !again {
		return nil
	}
	return v.openRow(p.position)
}

func (v *View) dragTo(y int) {
	if p, ok := v.rowAt(y); ok && p.position == v.cursor && y > 0 && y < v.height-1 {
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
