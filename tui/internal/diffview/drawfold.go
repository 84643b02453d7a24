package diffview

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/syntax"
)

// drawFold draws the row that says what happened to some hidden lines.
func (v *View) drawFold(f *file, hidden *hiddenLines, cursor bool) string {
	if v.width == 0 {
		return ""
	}
	style := v.theme.Info.On(v.theme.Diff.Gap)
	if cursor && !v.blurred {
		style = v.theme.Diff.Context.Cursor.On(style)
	}
	room := v.width - 3
	label := hidden.label(f, room)
	if hidden.fold.Kind == folds.Moved {
		// The first line tells what it was that moved.
		const leastQuoted = 12
		if quote := hidden.firstWords(); quote != "" && room-cells.Width(label)-3 >= leastQuoted {
			label += "   " + quote
		}
	}
	return v.marker(cursor, style) + style.Render(cells.Fit("  "+label, v.width-1))
}

func (h *hiddenLines) label(f *file, room int) string {
	added := 0
	deleted := 0
	for _, line := range h.lines {
		if line.Added() {
			added++
		} else if line.Deleted() {
			deleted++
		}
	}
	count := text.Pluralize(max(added, deleted), "line")
	switch h.fold.Kind {
	case folds.Rename:
		return safetext.Line(fmt.Sprintf("≈ %s renamed to %s in %s", h.fold.From, h.fold.To, count))
	case folds.Format:
		if h.isBlank() {
			return "≈ " + text.Pluralize(max(added, deleted), "blank line")
		}
		return "≈ " + count + " reformatted"
	}
	count = text.Pluralize(h.fold.Lines(), "line")
	moved := "⇄ " + count + " moved to "
	if h.fold.Side == model.Right {
		moved = "⇄ " + count + " moved from "
	}
	other := h.fold.Other
	if other.Path == f.Path {
		return fmt.Sprintf("%sline %d", moved, other.Start)
	}
	return moved + cells.TruncateLeft(safetext.Line(fmt.Sprintf("%s:%d", other.Path, other.Start)), room-cells.Width(moved))
}

// firstWords is the first hidden line that says something, for want of which
// a comment will do.
func (h *hiddenLines) firstWords() string {
	comment := ""
	for _, line := range h.lines {
		words := squeeze(line.Text[:min(len(line.Text), longestRemembered)])
		if startsName(words) {
			return safetext.Line(words)
		}
		comment = cmp.Or(comment, words)
	}
	return safetext.Line(comment)
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

func startsName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return inName(first)
}

// drawOrigin draws a line as it was before it moved and was edited.
func (v *View) drawOrigin(f *file, r row, cursor bool) []string {
	r.kind = deletedRow
	r.fromOrigin = true
	return v.drawCode(f, r, rowState{left: sideState{cursor: cursor && !v.blurred}})
}

// origin returns the colours of a line from a move's other end, if they are
// known, and for the first of an edit, where it was.
func (v *View) origin(f *file, r row) (colours []syntax.Span, remark string) {
	old := f.found.Edits[r.index].Old
	if from := v.byPath[old.Path]; from != nil {
		colours = from.source.colours[lineKey{model.Left, r.old.Old}]
	}
	switch {
	case r.old.Old != old.Start:
		return colours, ""
	case old.Path == f.Path:
		return colours, "  (before the move)"
	case path.Base(old.Path) == path.Base(f.Path):
		return colours, "  (before the move, in " + old.Path + ")"
	}
	return colours, "  (before the move, in " + path.Base(old.Path) + ")"
}
