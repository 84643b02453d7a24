package diffview

import (
	"errors"
	"fmt"
	"math"

	"github.com/gh-grippy/gh-grippy/model"
)

// contextStep is the number of lines that one request opens at each edge.
const contextStep = 10

var wholeFile = span{model.Right, 1, math.MaxInt32}

func (v *View) open(f *file, spans ...span) {
	v.change(f, func() { f.opened = append(f.opened, spans...) })
}

func (v *View) setFolded(f *file, folded bool) {
	if f.folded != folded {
		v.change(f, func() { f.folded = folded })
	}
}

// ToggleFold folds the cursor's file down to its header, or unfolds it.
func (v *View) ToggleFold() {
	if v.empty() {
		return
	}
	f := v.files[v.cursor.file]
	if v.cursor.row > 0 {
		v.jump(position{f.index, 0})
	}
	v.setFolded(f, !f.folded)
}

// CanOpen reports whether the cursor is on something that Open acts on.
func (v *View) CanOpen() bool { return !v.empty() && v.row(v.cursor).kind <= spacingRow }

// Open shows what the cursor's row stands for. On a header it toggles the fold.
func (v *View) Open() error {
	if v.empty() {
		return nil
	}
	return v.openRow(v.cursor)
}

func (v *View) openRow(p position) error {
	f := v.files[p.file]
	r := v.row(p)
	switch r.kind {
	case headerRow, noteRow:
		v.ToggleFold()
	case foldRow:
		chosen := f.hidden[r.index]
		v.unfold(f, func(h *hiddenLines) bool { return h == chosen })
	case spacingRow:
		v.open(f, span{model.Right, f.Hunks[r.index].NewStart, f.Hunks[r.index].NewStart})
	case gapRow:
		if r.first == 1 {
			return v.openContext(f, r.bottom())
		}
		return v.openContext(f, r.top(), r.bottom())
	case endRow:
		if r.first > 0 && r.first <= r.last {
			return v.openContext(f, r.top())
		}
	}
	return nil
}

func (r row) top() span { return span{model.Right, int(r.first), int(r.first) + contextStep - 1} }

func (r row) bottom() span { return span{model.Right, int(r.last) - contextStep + 1, int(r.last)} }

// MoreContext shows more lines above and below the stretch that the cursor is in.
func (v *View) MoreContext() error {
	if v.empty() {
		return nil
	}
	f := v.files[v.cursor.file]
	v.setFolded(f, false)
	rows := v.rows(f)
	var more []span
	for i := v.cursor.row; i >= 0; i-- {
		if rows[i].kind == gapRow {
			more = append(more, rows[i].bottom())
			break
		}
	}
	for _, r := range rows[v.cursor.row:] {
		if r.kind == gapRow || r.kind == endRow {
			more = append(more, r.top())
			break
		}
	}
	return v.openContext(f, more...)
}

// ShowWholeFile shows every line of the cursor's file.
func (v *View) ShowWholeFile() error {
	if v.empty() {
		return nil
	}
	f := v.files[v.cursor.file]
	v.setFolded(f, false)
	v.change(f, f.unfoldAll)
	if len(f.found.Folds) > 0 && !f.hasUnchangedLines() {
		return nil
	}
	return v.openContext(f, wholeFile)
}

// OnlyHunks hides the context and closes the folds that were opened in the cursor's file.
func (v *View) OnlyHunks() {
	if !v.empty() {
		f := v.files[v.cursor.file]
		v.change(f, func() {
			f.opened = nil
			f.unfolded = nil
		})
		v.settle()
	}
}

func (v *View) openContext(f *file, spans ...span) error {
	switch {
	case !f.hasUnchangedLines():
		return errors.New("this file has no more lines to show")
	case f.source.state == unreadable:
		err := f.source.err
		f.source.state = unread // the next request tries again
		return fmt.Errorf("cannot show more of this file: %w", err)
	}
	v.open(f, spans...)
	return nil
}
