package widget

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// What a frame adds to the rows inside it.
const (
	FrameWidth  = 4
	FrameHeight = 2
)

// A Frame is a border with labels in its edges. The labels may hold styles.
type Frame struct {
	Title, Note, Foot string
	Style             theme.Style
	// Heavy draws a thicker line, which shows the focus without colour.
	Heavy bool
}

// Around returns the rows inside the frame, each exactly width cells in all.
func (f Frame) Around(rows []string, width int) []string {
	across := "─"
	down := "│"
	corners := [4]string{"╭", "╮", "╰", "╯"}
	if f.Heavy {
		across = "━"
		down = "┃"
		corners = [4]string{"┏", "┓", "┗", "┛"}
	}
	side := f.Style.Render(down)
	framed := make([]string, 0, len(rows)+FrameHeight)
	framed = append(framed, f.edge(corners[0], across, corners[1], f.Title, f.Note, width))
	for _, row := range rows {
		framed = append(framed, side+" "+cells.Fit(row, width-FrameWidth)+" "+side)
	}
	framed = append(framed, f.edge(corners[2], across, corners[3], f.Foot, "", width))
	if width < FrameWidth {
		return cells.Box(framed, width, len(framed))
	}
	return framed
}

func (f Frame) edge(first, across, last, left, right string, width int) string {
	return f.Style.Render(first) + Rule(f.Style, across, left, right, width-2) + f.Style.Render(last)
}

// Rule draws a line of exactly width cells with a label at either end. When
// both do not fit, the right one keeps at most half.
func Rule(style theme.Style, across, left, right string, width int) string {
	label := func(text string, room int) string {
		text = cells.Truncate(text, room-2)
		if text == "" {
			return ""
		}
		return " " + text + " "
	}
	right = label(right, max(width-cells.Width(left)-3, width/2))
	left = label(left, width-cells.Width(right))
	return left + style.Render(cells.Repeat(across, width-cells.Width(left)-cells.Width(right))) + right
}

// Hint draws a key and what it does.
func Hint(th *theme.Theme, key, does string) string {
	return th.Key.Render(key) + " " + th.Muted.Render(does)
}

// Join joins the parts that are not empty.
func Join(between string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, between)
}
