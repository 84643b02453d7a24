package diffview

import "github.com/gh-grippy/gh-grippy/model"

// A Cursor is what the user points at.
type Cursor struct {
	File int // its index in the change
	Path string
	Side model.Side
	// StartLine and Line are inclusive, and 0 where the cursor is on no line.
	StartLine, Line int
	BlockID         string
}

// Cursor returns the selection, else the cursor's line or its block's lines.
func (v *View) Cursor() Cursor {
	if v.empty() {
		return Cursor{}
	}
	f := v.files[v.cursor.file]
	r := v.row(v.cursor)
	c := Cursor{File: f.id, Path: f.Path, Side: model.Right}
	if !f.Exists(model.Right) {
		c.Side = model.Left
	}
	var lines span
	switch {
	case v.selecting:
		lines = v.selection()
	case r.isCode():
		at := v.spotAt(v.cursor)
		lines = span{at.side, at.line, at.line}
	case r.kind == blockRow:
		b := f.blocks[r.index]
		c.BlockID = b.ID
		if b.Placement != model.Outdated {
			lines = spanOf(b.Anchor)
		}
	}
	if lines.last > 0 {
		c.Side = lines.side
		c.StartLine = lines.first
		c.Line = lines.last
	}
	return c
}

// selection is the selected lines. They are of one side: the new one, unless
// only deletions are selected or the cursor is in the left half.
func (v *View) selection() span {
	rows := v.rows(v.files[v.cursor.file])
	left := span{side: model.Left}
	right := span{side: model.Right}
	var deletes, adds bool
	for _, r := range rows[min(v.selected, v.cursor.row) : max(v.selected, v.cursor.row)+1] {
		left.include(r.number(model.Left))
		right.include(r.number(model.Right))
		deletes = deletes || r.kind == deletedRow
		adds = adds || r.kind == addedRow
	}
	onlyDeletes := deletes && !adds
	inLeftColumn := v.split() && v.side == model.Left && left.last > 0
	if right.last == 0 || onlyDeletes || inLeftColumn {
		return left
	}
	return right
}

func (s *span) include(line int) {
	if line == 0 {
		return
	}
	if s.first == 0 {
		s.first = line
	}
	s.last = line
}

// Selecting reports whether a range is being selected.
func (v *View) Selecting() bool { return v.selecting }

// ToggleSelection begins a range at the cursor, or drops the one begun. It
// reports false if the cursor is not on a line of code.
func (v *View) ToggleSelection() bool {
	if !v.selecting && (v.empty() || !v.row(v.cursor).isCode()) {
		return false
	}
	v.selecting = !v.selecting
	v.selected = v.cursor.row
	return true
}

// ClearSelection drops the selection and the highlight.
func (v *View) ClearSelection() {
	v.selecting = false
	v.highlight = model.Anchor{}
}
