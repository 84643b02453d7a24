package reading

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/diffview"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
)

// notACommit is the commit index of an excerpt on something else.
const notACommit = -1

// An excerptView is a part of the change, shown in its place.
type excerptView struct {
	title, detail string
	commit        int
	message       string // a commit's, if the banner cannot hold it
	digest        digest

	files   []model.File
	reasons []string // why each file folds, if it does
	content diffview.Content
	// later holds the edits between each file's new side here and in the whole
	// change. A file that is missing from it takes no comments.
	later map[string][]diff.Edit
}

func (r *Reader) onCommit() bool { return r.excerpt != nil && r.excerpt.commit != notACommit }

func (r *Reader) showExcerpt(view *excerptView) {
	query := r.diff.Query()
	p := r.newPage(view.files, view.content)
	for i, f := range view.files {
		p.setFile(i, f)
		if view.reasons[i] != "" {
			p.fold(i, view.reasons[i])
		}
	}
	p.apply(view.digest)
	if view.commit == notACommit {
		p.diff.SetOutsideNote("unchanged since your review")
	}
	if view.message != "" {
		p.diff.SetPreface("Commit message", func(width int) []string { return markdown.Wrap(view.message, width) })
	}
	p.diff.SetQuery(query)
	r.excerpt = view
	r.show(p)
	r.SetCards(r.cards)
	r.arrange(p, onlyMatching)
	p.diff.Top()
}

func (r *Reader) showWhole() {
	r.stopLoading()
	r.wanted = notACommit
	if r.excerpt != nil {
		r.whole.diff.SetQuery(r.diff.Query())
		r.excerpt = nil
		r.show(r.whole)
	}
}

func (r *Reader) banner(width int) string {
	th := r.w.Theme
	note := ""
	if at := r.diff.Cursor(); at.Line > 0 && at.BlockID == "" && r.excerpt.inWhole(at).Line == 0 {
		note = th.Warn.Render("not in the new code, so no comments here ")
	}
	detail := r.excerpt.detail
	if !r.onCommit() {
		detail = r.news()
	}
	return cells.Spread(" "+th.Accent.Strong().Render(r.excerpt.title)+"  "+safetext.Line(detail), note, width)
}

func (view *excerptView) inChange(path string) bool {
	_, known := view.later[path]
	return known
}

// inWhole renumbers a cursor. Lines that are not in the whole change's new side
// become no line at all, so that a comment cannot land on other code.
func (view *excerptView) inWhole(at diffview.Cursor) diffview.Cursor {
	edits, known := view.later[at.Path]
	// What is new also shows threads in files that are as they were.
	untouched := view.commit == notACommit && !slices.ContainsFunc(view.files, func(f model.File) bool { return f.Path == at.Path })
	if !known && !untouched {
		return diffview.Cursor{}
	}
	by, kept := shift(edits, at.StartLine, at.Line)
	if at.Line == 0 || at.Side == model.Left || !kept {
		return diffview.Cursor{Path: at.Path, Side: model.Right, BlockID: at.BlockID}
	}
	at.StartLine += by
	at.Line += by
	return at
}

// place returns the blocks that have a place in the excerpt, renumbered.
func (view *excerptView) place(blocks []diffview.Block) []diffview.Block {
	var placed []diffview.Block
	for _, b := range blocks {
		edits, known := view.later[b.Anchor.Path]
		if a := &b.Anchor; known && a.Line > 0 && b.Placement != model.Outdated {
			by, kept := shift(reversed(edits), a.StartLine, a.Line)
			a.StartLine += by
			a.Line += by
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
