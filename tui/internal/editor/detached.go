package editor

import (
	"context"
	"os"
	"time"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// A detachedEditor is one whose command has ended with nothing saved. It may only
// have opened a window, as `code` does, so its file is followed from then on.
type detachedEditor struct {
	form *form
	// agreed is the form's draft when it and the file last said the same.
	agreed model.Draft
	// apart keeps the saves once the form has closed, or has been typed in.
	apart *autosave
}

func (f *form) followDetached(path, given string) {
	editor := &detachedEditor{form: f, agreed: f.draft}
	f.w.Notify("If your editor is still open, what you save there appears here.")
	ui.Go(f.w, func(ctx context.Context) (struct{}, error) {
		followFile(ctx, path, given, func(doc string) { f.w.Post(func() { editor.take(doc) }) })
		return struct{}{}, nil
	}, func(struct{}, error) {})
}

// followFile reports each save until ctx ends, and then removes the file, unless
// that holds a save which it has not reported.
func followFile(ctx context.Context, path, last string, saved func(doc string)) {
	for {
		select {
		case <-ctx.Done():
			if doc, err := readDocument(path); err == nil && doc == last {
				_ = os.Remove(path) // the screen is gone, so there is nobody to tell
			}
			return
		case <-time.After(saveInterval):
		}
		if doc, ok := readSave(path, last); ok {
			last = doc
			saved(doc)
		}
	}
}

// take replaces no text that was typed in the workbench.
func (e *detachedEditor) take(doc string) {
	f := e.form
	untouched := f.draft.Equal(e.agreed.Wording) && f.draft.Severity == e.agreed.Severity
	open := f.w.IsOpen(f.pane) && !f.saving
	if open && untouched && e.apart == nil {
		f.takeDocument(doc)
		e.agreed = f.draft
		return
	}
	if e.apart == nil {
		e.apart = &autosave{w: f.w, released: true}
	}
	draft, _ := draftFrom(doc, e.agreed, f.needFinding() == "") // after a fault, all of it is in the text
	draft.Anchor = f.draft.Anchor
	e.apart.keep(draft)
	f.w.Write(e.apart.flush, func() { f.w.Warn("What you saved in your editor is kept apart, unfinished.") })
}
