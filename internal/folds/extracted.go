package folds

import "slices"

// findExtracted notes how far a block of Python was shifted on its way into a
// new function, if all the lines that can be traced agree on that.
func (f *finder) findExtracted(ix index) {
	for head, entry := range ix.textOf {
		to := f.right[head].unit
		isNewFunction := int(to.head) == head && entry == none && to.role == definition
		if !isNewFunction || f.fileOf(&f.right[head]).newLang.layout != offside {
			continue
		}
		var shifts []int32
		for i := to.head + 1; i < to.end; i++ {
			after := &f.right[i]
			if left := ix.onlyOrigin(i); left != none && !after.traits.any(startsInString) {
				before := &f.left[left]
				shifts = append(shifts, int32(indentOf(after.Text)-indentOf(before.Text))-(to.indent-before.unit.indent))
			}
		}
		if len(slices.Compact(shifts)) == 1 {
			to.innerShift = shifts[0]
		}
	}
}

// showNewDepth uncovers the first line of a shifted block, which tells what it is now inside.
func (f *finder) showNewDepth(to *unit, pieces []run) {
	if to.innerShift == 0 {
		return
	}
	for _, piece := range pieces {
		for i := range piece.size {
			after := &f.right[piece.right+i]
			if after.fate != moved {
				break
			}
			f.settle(reordered, run{piece.left + i, piece.right + i, 1})
			if after.weight > 0 && !after.traits.any(onlyComment|inBrackets|startsInString) {
				return
			}
		}
	}
}
