package widget

import (
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// CheckMark is the sign of a check's state, one cell wide, and its style.
func CheckMark(th *theme.Theme, state model.CheckState) (string, theme.Style) {
	switch state {
	case model.CheckPassed:
		return "✓", th.Good
	case model.CheckFailed:
		return "✗", th.Bad
	case model.CheckPending:
		return "●", th.Warn
	}
	return "·", th.Muted
}
