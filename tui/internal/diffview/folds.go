package diffview

import (
	"math"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/model"
)

// SetFolds hides the lines that need no reading. The cursor's line stays in
// sight, and so does the whole screen once the view is Settled.
func (v *View) SetFolds(found folds.Change) {
	v.keepScreenOpen()
	for _, f := range v.all[:v.listed] {
		next := found[f.Path]
		if f.cells == nil && len(next.Folds)+len(next.Reordered)+len(next.Edits) > 0 {
			v.change(f, func() {
				f.found = next
				f.uncoverBlocks()
			})
		}
	}
}

func (v *View) keepScreenOpen() {
	for _, p := range v.frame() {
		if !v.settled && p.position != v.cursor {
			continue
		}
		f := v.files[p.file]
		for _, side := range sides {
			if n := v.row(p.position).number(side); n > 0 {
				f.unfolded = append(f.unfolded, span{side, n, n})
			}
		}
	}
}

// uncoverBlocks takes the lines that blocks are about out of the folds.
func (f *file) uncoverBlocks() {
	f.foldable = f.found
	if len(f.found.Folds) == 0 {
		return
	}
	for _, b := range f.blocks {
		if s := spanOf(b.Anchor); s.last > 0 && b.Placement != model.Outdated {
			f.foldable = f.foldable.Without(s.side, s.first, s.last)
		}
	}
}

// A Workload is how much of a file has to be read.
type Workload struct {
	// Lines counts the changed lines that no fold covers.
	Lines int
	// Kind is that of the largest fold, if there is any.
	Kind folds.Kind
}

// Workload says how much there is to read in a file of the change.
func (v *View) Workload(index int) Workload {
	f := v.all[index]
	if v.options.NoFolds || len(f.foldable.Folds) == 0 {
		return Workload{Lines: f.Additions + f.Deletions}
	}
	largest := slices.MaxFunc(f.foldable.Folds, func(a, b folds.Fold) int { return a.Lines() - b.Lines() })
	return Workload{f.foldable.ToRead, largest.Kind}
}

// unfold opens the fold rows of a file that are wanted.
func (v *View) unfold(f *file, wanted func(*hiddenLines) bool) {
	var spans []span
	for _, r := range v.rows(f) {
		if r.kind == foldRow && wanted(f.hidden[r.index]) {
			spans = append(spans, f.hidden[r.index].left, f.hidden[r.index].right)
		}
	}
	if len(spans) > 0 {
		v.change(f, func() { f.unfolded = append(f.unfolded, spans...) })
	}
}

func (f *file) unfoldAll() {
	f.unfolded = []span{{model.Left, 1, math.MaxInt32}, {model.Right, 1, math.MaxInt32}}
}

// moveAt is the move or the reordering that a changed line is part of.
func (f *file) moveAt(side model.Side, line int) (folds.Fold, bool) {
	if fold, ok := f.found.FoldAt(side, line); ok {
		return fold, fold.Kind == folds.Moved
	}
	return f.found.ReorderedAt(side, line)
}

// otherEnd is where the moved code under the cursor came from, or went.
func (v *View) otherEnd() (*file, spot) {
	if v.empty() {
		return nil, spot{}
	}
	f := v.files[v.cursor.file]
	r := v.row(v.cursor)
	if r.kind == originRow {
		return v.byPath[f.found.Edits[r.index].Old.Path], lineSpot(model.Left, r.old.Old)
	}
	at := v.spotAt(v.cursor)
	move, ok := f.moveAt(at.side, at.line)
	if !ok || (r.kind != foldRow && !r.isCode()) {
		return nil, spot{}
	}
	to := spot{kind: at.kind, side: model.Left, line: move.Other.Start + at.line - move.Start}
	if at.side == model.Left {
		to.side = model.Right
	}
	return v.byPath[move.Other.Path], to
}

// OnFold reports whether the cursor is on a closed fold.
func (v *View) OnFold() bool { return !v.empty() && v.row(v.cursor).kind == foldRow }

// OnMove reports whether the cursor is on moved code.
func (v *View) OnMove() bool {
	f, _ := v.otherEnd()
	return f != nil
}

// GoToOtherEnd goes from moved code to the same line at its other end. From a
// closed fold it opens none.
func (v *View) GoToOtherEnd() {
	if f, to := v.otherEnd(); f != nil {
		v.selecting = false
		v.reach(f, to, anywhere)
	}
}

// ToggleNewSide shows the cursor's file without its deleted lines, or with them
// again. It reports false for a file that lacks either side.
func (v *View) ToggleNewSide() bool {
	if v.empty() {
		return false
	}
	f := v.files[v.cursor.file]
	if f.Deletions == 0 || !f.Exists(model.Right) {
		return false
	}
	v.change(f, func() { f.newSideOnly = !f.newSideOnly })
	v.settle()
	return true
}
