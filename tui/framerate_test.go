package tui

import (
	"testing"

	tea "charm.land/bubbletea/v2"
)

func TestBubbleTeaStillHasTheFrameRateThatWeRaise(t *testing.T) {
	if !raiseFrameRate(tea.NewProgram(&root{})) {
		t.Error("tea.Program has no field fps, so keys wait for its default clock")
	}
}
