package widget

import (
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// Facts draws lines on where a pull request stands, each after the mark of its state.
func Facts(th *theme.Theme, lines []standing.Line, width int) []string {
	var rows []string
	for _, line := range lines {
		mark, style := CheckMark(th, line.State)
		margin := style.Render(mark) + " "
		for _, row := range markdown.Paragraph(theme.Style{}, "", line.Text, max(width-cells.Width(margin), 1)) {
			rows = append(rows, margin+row)
			margin = cells.Spaces(cells.Width(margin))
		}
	}
	return rows
}
