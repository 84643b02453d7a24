package folds

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// leastWeight is how many letters and digits make a match more than chance, as in git.
	leastWeight = 20
	// mostOrigins is how often a line may have been deleted and still start a match.
	mostOrigins = 64
	// longestEdit is the most lines that count as one edit on the way.
	longestEdit = 40
)

// A text is one content of lines: where it is deleted, and how often it is added.
type text struct {
	firstOrigin      int32
	origins, targets int32
}

// An index finds the deleted lines that have an added line's text.
type index struct {
	texts []text
	// textOf is each added line's entry in texts, and nextOrigin the next
	// deleted line of the same text. Both may be none.
	textOf, nextOrigin []int32
}

func (f *finder) index() index {
	ix := index{texts: make([]text, 0, len(f.left)), textOf: make([]int32, len(f.right)), nextOrigin: make([]int32, len(f.left))}
	byHash := make(map[uint64]int32, len(f.left))
	for i := int32(len(f.left)) - 1; i >= 0; i-- {
		l := &f.left[i]
		// What a copy lacks is still in the original.
		if l.weight == 0 || l.fate != shown || f.fileOf(l).Status == model.Copied {
			continue
		}
		hash := maphash.String(seed, trimmed(l.Text))
		entry, seen := byHash[hash]
		if !seen {
			entry = int32(len(ix.texts))
			byHash[hash] = entry
			ix.texts = append(ix.texts, text{firstOrigin: none})
		}
		ix.nextOrigin[i] = ix.texts[entry].firstOrigin
		ix.texts[entry].firstOrigin = i
		ix.texts[entry].origins++
	}
	for i := range f.right {
		ix.textOf[i] = none
		if entry, found := byHash[maphash.String(seed, trimmed(f.right[i].Text))]; found && f.right[i].fate == shown {
			ix.textOf[i] = entry
			ix.texts[entry].targets++
		}
	}
	return ix
}

// onlyOrigin is the deleted line with an added line's text, if no other line has it.
func (ix index) onlyOrigin(right int32) int32 {
	entry := ix.textOf[right]
	if entry == none || ix.texts[entry].origins > 1 || ix.texts[entry].targets > 1 {
		return none
	}
	return ix.texts[entry].firstOrigin
}

// pairMoves gives partners to lines that may have moved: first around those that
// are deleted and added only once, and then to the longest runs that are left.
func (f *finder) pairMoves() {
	ix := f.index()
	f.findExtracted(ix)
	for right := range int32(len(f.right)) {
		if left := ix.onlyOrigin(right); left != none {
			f.pairRun(f.runThrough(left, right))
		}
	}
	f.pairAroundEdits()
	for right, entry := range ix.textOf {
		if entry == none || f.right[right].partner != none || ix.texts[entry].origins > mostOrigins {
			continue
		}
		var best run
		for left := ix.texts[entry].firstOrigin; left != none && f.effort >= 0; left = ix.nextOrigin[left] {
			if found := f.runThrough(left, int32(right)); found.size > best.size {
				best = found
			}
		}
		if f.measure(best).weight >= leastWeight {
			f.pairRun(best)
		}
	}
}

// A run is so many deleted lines from left on, and as many added ones from right on.
type run struct{ left, right, size int32 }

func (r run) leftEnd() int32  { return r.left + r.size }
func (r run) rightEnd() int32 { return r.right + r.size }

// runThrough is the longest run of equal, free lines that holds these two.
func (f *finder) runThrough(left, right int32) run {
	from := &f.blocks[f.left[left].block]
	to := &f.blocks[f.right[right].block]
	if from.station == to.station || !f.canPair(left, right) {
		return run{}
	}
	r := run{left, right, 1}
	for r.left > from.left.start && r.right > to.right.start && f.canPair(r.left-1, r.right-1) {
		r = run{r.left - 1, r.right - 1, r.size + 1}
	}
	for r.leftEnd() < from.left.end && r.rightEnd() < to.right.end && f.canPair(r.leftEnd(), r.rightEnd()) {
		r.size++
	}
	return r
}

func (f *finder) pairRun(r run) {
	for i := range r.size {
		f.left[r.left+i].partner = r.right + i
		f.right[r.right+i].partner = r.left + i
	}
}

func (l *line) isFree() bool { return l.partner == none && l.fate == shown }

func (f *finder) canPair(left, right int32) bool {
	before, after := &f.left[left], &f.right[right]
	if !before.isFree() || !after.isFree() {
		return false
	}
	f.effort--
	return f.sameLine(before, after)
}

// sameLine reports whether two lines differ at most in indentation that means nothing.
func (f *finder) sameLine(before, after *line) bool {
	lang := f.fileOf(after).newLang
	either := before.traits | after.traits
	const inLiteral = startsInString | startsInComment
	switch {
	case lang != f.fileOf(before).oldLang, lang.layout == everySpace, either.any(unsure):
		return before.Text == after.Text
	case before.traits&inLiteral != after.traits&inLiteral:
		return false
	case either.any(startsInString):
		return before.Text == after.Text
	}
	oldIndent := before.Text[:indentOf(before.Text)]
	newIndent := after.Text[:indentOf(after.Text)]
	switch {
	case before.Text[len(oldIndent):] != after.Text[len(newIndent):]:
		return false
	case lang.layout != offside, isBlank(after.Text):
		return true
	}
	// The line must go as far as its whole unit does.
	shift := after.unit.indent - before.unit.indent + after.unit.innerShift
	sameBytes := strings.HasPrefix(oldIndent, newIndent) || strings.HasPrefix(newIndent, oldIndent)
	return sameBytes && int32(len(newIndent)-len(oldIndent)) == shift
}

