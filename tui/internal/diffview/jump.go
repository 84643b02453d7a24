package diffview

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// jump takes the cursor to a row, and scrolls only if that is not well in sight.
func (v *View) jump(to position) {
	y := v.height / 4
	for _, p := range v.frame() {
		if p.position == to && p.y < v.height*2/3 {
			y = p.y
		}
	}
	v.put(placed{to, y})
	v.pan(-v.shift)
	v.keepInside(v.margin(), 0)
	v.settle()
}

// Top goes to the start of the change.
func (v *View) Top() { v.goToHeader(0) }

// Bottom goes to the end of the change.
func (v *View) Bottom() {
	if v.empty() {
		return
	}
	last := len(v.files) - 1
	v.put(placed{position{last, len(v.rows(v.files[last])) - 1}, v.height - 1})
	v.advance(-1)
	v.settle()
}

// GoToFile brings a file's header to the top of the screen.
func (v *View) GoToFile(index int) {
	if index >= 0 && index < len(v.all) {
		v.admit(v.all[index])
		v.goToHeader(v.all[index].index)
	}
}

func (v *View) goToHeader(index int) {
	if index < len(v.files) {
		v.put(placed{position{index, 0}, 0})
		v.settle()
	}
}

// NextFile goes to the next file (direction 1), or back (-1) to the start of
// this one or the one before. It reports whether there was one.
func (v *View) NextFile(direction int) bool {
	index := v.cursor.file + direction
	if direction < 0 && v.cursor.row > 0 {
		index++
	}
	for ; index >= 0 && index < len(v.files); index += direction {
		if !v.files[index].unused() {
			v.goToHeader(index)
			return true
		}
	}
	return false
}

// NextHunk goes to the first changed line of the next hunk (direction 1) or the
// previous (-1), and reports whether there was one.
func (v *View) NextHunk(direction int) bool {
	if v.empty() {
		return false
	}
	for p, ok := v.step(v.cursor, direction); ok; p, ok = v.step(p, direction) {
		if v.row(p).startsHunk {
			v.jump(p)
			return true
		}
	}
	return false
}

// NextBlock goes to the next block that is a stop (direction 1) or the previous
// (-1), round the end of the change if need be. It reports whether there is any.
func (v *View) NextBlock(direction int) bool {
	return v.seek(direction,
		func(f *file) bool { return slices.ContainsFunc(f.blocks, func(b Block) bool { return b.Stop }) },
		func(f *file, r row) bool { return r.kind == blockRow && f.blocks[r.index].Stop })
}

// seek goes round the change to the nearest wanted row. It lays out and unfolds
// only files that hold one.
func (v *View) seek(direction int, holds func(*file) bool, wanted func(*file, row) bool) bool {
	if v.empty() {
		return false
	}
	count := len(v.files)
	for turn := 0; turn <= count; turn++ {
		f := v.files[(v.cursor.file+turn*direction+count)%count]
		if !holds(f) {
			continue
		}
		v.setFolded(f, false)
		rows := v.rows(f)
		i := 0
		if turn == 0 {
			i = v.cursor.row + direction
		} else if direction < 0 {
			i = len(rows) - 1
		}
		for ; i >= 0 && i < len(rows); i += direction {
			if wanted(f, rows[i]) {
				v.jump(position{f.index, i})
				return true
			}
		}
	}
	return false
}

// GoToBlock puts the cursor on a block, and reports whether there is such a one.
func (v *View) GoToBlock(id string) bool {
	for _, f := range v.all {
		if i := slices.IndexFunc(f.blocks, func(b Block) bool { return b.ID == id }); i >= 0 {
			v.reach(f, blockSpot(f.blocks[i]), anywhere)
			return true
		}
	}
	return false
}

// Reveal goes to the lines of an anchor and highlights them until the next
// Reveal or ClearSelection. It does nothing if their file is not in the change.
func (v *View) Reveal(a model.Anchor) {
	if f := v.byPath[a.Path]; f != nil && !f.unused() {
		v.highlight = a
		v.reach(f, lineSpot(a.Side, spanOf(a).first), anywhere)
	}
}

// anywhere lets reach choose the screen row.
const anywhere = -1

// A destination is a spot, and the screen row to show it on.
type destination struct {
	spot
	y int
}

// resume finishes a move that was waiting for more of a file.
func (v *View) resume(f *file) {
	if v.awaited != nil && v.cursor.file == f.index {
		v.reach(f, v.awaited.spot, v.awaited.y)
	}
}

// reach takes the cursor to a spot, opening whatever hides it. If the file has
// not arrived, the cursor waits on its header.
func (v *View) reach(f *file, to spot, y int) {
	v.admit(f)
	if !f.loaded {
		v.put(placed{position{f.index, 0}, 0})
		v.awaited = &destination{to, y}
		return
	}
	if to.kind != headerRow {
		v.setFolded(f, false)
	}
	if f.newSideOnly && to.side == model.Left && to.kind != blockRow {
		v.change(f, func() { f.newSideOnly = false })
	}
	to = f.relocate(to)
	hidden := to.kind == sameRow && !f.inOneHunk(span{to.side, to.line, to.line})
	if hidden {
		v.open(f, span{to.side, to.line - blockContext, to.line + blockContext})
	}
	if to.kind == sameRow {
		v.unfold(f, func(h *hiddenLines) bool { return h.holds(to.side, to.line) })
	}
	if to.side != "" {
		v.side = to.side
	}
	if at := (position{f.index, v.find(f, to)}); y == anywhere {
		v.jump(at)
	} else {
		v.put(placed{at, y})
		v.keepInside(0, 0)
	}
	if hidden && f.source.state == unread {
		v.awaited = &destination{to, v.y}
	}
}
