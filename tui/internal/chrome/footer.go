package chrome

import (
	"cmp"
	"slices"

	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const hintGap = 3

// A Button is the columns that an action's hint takes in the footer.
type Button struct {
	Action   string
	From, To int
}

// Footer lists the keys that work now, the innermost first and the minor ones last.
// The way out and the way to help keep their place at the right when the rest does not fit.
func Footer(w *ui.Workbench, width int) (string, []Button) {
	scopes := w.Scopes()
	var own, minor, pinned []keys.Binding
	for b := range w.Keys.In(scopes) {
		hinted := b.Hint != "" && (b.HintWhen == nil || b.HintWhen())
		if !hinted || b.Unavailable() != "" {
			continue
		}
		if winner, _ := w.Keys.Lookup(b.Key(), scopes); winner.Name != b.Name {
			continue
		}
		if b.Rehint != nil {
			b.Hint = cmp.Or(b.Rehint(), b.Hint)
		}
		switch {
		case b.Minor:
			minor = append(minor, b)
		case slices.Contains([]keys.Scope{keys.Pane, keys.Typing, keys.Global, keys.Always}, b.Scope):
			pinned = append(pinned, b)
		default:
			own = append(own, b)
		}
	}
	right, rightButtons := hints(w, pinned, width)
	start := width - cells.Width(right)
	left, buttons := hints(w, slices.Concat(own, minor), start-1)
	for _, b := range rightButtons {
		buttons = append(buttons, Button{b.Action, start + b.From, start + b.To})
	}
	return cells.Fit(left, start) + right, buttons
}

// hints draws as many as fit, with a space at either end.
func hints(w *ui.Workbench, bindings []keys.Binding, width int) (string, []Button) {
	var row string
	var buttons []Button
	for _, b := range bindings {
		gap := hintGap
		if row == "" {
			gap = 1
		}
		hint := widget.Hint(w.Theme, b.Key(), b.Hint)
		from := cells.Width(row) + gap
		if to := from + cells.Width(hint); to < width {
			row += cells.Spaces(gap) + hint
			buttons = append(buttons, Button{b.Name, from, to})
		}
	}
	return row + " ", buttons
}
