package tui

import (
	"cmp"
	"image"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/chrome"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const (
	minWidth, minHeight = 24, 8
	// The rows above and below the body: the header; the status line and the footer.
	rowsAbove, rowsBelow = 1, 2

	defaultModalWidth, defaultRailWidth = 72, 36
)

// A layout is where things were last drawn, which the mouse needs to know.
type layout struct {
	diff    image.Rectangle
	panes   []placed // the uppermost last
	footerY int
	buttons []chrome.Button
}

type placed struct {
	pane *ui.Pane
	area image.Rectangle
}

func (p placed) inner() image.Point {
	return p.area.Min.Add(image.Pt(widget.FrameWidth/2, widget.FrameHeight/2))
}

func (l layout) paneAt(at image.Point) (placed, bool) {
	for _, p := range slices.Backward(l.panes) {
		if at.In(p.area) {
			return p, true
		}
	}
	return placed{}, false
}

func (l layout) actionAt(at image.Point) string {
	for _, b := range l.buttons {
		if at.Y == l.footerY && at.X >= b.From && at.X < b.To {
			return b.Action
		}
	}
	return ""
}

// view draws height rows of width cells.
func (s *screen) view(width, height int) []string {
	s.drawn = layout{footerY: height - 1}
	if width < minWidth || height < minHeight {
		return cells.Box([]string{"Too small"}, width, height)
	}
	status := chrome.Status(s.w, width, (height-rowsBelow)/2)
	room := height - rowsAbove - rowsBelow
	// A long notice covers the body's last rows until the next key, so that
	// nothing moves. A long offer stays, and must not hide them.
	if notice, _, _ := s.w.Status(); notice.Text == "" {
		room -= len(status) - 1
	}
	rows := append([]string{chrome.Header(s.w, width)}, s.body(width, room)...)
	rows = append(rows[:height-1-len(status)], status...)
	var footer string
	footer, s.drawn.buttons = chrome.Footer(s.w, width)
	return append(rows, footer)
}

func (s *screen) body(width, height int) []string {
	stack, rail := s.w.Stack()
	var full, dock, modal *ui.Pane
	for _, p := range stack {
		switch p.Layout {
		case ui.Full:
			full = p
			dock = nil
			modal = nil
		case ui.Dock:
			dock = p
			modal = nil
		case ui.Modal:
			modal = p
		case ui.Rail:
			full = nil
			dock = nil
			modal = nil
		}
	}

	var below []string
	if dock != nil {
		below = s.frame(dock, width, max(height*2/3, widget.FrameHeight+1), false)
		height -= len(below)
		s.place(dock, 0, height, width, len(below))
	}
	var rows []string
	if full != nil {
		rows = s.frame(full, width, height, true)
		s.place(full, 0, 0, width, height)
	} else {
		rows = s.diffBeside(rail, width, height)
	}
	rows = append(rows, below...)
	if modal != nil {
		rows = s.float(modal, rows, width)
	}
	return rows
}

func (s *screen) diffBeside(rail *ui.Pane, width, height int) []string {
	if s.w.Reader == nil {
		return cells.Box(nil, width, height)
	}
	railWidth := 0
	if rail != nil {
		railWidth = min(cmp.Or(rail.Width, defaultRailWidth)+widget.FrameWidth, width*2/5)
	}
	width -= railWidth
	var rows []string
	if s.w.Intro != nil {
		rows = s.w.Intro(width, height)
	}
	s.drawn.diff = image.Rect(0, rowsAbove+len(rows), width, rowsAbove+height)
	rows = append(rows, s.w.Reader.View(width, height-len(rows))...)
	if rail == nil {
		return slices.Clip(rows)
	}
	s.place(rail, width, 0, railWidth, height)
	return cells.Beside(rows, "", s.frame(rail, railWidth, height, true))
}

func (s *screen) float(modal *ui.Pane, rows []string, width int) []string {
	boxWidth := min(cmp.Or(modal.Width, defaultModalWidth)+widget.FrameWidth, width)
	box := s.frame(modal, boxWidth, len(rows), false)
	// Its top stays still while a picker's rows come and go.
	x := (width - boxWidth) / 2
	y := min(len(rows)/6, len(rows)-len(box))
	s.place(modal, x, y, boxWidth, len(box))
	return cells.Overlay(rows, box, x, y)
}

// frame draws a pane in at most height rows, or in exactly so many if fill is set.
func (s *screen) frame(p *ui.Pane, width, height int, fill bool) []string {
	th := s.w.Theme
	room := height - widget.FrameHeight
	if room < 1 {
		return cells.Box(nil, width, height)
	}
	rows := p.View(width-widget.FrameWidth, room)
	if fill || len(rows) > room {
		rows = cells.Box(rows, width-widget.FrameWidth, room)
	}
	frame := widget.Frame{
		Title: th.Title.Render(safetext.Line(p.Title)), Note: th.Muted.Render(safetext.Line(p.Note)), Style: th.Border,
	}
	if p == s.w.Focused() {
		frame.Style = th.Accent
	}
	return frame.Around(rows, width)
}

func (s *screen) place(p *ui.Pane, x, y, width, height int) {
	s.drawn.panes = append(s.drawn.panes, placed{p, image.Rect(x, rowsAbove+y, x+width, rowsAbove+y+height)})
}
