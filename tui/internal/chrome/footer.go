package chrome

import (
	"cmp"
	"slices"

	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// roomyFrom is the width from which hints are three spaces apart, not two.
const roomyFrom = 100

// A Button is the columns that an action's hint takes in the footer.
type Button struct {
	Action   string
	From, To int
}

// Footer lists the keys that work now, by rank and then the innermost first.
// The way out and the way to help keep their place at the right when the rest does not fit.
func Footer(w *ui.Workbench, width int) (string, []Button) {
	scopes := w.Scopes()
	var own, pinned []keys.Binding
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
		general := slices.Contains([]keys.Scope{keys.Pane, keys.Typing, keys.Global, keys.Always}, b.Scope)
		if general && b.Rank != keys.Minor {
			pinned = append(pinned, b)
		} else {
			own = append(own, b)
		}
	}
	slices.SortStableFunc(own, func(a, b keys.Binding) int { return cmp.Compare(a.Rank, b.Rank) })
	between := 2
	if width >= roomyFrom {
		between = 3
	}
	right, rightButtons := hints(w, pinned, between, width)
	start := width - cells.Width(right)
	left, buttons := hints(w, own, between, start-1)
	for _, b := range rightButtons {
		buttons = append(buttons, Button{b.Action, start + b.From, start + b.To})
	}
	return cells.Fit(left, start) + right, buttons
}

// hints draws as many as fit, with a space at either end.
func hints(w *ui.Workbench, bindings []keys.Binding, between, width int) (string, []Button) {
	var row string
	var buttons []Button
	for _, b := range bindings {
		gap := between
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
