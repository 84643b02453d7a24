package folds

import (
	"cmp"
	"math"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// Code that is no declaration must be this large to count as a block.
const (
	blockWeight = 40
	blockLines  = 3
)

func (b bulk) isBlock() bool { return b.weight >= blockWeight && b.wordLines >= blockLines }

// judgeMoves decides which paired lines moved, and which only changed places.
func (f *finder) judgeMoves() {
	f.eachJourney(f.judgeJourney)
	f.judgeSmallUnits()
	f.eachJourney(func(from, to *unit, pieces []run) {
		f.showSilentChange(from, to)
		f.showNewDepth(to, pieces)
		f.noteEdits(from, to, slices.DeleteFunc(pieces, func(piece run) bool { return f.right[piece.rightEnd()-1].fate != moved }))
	})
	slices.SortStableFunc(f.edits, func(a, b Edit) int { return cmp.Compare(a.New.Start, b.New.Start) })
	for i := range f.right {
		if after := &f.right[i]; after.partner != none && after.fate == shown {
			f.unpair(run{after.partner, int32(i), 1})
		}
	}
}

func (f *finder) settle(as fate, runs ...run) {
	for _, r := range runs {
		for i := range r.size {
			f.left[r.left+i].fate = as
			f.right[r.right+i].fate = as
		}
	}
}

func (f *finder) unpair(runs ...run) {
	for _, r := range runs {
		for i := range r.size {
			f.left[r.left+i].partner = none
			f.right[r.right+i].partner = none
		}
	}
}

func (f *finder) inOneFile(r run) bool {
	return f.fileOf(&f.left[r.left]) == f.fileOf(&f.right[r.right])
}

func (f *finder) headsPaired(from, to *unit) bool {
	return from.hasChangedHead() && to.hasChangedHead() && f.right[to.head].partner == from.head
}

// hasChangedHead reports whether there is a unit, and its head is a changed line.
func (u *unit) hasChangedHead() bool { return u != nil && u.head != none }

func (f *finder) judgeJourney(from, to *unit, pieces []run) {
	lang := f.fileOf(&f.right[pieces[0].right]).newLang
	least := min(from.role, to.role)
	inOneFile := f.inOneFile(pieces[0])
	stayed := from.twin == to || to.twin == from
	orderMatters := inOneFile && (least == unknown || least == statement)
	switch {
	case lang.layout == offside && !f.keepsNesting(from, to):
		f.unpair(pieces...)
		return
	case stayed, orderMatters:
		f.markReordered(pieces...)
		return
	}
	inOrder, crossing := splitCrossing(pieces)
	f.markReordered(crossing...)
	size := f.measure(inOrder...)
	declares := least >= definition || (least == value && !inOneFile)
	isWhole := len(pieces) == 1 && f.coversUnits(pieces[0])
	isWholeDefinition := isWhole && least >= definition && size.wordLines > 1
	isEnough := size.weight >= leastWeight || isWholeDefinition
	switch {
	case declares && f.headsPaired(from, to) && isEnough:
		f.settle(moved, inOrder...)
	case slices.ContainsFunc(inOrder, func(piece run) bool { return f.measure(piece).isBlock() }):
		f.settle(moved, inOrder...)
	}
}

func (f *finder) markReordered(pieces ...run) {
	for _, piece := range pieces {
		if f.measure(piece).weight > 0 {
			f.settle(reordered, piece)
		}
	}
}

// splitCrossing sets apart the pieces that changed places with another.
func splitCrossing(pieces []run) (inOrder, crossing []run) {
	if slices.IsSortedFunc(pieces, func(a, b run) int { return cmp.Compare(a.left, b.left) }) {
		return pieces, nil
	}
	earliestBelow := make([]int32, len(pieces))
	earliest := int32(math.MaxInt32)
	for i, piece := range slices.Backward(pieces) {
		earliestBelow[i] = earliest
		earliest = min(earliest, piece.left)
	}
	latestAbove := int32(none)
	for i, piece := range pieces {
		if latestAbove < piece.left && piece.left < earliestBelow[i] {
			inOrder = append(inOrder, piece)
		} else {
			crossing = append(crossing, piece)
		}
		latestAbove = max(latestAbove, piece.left)
	}
	return inOrder, crossing
}

// keepsNesting reports whether re-indenting a unit of Python was only a part of
// moving it. That is not so when it entered or left a class that moved with it.
func (f *finder) keepsNesting(from, to *unit) bool {
	shift := to.indent - from.indent
	switch {
	case shift == 0:
		return true
	case from.role >= definition && to.bodyIndent-from.bodyIndent != shift:
		return false
	case f.headsPaired(from.parent, to.parent):
		return to.parent.indent-from.parent.indent == shift
	}
	leftClass := from.parent.hasChangedHead()
	enteredClass := to.parent.hasChangedHead() && f.right[to.parent.head].partner != none
	return from.role >= definition && !leftClass && !enteredClass
}

// coversUnits reports whether a piece holds all that changed in its two units.
func (f *finder) coversUnits(piece run) bool {
	from, to := f.unitsOf(piece)
	if from.digest != to.digest {
		return false
	}
	hasText := func(l line) bool { return !isBlank(l.Text) }
	beside := [][]line{
		f.left[from.first:piece.left], f.left[piece.leftEnd():from.end],
		f.right[to.first:piece.right], f.right[piece.rightEnd():to.end],
	}
	return !slices.ContainsFunc(beside, func(lines []line) bool { return slices.ContainsFunc(lines, hasText) })
}

// judgeSmallUnits folds whole units that are too small to count alone, where
// they went along with others.
func (f *finder) judgeSmallUnits() {
	var train []run
	judge := func() {
		hasMoved := slices.ContainsFunc(train, func(piece run) bool { return f.right[piece.right].fate == moved })
		if hasMoved || f.measure(train...).isBlock() {
			f.settle(moved, train...)
		}
		train = train[:0]
	}
	for _, piece := range f.pieces() {
		if len(train) > 0 && !f.continues(train[len(train)-1], piece) {
			judge()
		}
		fate := f.right[piece.right].fate
		if fate == moved || (fate == shown && f.isSelfContained(piece)) {
			train = append(train, piece)
		} else {
			judge()
		}
	}
	judge()
}

func (f *finder) isSelfContained(piece run) bool {
	hasText := slices.ContainsFunc(f.right[piece.right:piece.rightEnd()], func(l line) bool { return !isBlank(l.Text) })
	return !hasText || f.coversUnits(piece)
}

// showSilentChange uncovers the head of a declaration that left an unchanged line
// behind or took one on, such as a decorator, when nothing else would show it.
func (f *finder) showSilentChange(from, to *unit) {
	if from.digest == to.digest || !f.headsPaired(from, to) || f.right[to.head].fate != moved {
		return
	}
	shows := func(l line) bool { return l.fate != moved && !isBlank(l.Text) }
	if !slices.ContainsFunc(f.left[from.first:from.end], shows) && !slices.ContainsFunc(f.right[to.first:to.end], shows) {
		f.settle(reordered, run{from.head, to.head, 1})
	}
}

// noteEdits records what lies between the moved pieces of a unit, and around them.
func (f *finder) noteEdits(from, to *unit, pieces []run) {
	if len(pieces) == 0 {
		return
	}
	first, last := pieces[0], pieces[len(pieces)-1]
	eachGap(from, to, pieces, func(left, right stretch) {
		isOuter := right.end <= first.right || right.start >= last.rightEnd()
		oldLines := f.left[left.start:left.end]
		newLines := f.right[right.start:right.end]
		if isOuter {
			oldLines = withoutBlankEnd(oldLines)
			newLines = withoutBlankEnd(newLines)
		}
		// Around an extracted block lies other code, and no edit of it.
		isOtherCode := isOuter && !f.headsPaired(from, to) && min(len(oldLines), len(newLines)) == 0
		isShown := isShownRun(oldLines) && isShownRun(newLines)
		if isOtherCode || len(oldLines)+len(newLines) == 0 || !isShown {
			return
		}
		edit := Edit{
			Old: f.placeOf(f.left, stretch{left.start, left.start + int32(len(oldLines))}, from),
			New: f.placeOf(f.right, stretch{right.start, right.start + int32(len(newLines))}, to),
		}
		for _, l := range oldLines {
			edit.Origin = append(edit.Origin, *l.Line)
		}
		f.edits = append(f.edits, edit)
	})
}

func withoutBlankEnd(lines []line) []line {
	for len(lines) > 0 && isBlank(lines[len(lines)-1].Text) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func isShownRun(lines []line) bool {
	return !slices.ContainsFunc(lines, func(l line) bool { return l.fate != shown || l.block != lines[0].block })
}

// placeOf numbers a stretch of a unit's lines, which may be empty.
func (f *finder) placeOf(lines []line, s stretch, u *unit) Place {
	near := &lines[min(s.start, u.end-1)]
	start := numberOf(near.Line)
	if s.start >= u.end {
		start++
	}
	return Place{f.fileOf(near).Path, start, start + int(s.size()) - 1}
}

// numberOf is a changed line's number on its one side.
func numberOf(l *model.Line) int { return max(l.Old, l.New) }
