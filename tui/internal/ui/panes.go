package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
)

// A Layout says where a pane goes.
type Layout int

// The layouts. The workbench draws each pane's frame and title.
const (
	// Full covers the diff.
	Full Layout = iota
	// Modal floats in the middle, as tall as its rows.
	Modal
	// Dock sits under the diff, as tall as its rows.
	Dock
	// Rail sits to the right of the diff, and stays when it loses the focus.
	Rail
)

// A Pane is a window that a feature opens. Its fields may change while it is open.
type Pane struct {
	// Title and Note are plain text for the two ends of the frame's top edge.
	Title, Note string
	Layout      Layout
	// Width is the inner width that a Modal or a Rail would like.
	Width int
	// Scopes are those of its own bindings. keys.Pane applies too.
	Scopes []keys.Scope
	// Typing gives Input every key that types text, and puts keys.Typing in
	// place of keys.Pane.
	Typing bool

	// View returns the rows inside the frame. More than fits is cut.
	View func(width, height int) []string
	// Input, if set, gets Move, Click, pasted text and keys that have no binding.
	Input func(tea.Msg)
	// Selection, if set, lets the keys of keys.Finding work in the pane.
	Selection func() Selection
	// Closed, if set, runs after the pane has closed, whatever closed it.
	Closed func()
}

// panes is a stack whose top has the focus, and a rail beside it.
type panes struct {
	stack []*Pane
	rail  *Pane
}

// Open shows a pane and gives it the focus. Call it only in answer to the user:
// nothing that arrives by itself may take the focus.
func (s *panes) Open(p *Pane) {
	if p.Layout == Rail {
		if s.rail != p {
			s.Close(s.rail)
		}
		s.rail = p
	}
	s.Blur(p)
	s.stack = append(s.stack, p)
}

// Close closes a pane, if it is open.
func (s *panes) Close(p *Pane) {
	if !s.IsOpen(p) {
		return
	}
	s.Blur(p)
	if s.rail == p {
		s.rail = nil
	}
	if p.Closed != nil {
		p.Closed()
	}
}

// CloseAll closes every pane but the rail, which leaves the focus on the diff.
func (s *panes) CloseAll() {
	s.Blur(s.rail)
	for _, p := range slices.Backward(slices.Clone(s.stack)) {
		s.Close(p)
	}
}

// Blur takes the focus from a rail, which stays on screen.
func (s *panes) Blur(p *Pane) {
	s.stack = slices.DeleteFunc(s.stack, func(open *Pane) bool { return open == p })
}

// IsOpen reports whether a pane is open, with the focus or without.
func (s *panes) IsOpen(p *Pane) bool {
	return p != nil && (p == s.rail || slices.Contains(s.stack, p))
}

// Focused returns the pane that has the focus, or nil when the diff has it.
func (s *panes) Focused() *Pane {
	if len(s.stack) == 0 {
		return nil
	}
	return s.stack[len(s.stack)-1]
}

// Stack returns the panes that cover the diff, the lowest first, and the rail.
func (s *panes) Stack() (stack []*Pane, rail *Pane) { return s.stack, s.rail }

func (s *panes) selecting() *Pane {
	for _, p := range slices.Backward(s.stack) {
		if p.Selection != nil {
			return p
		}
	}
	return nil
}