// A bulk says how much a run holds.
type bulk struct{ weight, wordLines int }

func (f *finder) measure(runs ...run) bulk {
	var b bulk
	for _, r := range runs {
		for _, l := range f.right[r.right:r.rightEnd()] {
			b.weight += int(l.weight)
			b.wordLines += min(1, int(l.weight))
		}
	}
	return b
}

// pieces lists the paired runs in the order of their added lines. Each lies in
// one unit and one block on either side.
func (f *finder) pieces() []run {
	var pieces []run
	for i := range f.right {
		after := &f.right[i]
		if after.partner == none {
			continue
		}
		if last := len(pieces) - 1; last >= 0 && f.continues(pieces[last], run{after.partner, int32(i), 1}) {
			from, to := f.unitsOf(pieces[last])
			if to == after.unit && from == f.left[after.partner].unit {
				pieces[last].size++
				continue
			}
		}
		pieces = append(pieces, run{after.partner, int32(i), 1})
	}
	return pieces
}

// continues reports whether next follows r at once on both sides.
func (f *finder) continues(r, next run) bool {
	adjacent := next.left == r.leftEnd() && next.right == r.rightEnd()
	return adjacent && f.left[r.left].block == f.left[next.left].block && f.right[r.right].block == f.right[next.right].block
}

func (f *finder) unitsOf(piece run) (from, to *unit) {
	return f.left[piece.left].unit, f.right[piece.right].unit
}

// eachJourney visits the pieces that went from one unit to another, in the order
// of their added lines.
func (f *finder) eachJourney(visit func(from, to *unit, pieces []run)) {
	pieces := f.pieces()
	byUnits := func(a, b run) int {
		aFrom, aTo := f.unitsOf(a)
		bFrom, bTo := f.unitsOf(b)
		return cmp.Or(cmp.Compare(aTo.first, bTo.first), cmp.Compare(aFrom.first, bFrom.first))
	}
	slices.SortFunc(pieces, func(a, b run) int { return cmp.Or(byUnits(a, b), cmp.Compare(a.right, b.right)) })
	for len(pieces) > 0 {
		count := 1
		for count < len(pieces) && byUnits(pieces[0], pieces[count]) == 0 {
			count++
		}
		from, to := f.unitsOf(pieces[0])
		visit(from, to, pieces[:count])
		pieces = pieces[count:]
	}
}

// eachGap visits the short gaps before, between and after pieces.
func eachGap(from, to *unit, pieces []run, visit func(left, right stretch)) {
	above := run{from.first, to.first, 0}
	for i := range len(pieces) + 1 {
		below := run{from.end, to.end, 0}
		if i < len(pieces) {
			below = pieces[i]
		}
		left := stretch{above.leftEnd(), below.left}
		right := stretch{above.rightEnd(), below.right}
		longer := max(left.size(), right.size())
		if min(left.size(), right.size()) >= 0 && longer > 0 && longer <= longestEdit {
			visit(left, right)
		}
		above = below
	}
}

// pairAroundEdits pairs the common lines that edits cut off from the rest of their unit.
func (f *finder) pairAroundEdits() {
	f.eachJourney(func(from, to *unit, pieces []run) {
		if f.measure(pieces...).weight >= leastWeight {
			eachGap(from, to, pieces, f.pairGap)
		}
	})
}

func (f *finder) pairGap(left, right stretch) {
	if left.size() == 0 || right.size() == 0 || f.effort < 0 {
		return
	}
	pair := func(l, r int32) {
		if f.canPair(l, r) {
			f.pairRun(run{l, r, 1})
		}
	}
	texts := func(lines []line) []string {
		all := make([]string, len(lines))
		for i, l := range lines {
			all[i] = trimmed(l.Text)
		}
		return all
	}
	eachCommon(texts(f.left[left.start:left.end]), texts(f.right[right.start:right.end]), func(i, j int) {
		pair(left.start+int32(i), right.start+int32(j))
	})
	// Equal lines that are left over have changed places.
	for l := left.start; l < left.end; l++ {
		for r := right.start; r < right.end && f.left[l].weight > 0; r++ {
			if f.left[l].weight == f.right[r].weight {
				pair(l, r)
			}
		}
	}
}

// eachCommon visits the places of the lines that two lists have in common, in order.
func eachCommon(before, after []string, visit func(i, j int)) {
	var i, j int
	for _, edit := range append(diff.Edits(before, after), diff.Edit{OldStart: len(before)}) {
		for ; i < edit.OldStart; i++ {
			visit(i, j)
			j++
		}
		i, j = edit.OldEnd, edit.NewEnd
	}
}
