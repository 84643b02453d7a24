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

func (v *View) twoNumbers() bool { return !v.split() && v.width >= twoNumbersFrom }

// gutterWidth counts the cursor's bar, the numbers, the sign and their spaces.
func (v *View) gutterWidth(f *file) int {
	if v.twoNumbers() {
		return 2*f.digits + 5
	}
	return f.digits + 4
}

func (v *View) codeWidth(f *file) int {
	if v.split() {
		return v.width/2 - v.gutterWidth(f)
	}
	return v.width - v.gutterWidth(f)
}

func (v *View) drawCode(f *file, r row, state rowState) []string {
	if !v.split() {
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
	styles := v.theme.Diff.Context
	sign := " "
	if r.kind != sameRow && side == model.Left {
		styles = v.theme.Diff.Deleted
		sign = "-"
	} else if r.kind != sameRow {
		styles = v.theme.Diff.Added
		sign = "+"
	}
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

func (v *View) numbers(f *file, r row, side model.Side) string {
	one := func(side model.Side) string {
		if n := r.number(side); n > 0 {
			return fmt.Sprintf("%*d ", f.digits, n)
		}
		return cells.Spaces(f.digits + 1)
	}
	if v.twoNumbers() {
		return one(model.Left) + one(model.Right)
	}
	return one(side)
}

func (v *View) codeLine(f *file, r row, side model.Side) *codeLine {
	line := r.line(side)
	c := &codeLine{text: display(line.Text), theme: v.theme}
	c.matches = v.query.find(c.text)
	if line.Deleted() {
		c.syntax = f.source.colours[lineKey{model.Left, line.Old}]
	} else {
		c.syntax = f.source.colours[lineKey{model.Right, line.New}]
	}
	if r.kind != sameRow && r.old != nil && r.new != nil {
		removed, inserted := changedWords(display(r.old.Text), display(r.new.Text))
		c.words = inserted
		if side == model.Left {
			c.words = removed
		}
	}
	if !f.crlf && strings.HasSuffix(line.Text, "\r") {
		c.remark = "\r"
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
