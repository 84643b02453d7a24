package diffview

import (
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// twoNumbersFrom is the width from which the unified view numbers both sides.
const twoNumbersFrom = 70

func (v *View) twoNumbers(f *file) bool {
	return !v.splits(f) && v.width >= twoNumbersFrom && !f.isUnchanged()
}

// gutterWidth counts the cursor's bar, the numbers, the sign and their spaces.
func (v *View) gutterWidth(f *file) int {
	if v.twoNumbers(f) {
		return 2*f.digits + 5
	}
	return f.digits + 4
}

func (v *View) codeWidth(f *file) int {
	if v.splits(f) {
		return v.width/2 - v.gutterWidth(f)
	}
	return v.width - v.gutterWidth(f)
}

// CutsAChange reports whether a changed line on screen runs past the right edge.
func (v *View) CutsAChange() bool {
	if v.options.Wrap {
		return false
	}
	for _, p := range v.frame() {
		r := v.row(p.position)
		room := v.shift + v.codeWidth(v.files[p.file])
		cut := func(line *model.Line) bool { return line != nil && overflows(display(line.Text), room) }
		if r.kind != sameRow && (cut(r.old) || cut(r.new)) {
			return true
		}
	}
	return false
}

func (v *View) drawCode(f *file, r row, state rowState) []string {
	if !v.splits(f) {
		both := sideState{
			state.left.cursor || state.right.cursor, state.left.selected || state.right.selected,
			state.left.marked || state.right.marked, state.left.struck || state.right.struck,
		}
		return v.drawSide(f, r, v.sideOf(r), both, v.width)
	}
	half := v.width / 2
	left := v.drawSide(f, r, model.Left, state.left, half)
	right := v.drawSide(f, r, model.Right, state.right, v.width-half)
	for len(left) < len(right) {
		left = append(left, v.theme.Diff.Absent.Render(cells.Spaces(half)))
	}
	for len(right) < len(left) {
		right = append(right, v.theme.Diff.Absent.Render(cells.Spaces(v.width-half)))
	}
	return cells.Beside(left, "", right)
}

func (v *View) drawSide(f *file, r row, side model.Side, state sideState, width int) []string {
	if r.line(side) == nil {
		return nil
	}
	styles, sign := v.look(f, r, side)
	base := styles.Line
	number := styles.Number
	if state.cursor || state.selected {
		base = styles.Cursor
		number = v.theme.Title
	}
	edge := styles.Gutter.On(base)
	bar := edge.Render(" ")
	switch {
	case state.cursor:
		bar = v.marker(true, edge)
	case state.selected:
		bar = v.theme.Accent.On(edge).Render("┃")
	case state.struck:
		bar = v.theme.Bad.On(edge).Render("✗")
	case state.marked:
		bar = v.theme.Warn.On(edge).Render("┃")
		number = v.theme.Diff.Marked
	}

	code := v.codeLine(f, r, side)
	code.base = base
	code.word = styles.Word
	code.base.Strike = state.struck
	gutter := v.gutterWidth(f)
	var lines []string
	if v.options.Wrap {
		lines = code.wrapped(width - gutter)
	} else {
		lines = []string{code.clipped(v.shift, width-gutter)}
	}
	numbers := v.numbers(f, r, side)
	after := " "
	if v.shift > 0 {
		after = "‹"
	}
	for i := range lines {
		lines[i] = bar + number.On(edge).Render(numbers) + styles.Sign.On(edge).Render(sign) + styles.Number.On(base).Render(after) + lines[i]
		numbers = cells.Spaces(gutter-5) + "↪ "
		if width <= gutter {
			lines[i] = cells.Fit(lines[i], width)
		}
	}
	return lines
}

// look is the styles and the sign that say what happened to a line.
func (v *View) look(f *file, r row, side model.Side) (theme.LineStyles, string) {
	switch moved := f.moved(r, side); {
	case r.kind == sameRow:
		return v.theme.Diff.Context, " "
	case moved && side == model.Left:
		return v.theme.Diff.MovedAway, "<"
	case moved:
		return v.theme.Diff.MovedHere, ">"
	case side == model.Left:
		return v.theme.Diff.Deleted, "-"
	}
	return v.theme.Diff.Added, "+"
}

func (f *file) moved(r row, side model.Side) bool {
	_, moved := f.moveAt(side, r.number(side))
	return moved && !r.fromOrigin
}

func (v *View) numbers(f *file, r row, side model.Side) string {
	one := func(side model.Side) string {
		if n := r.number(side); n > 0 {
			return fmt.Sprintf("%*d ", f.digits, n)
		}
		return cells.Spaces(f.digits + 1)
	}
	if v.twoNumbers(f) {
		return one(model.Left) + one(model.Right)
	}
	return one(side)
}

func (v *View) codeLine(f *file, r row, side model.Side) *codeLine {
	line := r.line(side)
	c := &codeLine{text: display(line.Text), theme: v.theme}
	c.matches = v.query.find(c.text)
	switch {
	case r.fromOrigin:
		c.syntax, c.remark = v.origin(f, r)
	case line.Deleted():
		c.syntax = f.source.colours[lineKey{model.Left, line.Old}]
	default:
		c.syntax = f.source.colours[lineKey{model.Right, line.New}]
	}
	paired := r.kind != sameRow && r.old != nil && r.new != nil
	if paired && !f.moved(r, side) {
		removed, inserted := changedWords(display(r.old.Text), display(r.new.Text))
		c.words = inserted
		if side == model.Left {
			c.words = removed
		}
	}
	if !f.crlf && strings.HasSuffix(line.Text, "\r") {
		c.remark = "\r" + c.remark
	}
	if line.NoNewline {
		c.remark += "  (no newline at end of file)"
	}
	return c
}

// marker is the first cell of a row, which shows the cursor without colour.
func (v *View) marker(cursor bool, under theme.Style) string {
	if cursor && !v.blurred {
		return v.theme.Accent.On(under).Render("▌")
	}
	return under.Render(" ")
}
