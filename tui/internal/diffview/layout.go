package diffview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/model"
)

// blockContext is the number of lines opened around a block outside the hunks.
const blockContext = 3

type file struct {
	model.File
	id      int // its place in the change
	index   int // its place among the files shown
	loaded  bool
	outside bool // not part of the change

	viewed, folded bool
	foldReason     string

	blocks  []Block
	opened  []span // lines shown besides the hunks
	source  source
	matches tally

	found       folds.File
	foldable    folds.File // the same, short of the lines that blocks are about
	unfolded    []span     // the folds that these touch are open
	newSideOnly bool

	cells   *model.File // a notebook's other form
	json    model.File
	asCells bool
	version int // counts changes of form, which outdate the jobs under way

	rows   []row          // nil until laid out
	hidden []*hiddenLines // by the index of a fold row
	digits int            // of the largest line number
	crlf   bool           // every line ends in CR LF, so there is no need to show it
}

// unused reports whether the file was there only for blocks that have gone.
func (f *file) unused() bool { return f.outside && len(f.blocks) == 0 }

// A span is an inclusive range of lines on one side.
type span struct {
	side        model.Side
	first, last int
}

func spanOf(a model.Anchor) span { return span{a.Side, cmp.Or(a.StartLine, a.Line), a.Line} }

type rowKind uint8

const (
	headerRow  rowKind = iota
	noteRow            // stands for a file's lines: folded, binary, not here yet
	gapRow             // stands for unchanged lines
	foldRow            // stands for lines that need no reading
	spacingRow         // stands for a hunk that changes only whitespace
	blockRow
	originRow // a line from a move's other end, above what it became
	endRow    // closes a file; the cursor passes over it
	sameRow
	deletedRow
	addedRow
	splitRow // a changed row of the split view
)

// A row is one stop of the cursor. It may take many lines of the screen.
type row struct {
	kind       rowKind
	startsHunk bool
	fromOrigin bool // an origin row, being drawn as a deleted one
	// index is the block, fold or edit, or the hunk that a spacing row stands for or a gap precedes.
	index int32
	// first and last are the new side's lines that a gap or an end row stands for.
	first, last int32
	// A deleted or added row has its counterpart, if any, on the other side.
	old, new *model.Line
}

func (r row) isCode() bool { return r.kind >= sameRow }

// line is what the row shows of a side, or nil.
func (r row) line(side model.Side) *model.Line {
	switch {
	case r.kind == originRow:
		return nil
	case side == model.Left && r.kind != addedRow:
		return r.old
	case side == model.Right && r.kind != deletedRow:
		return r.new
	}
	return nil
}

func (r row) number(side model.Side) int {
	if l := r.line(side); l != nil {
		return l.Number(side)
	}
	return 0
}

func (r row) within(s span) bool {
	n := r.number(s.side)
	return n > 0 && n >= s.first && n <= s.last
}

var sides = [...]model.Side{model.Left, model.Right}

func (v *View) rows(f *file) []row {
	if f.rows == nil {
		options := v.options
		options.Split = v.splits(f)
		f.rows = layOut(f, options)
	}
	return f.rows
}

func (v *View) row(p position) row { return v.rows(v.files[p.file])[p.row] }

type lineKey struct {
	side model.Side
	line int
}

type layout struct {
	Options
	file *file

	rows     []row
	waiting  map[lineKey][]int32 // blocks whose line has not come yet
	open     []span
	largest  int
	nextEdit int
}

func layOut(f *file, options Options) []row {
	f.hidden = nil
	if !f.loaded || (f.folded && len(f.Hunks) > 0) {
		return []row{{kind: headerRow}, {kind: noteRow}, {kind: endRow}}
	}
	if f.unused() {
		return []row{{kind: endRow}}
	}
	if f.id == noFile {
		return []row{{kind: headerRow}, {kind: blockRow}, {kind: endRow}}
	}
	l := layout{Options: options, file: f, open: slices.Clone(f.opened)}
	top := l.sortBlocks()
	l.body()
	for _, homeless := range l.waiting {
		top = append(top, homeless...)
	}
	slices.Sort(top)
	head := []row{{kind: headerRow}}
	for _, index := range top {
		head = append(head, row{kind: blockRow, index: index})
	}
	f.digits = max(3, len(strconv.Itoa(l.largest)))
	f.crlf = allCRLF(f.Hunks)
	return slices.Concat(head, l.rows)
}

// sortBlocks sets blocks to wait for their lines, and returns those that have none.
func (l *layout) sortBlocks() (top []int32) {
	l.waiting = map[lineKey][]int32{}
	for i, b := range l.file.blocks {
		s := spanOf(b.Anchor)
		if s.last == 0 || b.Placement == model.Outdated || b.Placement == model.WholeFile {
			top = append(top, int32(i))
			continue
		}
		key := lineKey{s.side, s.last}
		l.waiting[key] = append(l.waiting[key], int32(i))
		if !l.file.inOneHunk(s) {
			l.open = append(l.open, span{s.side, s.first - blockContext, s.last + blockContext})
		}
	}
	return top
}

