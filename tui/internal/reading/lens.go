package reading

import (
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/diffview"
)

// notACommit is the commit index of a lens on something else.
const notACommit = -1

// A lens is a part of the change, shown in its place.
type lens struct {
	title, detail string
	commit        int

	files   []model.File
	reasons []string // why each file folds, if it does
	content diffview.Content
	// later holds the edits between each file's new side here and in the whole
	// change. A file that is missing from it takes no comments.
	later map[string][]diff.Edit
}

func (r *Reader) onCommit() bool { return r.lens != nil && r.lens.commit != notACommit }

func (r *Reader) showLens(l *lens) {
	query := r.diff.Query()
	p := r.newPage(l.files, l.content)
	for i, f := range l.files {
		if p.setFile(i, f); l.reasons[i] != "" {
			p.fold(i, l.reasons[i])
		}
	}
	p.diff.SetQuery(query)
	r.lens = l
	r.show(p)
	r.SetCards(r.cards)
}

func (r *Reader) showWhole() {
	r.stopLoading()
	r.wanted = notACommit
	if r.lens != nil {
		r.whole.diff.SetQuery(r.diff.Query())
		r.lens = nil
		r.show(r.whole)
	}
}

func (r *Reader) banner(width int) string {
	th := r.w.Theme
	note := ""
	if at := r.diff.Cursor(); at.Line > 0 && at.BlockID == "" && r.lens.inWhole(at).Line == 0 {
		note = th.Warn.Render("not in the new code, so no comments here ")
	}
	return cells.Spread(" "+th.Accent.Strong().Render(r.lens.title)+"  "+safetext.Line(r.lens.detail), note, width)
}

// inWhole renumbers a cursor. Lines that are not in the whole change's new side
// become no line at all, so that a comment cannot land on other code.
func (l *lens) inWhole(at diffview.Cursor) diffview.Cursor {
	edits, known := l.later[at.Path]
	if !known {
		return diffview.Cursor{}
	}
	by, kept := shift(edits, at.StartLine, at.Line)
	if at.Line == 0 || at.Side == model.Left || !kept {
		return diffview.Cursor{Path: at.Path, Side: model.Right, BlockID: at.BlockID}
	}
	at.StartLine, at.Line = at.StartLine+by, at.Line+by
	return at
}

// place returns the blocks that have a place in the lens, renumbered.
func (l *lens) place(blocks []diffview.Block) []diffview.Block {
	var placed []diffview.Block
	for _, b := range blocks {
		edits, known := l.later[b.Anchor.Path]
		if a := &b.Anchor; known && a.Line > 0 && b.Placement != model.Outdated {
			by, kept := shift(reversed(edits), a.StartLine, a.Line)
			a.StartLine, a.Line = a.StartLine+by, a.Line+by
			known = kept && a.Side == model.Right
		}
		if known {
			placed = append(placed, b)
		}
	}
	return placed
}

// shift says how far the edits move a range of lines, and whether they leave it whole.
func shift(edits []diff.Edit, first, last int) (by int, kept bool) {
	for _, e := range edits {
		if e.OldStart >= last {
			break
		}
		if e.OldEnd >= first {
			return 0, false
		}
		by = e.NewEnd - e.OldEnd
	}
	return by, true
}

func reversed(edits []diff.Edit) []diff.Edit {
	back := make([]diff.Edit, len(edits))
	for i, e := range edits {
		back[i] = diff.Edit{OldStart: e.NewStart, OldEnd: e.NewEnd, NewStart: e.OldStart, NewEnd: e.OldEnd}
	}
	return back
}
