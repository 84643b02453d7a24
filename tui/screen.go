package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// longestHold is how long input waits for a write. Past it the store is locked
// or the disk is stuck, and the user should at least be able to read on.
const longestHold = 3 * time.Second

// A screen routes the user's input to the features of one Workbench.
type screen struct {
	w         *ui.Workbench
	navigator *navigator
	closed    bool

	input   []tea.Msg
	holding *time.Timer
	overdue bool

	drawn    layout
	dragging *tea.Mouse // the press that began a drag in the diff
	pointed  int        // the column of the cursor's line that it was on, or 0
}

func newScreen(w *ui.Workbench, navigator *navigator) *screen {
	features := inboxFeatures
	if w.Session != nil {
		features = reviewFeatures
	}
	w.Keys = keys.NewMap(w.Install(append(features(w), navigator)...), w.App.Settings.Keys)
	return &screen{w: w, navigator: navigator}
}

func (s *screen) close() error {
	s.closed = true
	s.w.Cancel()
	s.w.CloseAll()
	s.w.Send(ui.Leaving{})
	err := s.w.Shutdown()
	if s.w.Session != nil {
		s.w.Session.Close()
	}
	return err
}

func (s *screen) queue(msg tea.Msg) { s.input = append(s.input, msg) }

// takeInput handles the oldest input, and reports whether it did. Input waits
// while a write is under way, so that it acts on what that write leaves.
func (s *screen) takeInput() bool {
	if len(s.input) == 0 || s.mustWait() {
		return false
	}
	msg := s.input[0]
	s.input = s.input[1:]
	s.w.Touched = true
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		s.press(msg)
	case tea.MouseMsg:
		s.point(msg)
	default:
		s.forward(msg)
	}
	s.w.Send(ui.Handled{})
	return true
}

func (s *screen) mustWait() bool {
	switch {
	case !s.w.Writing():
		if s.holding != nil {
			s.holding.Stop()
		}
		s.holding = nil
		s.overdue = false
		return false
	case s.holding == nil:
		s.holding = s.w.After(longestHold, func() { s.overdue = s.holding != nil })
	}
	return !s.overdue
}

func (s *screen) press(key tea.KeyPressMsg) {
	s.w.Notify("")
	pane := s.w.Focused()
	b, bound := s.w.Keys.Lookup(key.String(), s.w.Scopes())
	typed := pane != nil && pane.Typing && key.Text != ""
	if !bound || typed {
		s.forward(key)
		return
	}
	s.w.Run(b.Name)
}

// forward gives input to whatever has the focus.
func (s *screen) forward(msg tea.Msg) {
	switch pane := s.w.Focused(); {
	case pane != nil && pane.Input != nil:
		pane.Input(msg)
	case pane == nil && s.w.Reader != nil:
		s.w.Reader.Update(msg)
	}
}
