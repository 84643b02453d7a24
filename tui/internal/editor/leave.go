package editor

import (
	"context"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// leave closes the form once its text is on disk, and not otherwise.
func (f *form) leave() {
	if f.addsNothing() || !f.autosave.used {
		f.w.Close(f.pane)
		return
	}
	f.w.Write(f.autosave.flush, func() {
		f.w.Close(f.pane)
		f.w.Notify("Kept, unfinished. " + f.w.Keys.Key("edit") + " goes on with it.")
	})
}

// finish runs when the pane has closed, whatever closed it.
func (f *form) finish() {
	switch {
	case f.saved:
	case f.addsNothing():
		f.autosave.discard()
	case f.autosave.used:
		f.w.Write(f.autosave.lastFlush, nil)
	}
	f.autosave.release()
}

// addsNothing reports whether the draft says nothing that the review does not.
func (f *form) addsNothing() bool {
	d := f.draft
	if was := f.w.Finding(d.FindingID); d.Kind == model.DraftEdit && was != nil {
		return d.Equal(was.Wording) && d.Severity == was.Severity && record.PlaceOf(d.Anchor) == record.PlaceOf(was.Anchor)
	}
	suggests := d.Suggestion != nil && !changesNothing(d)
	return strings.TrimSpace(d.Title+d.Body) == "" && d.Verb == "" && !suggests
}

func changesNothing(d model.Draft) bool {
	return d.Suggestion != nil && *d.Suggestion != "" && *d.Suggestion == codeOf(d.Anchor)
}

func (f *form) save() {
	if f.saving {
		return
	}
	f.saving = true
	draft := f.draft
	if changesNothing(draft) {
		draft.Suggestion = nil
	}
	var result outcome
	f.w.Try(func(ctx context.Context) (err error) {
		result, err = f.autosave.commit(ctx, draft)
		return err
	}, func(err error) {
		f.saving = false
		if err != nil {
			return
		}
		f.saved = true
		f.w.Close(f.pane)
		result.show(f.w)
	})
}
