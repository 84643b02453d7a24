package tour

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

const indent = "    "

// view lists the stops, with the current one opened out and kept on screen.
func (f *feature) view(width, height int) []string {
	f.stopOfRow = nil
	switch {
	case f.err != nil:
		return markdown.Wrap(f.err.Error(), width)
	case len(f.tour.Stops) == 0:
		return markdown.Wrap("The author left no tour. The model can make one.", width)
	}
	opened := f.details(width)
	height = max(height, 1)
	// Earlier stops give way first, and only as far as they must.
	first := min(max(f.current+len(opened)+3-height, 0), f.current)
	var rows []string
	for i := first; i < len(f.tour.Stops) && len(rows) < height; i++ {
		stop := []string{f.heading(i, width)}
		if i == f.current {
			stop = append(stop, opened...)
		}
		rows = append(rows, stop...)
		f.stopOfRow = append(f.stopOfRow, slices.Repeat([]int{i}, len(stop))...)
	}
	return append(append(rows, ""), markdown.Paragraph(f.w.Theme.Muted, "", f.tour.Credit(), width)...)
}

func (f *feature) heading(index, width int) string {
	stop := f.tour.Stops[index]
	th := f.w.Theme
	title := safetext.Line(fmt.Sprintf("%d %s", index+1, cmp.Or(stop.Title, path.Base(stop.Path))))
	if index == f.current {
		return th.Accent.Strong().Render(cells.Truncate("▸ "+title, width))
	}
	return cells.Truncate("  "+title, width)
}

func (f *feature) details(width int) []string {
	stop := f.tour.Stops[f.current]
	th := f.w.Theme
	at := stop.Anchor
	at.Path = stop.Path
	rows := []string{indent + th.Muted.Render(cells.TruncateLeft(safetext.Line(at.Where()), width-len(indent)))}
	rows = append(rows, markdown.Paragraph(theme.Style{}, indent, stop.Why, width)...)
	if stop.Risk != "" {
		rows = append(rows, markdown.Paragraph(th.Warn, indent, "Risk: "+stop.Risk, width)...)
	}
	if f.outsideChange(stop.Anchor) {
		rows = append(rows, markdown.Paragraph(th.Muted, indent, "This file is not changed:", width)...)
		rows = append(rows, card.InContext(th, stop.Anchor, width)...)
	}
	if stop.Problem != "" {
		rows = append(rows, markdown.Paragraph(th.Bad, indent, "Not placed: "+stop.Problem, width)...)
	}
	return append(rows, "")
}
