package card

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// Hunks draws a small diff without line numbers.
func Hunks(th *theme.Theme, hunks []model.Hunk, width int) []string {
	var rows []string
	for i, h := range hunks {
		if i > 0 {
			rows = append(rows, th.Muted.Render("⋯"))
		}
		for _, line := range h.Lines {
			sign, style := " ", th.Diff.Context
			if line.Added() {
				sign, style = "+", th.Diff.Added
			} else if line.Deleted() {
				sign, style = "-", th.Diff.Deleted
			}
			rows = append(rows, code(sign, style, strings.TrimSuffix(line.Text, "\r"), width)...)
		}
	}
	return rows
}

// InContext draws an anchor's lines, marked as in the diff, among those around them.
func InContext(th *theme.Theme, at model.Anchor, width int) []string {
	var rows []string
	add := func(sign string, style theme.LineStyles, lines []string) {
		for _, line := range withoutCR(lines) {
			rows = append(rows, code(sign, style, line, width)...)
		}
	}
	around := theme.LineStyles{Line: th.Muted}
	add(" ", around, at.Before)
	add("┃", theme.LineStyles{Sign: th.Warn}, at.Text)
	add(" ", around, at.After)
	return rows
}
