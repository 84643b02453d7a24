// Package cells measures and lays out text by terminal cells.
//
// Text may hold styles, and must already be safe to print. No function splits a
// character or returns more cells than it was asked for, whatever the width.
package cells

import (
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/x/ansi"
)

// Ellipsis marks where text was cut.
const Ellipsis = "…"

// A process has one terminal, so it has one way to measure.
var byGrapheme atomic.Bool

// MeasureGraphemes says whether the terminal draws a joined emoji as one
// character (mode 2027), so that widths here agree with the renderer's.
func MeasureGraphemes(on bool) { byGrapheme.Store(on) }

func method() ansi.Method {
	if byGrapheme.Load() {
		return ansi.GraphemeWidth
	}
	return ansi.WcWidth
}

// Width is the number of cells that one line takes.
func Width(text string) int { return method().StringWidth(text) }

// First returns the first character of unstyled text, with its combining marks,
// and its width.
func First(text string) (string, int) { return ansi.FirstGraphemeCluster(text, method()) }

// Spaces returns so many spaces, or none for a negative count.
func Spaces(count int) string { return Repeat(" ", count) }

// Repeat is strings.Repeat for a count that may be negative.
func Repeat(text string, count int) string { return strings.Repeat(text, max(count, 0)) }

// Truncate shortens text that is wider than width, ending it with an ellipsis.
func Truncate(text string, width int) string {
	if width <= 0 {
		return ""
	}
	return cut(text, width, Ellipsis)
}

func cut(text string, width int, tail string) string {
	if Width(text) <= width {
		return text
	}
	// ansi decides whether to cut by graphemes, whatever the method; the spaces
	// make sure that it does.
	return method().Truncate(text+Spaces(width+1), width, tail)
}

// TruncateLeft is Truncate for text whose end matters most, such as a path.
func TruncateLeft(text string, width int) string {
	if width <= 0 {
		return ""
	}
	short := text
	// Cutting through a wide character keeps it, so it may take a second try.
	for drop := Width(text) - width + 1; Width(short) > width; drop++ {
		short = method().TruncateLeft(text, drop, Ellipsis)
	}
	return short
}

// Fit truncates or pads text to exactly width cells.
func Fit(text string, width int) string {
	have := Width(text)
	if have > width {
		text = Truncate(text, width)
		have = Width(text)
	}
	return text + Spaces(width-have)
}

// Spread puts left and right at the two ends of exactly width cells. When they
// do not both fit, left is shortened first.
func Spread(left, right string, width int) string {
	room := width - Width(right)
	if right == "" {
		return Fit(left, width)
	}
	if room <= 0 {
		return Fit(right, width)
	}
	return Fit(left, room-1) + " " + right
}

// FirstToFit returns the first text that is no wider than width, or else nothing.
func FirstToFit(width int, texts ...string) string {
	for _, text := range texts {
		if Width(text) <= width {
			return text
		}
	}
	return ""
}

// Flow puts parts side by side, and begins a new row where the next does not fit.
func Flow(width int, between string, parts ...string) []string {
	var rows []string
	for _, part := range parts {
		if last := len(rows) - 1; last >= 0 && Width(rows[last]+between+part) <= width {
			rows[last] += between + part
		} else {
			rows = append(rows, Truncate(part, width))
		}
	}
	return rows
}

// Box makes rows exactly width by height cells.
func Box(rows []string, width, height int) []string {
	box := make([]string, max(height, 0))
	for y := range box {
		if y < len(rows) {
			box[y] = Fit(rows[y], width)
		} else {
			box[y] = Spaces(width)
		}
	}
	return box
}

// Beside joins two boxes of one height, row by row. It measures nothing.
func Beside(left []string, between string, right []string) []string {
	rows := make([]string, min(len(left), len(right)))
	for y := range rows {
		rows[y] = left[y] + between + right[y]
	}
	return rows
}

// Overlay draws a box over rows, with its top left corner at x, y.
func Overlay(rows, box []string, x, y int) []string {
	out := append([]string(nil), rows...)
	x = max(x, 0)
	for i, over := range box {
		if y+i < 0 || y+i >= len(rows) {
			continue
		}
		under := rows[y+i]
		width := Width(under)
		if x >= width {
			continue
		}
		over = Truncate(over, width-x)
		room := width - x - Width(over)
		after := method().TruncateLeft(under, width-room, "")
		if Width(after) > room { // the box covers half of a wide character
			after = " " + method().TruncateLeft(under, width-room+1, "")
		}
		out[y+i] = Fit(cut(under, x, ""), x) + ansi.ResetStyle + over + ansi.ResetStyle + after
	}
	return out
}
