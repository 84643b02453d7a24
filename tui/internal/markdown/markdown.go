// Package markdown draws other people's Markdown in a terminal.
//
// Whatever the text holds, the rows that come back fit their width, and have no
// escape sequences but the colours put there here.
package markdown

import (
	"strings"

	"charm.land/glamour/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// Render formats text as rows of at most width cells. It takes about a
// millisecond, so keep the rows.
func Render(th *theme.Theme, text string, width int) []string {
	text = FromHTML(expandTabs(safetext.Block(text)))
	if !worthFormatting(text) {
		return Wrap(text, width)
	}
	look := styles(th)
	if !worthHighlighting(text) {
		look.CodeBlock.Theme = ""
	}
	renderer, err := glamour.NewTermRenderer(
		glamour.WithStyles(look), glamour.WithWordWrap(max(width, 1)),
		glamour.WithPreservedNewLines(), glamour.WithInlineTableLinks(true), glamour.WithEmoji())
	if err != nil {
		return Wrap(text, width)
	}
	drawn, err := renderer.Render(protect(text, look.CodeBlock.Theme != ""))
	if err != nil {
		return Wrap(text, width)
	}
	return tidy(restore(drawn), width)
}

// Wrap makes plain text safe, and breaks it into rows of at most width cells.
func Wrap(text string, width int) []string {
	rows := strings.Split(ansi.Wrap(expandTabs(safetext.Block(text)), max(width, 1), ""), "\n")
	for i, row := range rows {
		rows[i] = cells.Truncate(row, width)
	}
	return rows
}

// Paragraph is Wrap in one style, with a margin before each row.
func Paragraph(style theme.Style, margin, text string, width int) []string {
	rows := Wrap(text, max(width-cells.Width(margin), 1))
	for i, row := range rows {
		rows[i] = margin + style.Render(row)
	}
	return rows
}

func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", "    ") }

// tidy drops Glamour's padding and spare blank rows, and breaks the rows that it
// leaves too wide, as it does code.
func tidy(drawn string, width int) []string {
	var rows []string
	gap := false
	for row := range strings.SplitSeq(drawn, "\n") {
		row = coloursOnly(row)
		used := ansi.StringWidth(strings.TrimRight(ansi.Strip(row), " "))
		if used == 0 {
			gap = len(rows) > 0
			continue
		}
		if gap {
			rows = append(rows, "")
			gap = false
		}
		row = ansi.Truncate(row, used, "")
		if used > width {
			row = lipgloss.Wrap(row, max(width, 1), "")
		}
		for part := range strings.SplitSeq(row, "\n") {
			rows = append(rows, cells.Truncate(part, width)+ansi.ResetStyle)
		}
	}
	return rows
}

// Break cuts a line of code, which must be safe already, into rows of at most
// width cells, and keeps its spaces.
func Break(line string, width int) []string {
	return strings.Split(ansi.Hardwrap(line, max(width, 1), true), "\n")
}
