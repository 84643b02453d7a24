package editor

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// parseLines reads "12" or "12-14". Nothing is the whole file.
func parseLines(typed string) (start, end int, err error) {
	if strings.TrimSpace(typed) == "" {
		return 0, 0, nil
	}
	first, last, isRange := strings.Cut(typed, "-")
	if !isRange {
		last = first
	}
	start, startErr := strconv.Atoi(strings.TrimSpace(first))
	end, endErr := strconv.Atoi(strings.TrimSpace(last))
	parsed := startErr == nil && endErr == nil
	if !parsed || start < 1 || end < start {
		return 0, 0, fmt.Errorf("%q does not name lines; write 12 or 12-14", typed)
	}
	return start, end, nil
}

// moveTo gives the draft a place, with the copy of its code by which it will
// follow a push. A place that does not exist leaves the draft where it was.
func (f *form) moveTo(place record.Place) {
	var anchor model.Anchor
	var placement model.Placement
	f.w.Write(func(ctx context.Context) (err error) {
		anchor, placement, err = f.w.Session.Record.Anchor(ctx, place)
		return err
	}, func() {
		moved := record.PlaceOf(anchor) != record.PlaceOf(f.draft.Anchor)
		untouched := f.code != nil && f.code.text == codeOf(f.draft.Anchor)
		f.draft.Anchor = anchor
		f.draft.Placement = placement
		if moved && untouched {
			if f.draft.Suggestion != nil {
				f.draft.Suggestion = new(codeOf(anchor))
			}
			f.load(f.draft)
		}
		if moved {
			f.w.Reader.Reveal(anchor)
		}
		if !f.saved && !f.addsNothing() {
			f.autosave.keep(f.draft)
		}
	})
}