func (f *file) inOneHunk(s span) bool {
	return slices.ContainsFunc(f.Hunks, func(h model.Hunk) bool { return h.Holds(s.side, s.first) && h.Holds(s.side, s.last) })
}

func (l *layout) body() {
	f := l.file
	if len(f.Hunks) == 0 {
		l.rows = append(l.rows, row{kind: noteRow})
	}
	next := 1
	offset := 0 // the next line of the new side, and how far the old side is ahead
	for i, h := range f.Hunks {
		oldFirst := h.Above(model.Left) + 1
		newFirst := h.Above(model.Right) + 1
		if rest := l.unchanged(next, newFirst-1, offset, i); rest < newFirst {
			l.gap(rest, newFirst-1, i)
		}
		l.hunk(i)
		next = newFirst + h.NewLines
		offset = oldFirst + h.OldLines - next
	}
	last := f.source.length
	if f.source.state == unread && last == 0 && f.hasUnchangedLines() {
		last = l.lastWanted(offset)
	}
	rest := l.unchanged(next, last, offset, len(f.Hunks))
	l.rows = append(l.rows, row{kind: endRow, first: int32(rest), last: int32(f.source.length)})
}

func (f *file) hasUnchangedLines() bool {
	onBothSides := f.Exists(model.Left) && f.Exists(model.Right)
	isText := !f.Binary && !f.asCells
	return onBothSides && isText && f.Unavailable == ""
}

// lastWanted stands in for the file's length until that is known. A block's
// line exists, so it can have its row at once.
func (l *layout) lastWanted(offset int) int {
	last := 0
	for key := range l.waiting {
		last = max(last, span{key.side, key.line, key.line}.onNewSide(offset).last)
	}
	return last
}

func (s span) onNewSide(offset int) span {
	if s.side == model.Left {
		return span{model.Right, s.first - offset, s.last - offset}
	}
	return s
}

// unchanged adds what is opened of the lines between two hunks, and returns the
// first line after the last that it showed.
func (l *layout) unchanged(first, last, offset, nextHunk int) int {
	if l.file.source.state == unreadable || l.file.asCells {
		return first
	}
	var shown []span
	for _, s := range l.open {
		s = s.onNewSide(offset)
		if s.first <= last && s.last >= first {
			shown = append(shown, s)
		}
	}
	slices.SortFunc(shown, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	for _, s := range shown {
		if s.first > first {
			l.gap(first, s.first-1, nextHunk)
			first = s.first
		}
		for ; first <= min(s.last, last); first++ {
			line := &model.Line{Old: first + offset, New: first, Text: l.file.source.raw(first)}
			l.code(row{kind: sameRow, old: line, new: line})
		}
	}
	return first
}

func (l *layout) gap(first, last, nextHunk int) {
	l.rows = append(l.rows, row{kind: gapRow, first: int32(first), last: int32(last), index: int32(nextHunk)})
}

func (l *layout) hunk(index int) {
	h := l.file.Hunks[index]
	rows := l.joinMoves(l.withOrigins(h, hunkRows(h.Lines, l.change)))
	if l.hideWhole(h, rows) {
		return
	}
	if first := slices.IndexFunc(rows, func(r row) bool { return r.kind != sameRow }); first >= 0 {
		rows[first].startsHunk = true
	} else if l.HideWhitespace && !l.file.newSideOnly && !l.wanted(h) {
		l.rows = append(l.rows, row{kind: spacingRow, index: int32(index)})
		return
	}
	for _, r := range rows {
		l.code(r)
	}
}

// wanted reports whether a block or the user asks for any line of a hunk.
func (l *layout) wanted(h model.Hunk) bool {
	for key := range l.waiting {
		if h.Holds(key.side, key.line) {
			return true
		}
	}
	return slices.ContainsFunc(l.open, func(s span) bool {
		return h.Holds(s.side, s.first) || (s.first <= h.NewStart && s.last >= h.NewStart)
	})
}

// code adds a row of code and the blocks that wait for it.
func (l *layout) code(r row) {
	if l.file.newSideOnly && r.kind == sameRow && !l.file.hasBlockOnOld(r.old.Old) {
		r.old = nil
	}
	l.rows = append(l.rows, r)
	for _, side := range sides {
		key := lineKey{side, r.number(side)}
		l.largest = max(l.largest, key.line)
		for _, index := range l.waiting[key] {
			l.rows = append(l.rows, row{kind: blockRow, index: index})
		}
		delete(l.waiting, key)
	}
}

func allCRLF(hunks []model.Hunk) bool {
	for _, h := range hunks {
		if slices.ContainsFunc(h.Lines, func(l model.Line) bool { return !l.NoNewline && !strings.HasSuffix(l.Text, "\r") }) {
			return false
		}
	}
	return true
}
