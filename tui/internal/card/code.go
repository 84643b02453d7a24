package card

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// maxCodeRows is how many rows one line of code may take in a card.
const maxCodeRows = 6

// code wraps lines, since what is cut off may be just what a suggestion changes.
func code(sign string, style theme.LineStyles, width int, lines ...string) []string {
	room := max(width-2, 1)
	var rows []string
	for _, line := range withoutCR(lines) {
		line = cells.Truncate(safetext.Line(strings.ReplaceAll(line, "\t", "    ")), room*maxCodeRows)
		margin := sign + " "
		for _, part := range markdown.Break(line, room) {
			rows = append(rows, style.Sign.On(style.Line).Render(margin)+style.Line.Render(cells.Fit(part, room)))
			margin = "  "
		}
	}
	return rows
}

func withoutCR(lines []string) []string {
	trimmed := make([]string, len(lines))
	for i, line := range lines {
		trimmed[i] = strings.TrimSuffix(line, "\r")
	}
	return trimmed
}

// suggestion draws a suggestion as a small diff against the anchor's lines.
func suggestion(th *theme.Theme, at model.Anchor, replacement string, width int) []string {
	before := at.Text
	after := diff.SplitLines([]byte(replacement))
	rows := []string{th.Muted.Render(cells.Truncate("Suggested change", width))}
	next := 0
	for _, edit := range diff.Edits(withoutCR(before), withoutCR(after)) {
		rows = append(rows, code(" ", th.Diff.Context, width, before[next:edit.OldStart]...)...)
		rows = append(rows, code("-", th.Diff.Deleted, width, before[edit.OldStart:edit.OldEnd]...)...)
		rows = append(rows, code("+", th.Diff.Added, width, after[edit.NewStart:edit.NewEnd]...)...)
		next = edit.OldEnd
	}
	return append(rows, code(" ", th.Diff.Context, width, before[next:]...)...)
}

// Excerpt shows the lines that a finding is about, for where the diff does not.
// It leaves out those that Body shows, and a secret.
func Excerpt(th *theme.Theme, f model.Finding, width int) []string {
	if f.Placement == model.Outdated || f.Suggestion != nil || f.Sensitive {
		return nil
	}
	return oldCode(th, f.Anchor, width)
}

// oldCode draws the copy of its lines that an anchor keeps.
func oldCode(th *theme.Theme, at model.Anchor, width int) []string {
	return code("│", theme.LineStyles{Line: th.Muted, Sign: th.Border}, width, at.Text...)
}

// Hunks draws a small diff without line numbers.
func Hunks(th *theme.Theme, hunks []model.Hunk, width int) []string {
	var rows []string
	for i, h := range hunks {
		if i > 0 {
			rows = append(rows, th.Muted.Render("⋯"))
		}
		for _, line := range h.Lines {
			sign := " "
			style := th.Diff.Context
			if line.Added() {
				sign = "+"
				style = th.Diff.Added
			} else if line.Deleted() {
				sign = "-"
				style = th.Diff.Deleted
			}
			rows = append(rows, code(sign, style, width, line.Text)...)
		}
	}
	return rows
}

// InContext draws an anchor's lines, marked as in the diff, among those around them.
func InContext(th *theme.Theme, at model.Anchor, width int) []string {
	around := theme.LineStyles{Line: th.Muted}
	return slices.Concat(
		code(" ", around, width, at.Before...),
		code("┃", theme.LineStyles{Sign: th.Warn}, width, at.Text...),
		code(" ", around, width, at.After...))
}
