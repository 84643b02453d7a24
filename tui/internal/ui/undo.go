package ui

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/record"
)

// history is the steps that can be undone, the newest last.
type history struct{ steps []step }

type step struct {
	what string
	undo func(context.Context) error
}

// Undoable records how to take back something that was just written. What
// completes "Undid ...", and undo runs as a Write.
func (h *history) Undoable(what string, undo func(context.Context) error) {
	h.steps = append(h.steps, step{what, undo})
}

// Change is a Write that can be undone.
func (w *Workbench) Change(what string, write func(context.Context) (record.Undo, error)) {
	var undo record.Undo
	w.Write(func(ctx context.Context) (err error) {
		undo, err = write(ctx)
		return err
	}, func() { w.Undoable(what, undo) })
}

// NeedHistory is a Binding.Disabled for undo.
func (h *history) NeedHistory() string {
	if len(h.steps) == 0 {
		return "Nothing to undo."
	}
	return ""
}

// Undo takes back the newest step.
func (w *Workbench) Undo() {
	last := w.steps[len(w.steps)-1]
	w.steps = w.steps[:len(w.steps)-1]
	w.Write(last.undo, func() { w.Notify("Undid " + last.what + ".") })
}
