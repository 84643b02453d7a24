package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// wheelRows is how far one notch of the wheel moves a pane.
const wheelRows = 3

// point gives the mouse to what was drawn under it.
func (s *screen) point(msg tea.MouseMsg) {
	mouse := msg.Mouse()
	at := image.Pt(mouse.X, mouse.Y)
	_, pressed := msg.(tea.MouseClickMsg)
	pressed = pressed && mouse.Button == tea.MouseLeft
	if pressed {
		s.w.Notify("")
		s.dragging = nil
	}
	focused := s.w.Focused()
	switch over, inPane := s.drawn.paneAt(at); {
	case s.dragging != nil:
		s.pointInDiff(msg)
	case pressed && s.drawn.actionAt(at) != "":
		s.w.Run(s.drawn.actionAt(at))
	case focused != nil && focused.Layout == ui.Modal && over.pane != focused:
		if pressed {
			s.w.Close(focused)
		}
	case inPane:
		s.pointInPane(over, mouse, pressed)
	case at.In(s.drawn.diff):
		if pressed && focused != nil {
			if focused.Layout != ui.Rail {
				return // text is being typed about the selection
			}
			s.w.Blur(focused)
		}
		s.pointInDiff(msg)
	}
}

func (s *screen) pointInPane(over placed, mouse tea.Mouse, pressed bool) {
	if pressed && over.pane.Layout == ui.Rail && s.w.Focused() == nil {
		s.w.Open(over.pane)
	}
	switch input := over.pane.Input; {
	case input == nil || !s.w.IsOpen(over.pane):
	case mouse.Button == tea.MouseWheelDown:
		input(ui.Move{Rows: wheelRows})
	case mouse.Button == tea.MouseWheelUp:
		input(ui.Move{Rows: -wheelRows})
	case pressed && over.pane == s.w.Focused():
		input(ui.Click{X: mouse.X - over.inner().X, Y: mouse.Y - over.inner().Y})
	}
}

func (s *screen) pointInDiff(msg tea.MouseMsg) {
	local := msg.Mouse()
	local.X -= s.drawn.diff.Min.X
	local.Y -= s.drawn.diff.Min.Y
	switch msg.(type) {
	case tea.MouseClickMsg:
		s.dragging = &local
		s.pointed = s.w.Reader.ColumnAt(local.X, local.Y)
		s.w.Reader.Update(tea.MouseClickMsg(local))
	case tea.MouseMotionMsg:
		s.w.Reader.Update(tea.MouseMotionMsg(local))
	case tea.MouseWheelMsg:
		s.w.Reader.Update(tea.MouseWheelMsg(local))
	case tea.MouseReleaseMsg:
		if began := s.dragging; began != nil {
			s.dragging = nil
			s.w.Reader.Update(tea.MouseReleaseMsg(local))
			s.w.Send(ui.Dragged{Mod: began.Mod})
			unmoved := began.X == local.X && began.Y == local.Y
			plainClick := began.Button == tea.MouseLeft && began.Mod == 0 && unmoved
			if plainClick && s.pointed > 0 {
				s.w.Send(ui.Pointed{Column: s.pointed})
			}
		}
	}
}
