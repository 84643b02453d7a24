package folds

import "github.com/gh-grippy/gh-grippy/model"

// longestBridge is the most lines in a bridge.
const longestBridge = 3

// foldBridges folds the blank lines and brackets in the midst of a move that the
// diff took to be unchanged at its other end.
func (f *finder) foldBridges(lines, others []line, otherSide model.Side) {
	for above := range lines {
		if lines[above].fate != moved {
			continue
		}
		below := above + 1
		for below < min(len(lines), above+1+longestBridge) && lines[below].isFree() && lines[below].weight == 0 {
			below++
		}
		if below > above+1 && below < len(lines) && f.isBridge(lines[above:below+1], others, otherSide) {
			for i := above + 1; i < below; i++ {
				lines[i].fate = bridged
				lines[i].partner = lines[above].partner
			}
		}
	}
}

// isBridge reports whether the same lines lie between two moved ones at both ends.
func (f *finder) isBridge(lines, others []line, otherSide model.Side) bool {
	above, below := &lines[0], &lines[len(lines)-1]
	if below.fate != moved || below.block != above.block || below.partner != above.partner+1 {
		return false
	}
	from, to := &others[above.partner], &others[below.partner]
	if f.fileOf(from) != f.fileOf(to) || numberOf(to.Line)-numberOf(from.Line) != len(lines)-1 {
		return false
	}
	keptIndent := above.Text == from.Text && below.Text == to.Text
	between := lines[1 : len(lines)-1]
	for _, unchanged := range f.blocks[from.block].below {
		if unchanged.Number(otherSide) == 0 {
			continue
		}
		if unchanged.Text != between[0].Text || (!keptIndent && !isBlank(unchanged.Text)) {
			return false
		}
		between = between[1:]
		if len(between) == 0 {
			return true
		}
	}
	return false
}
