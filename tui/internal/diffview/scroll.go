package diffview

import "github.com/gh-grippy/gh-grippy/model"

const (
	// scrollMargin is the number of lines kept in sight beyond the cursor.
	scrollMargin = 3
	// sidewaysStep is the number of cells that one key scrolls.
	sidewaysStep = 16
)

// A position is a row of a file.
type position struct{ file, row int }

// A placed row has the screen row of its first line.
type placed struct {
	position
	y int
}

func (v *View) empty() bool { return len(v.files) == 0 }

// step returns the row after p (direction 1) or before it (-1).
func (v *View) step(p position, direction int) (position, bool) {
	if next := p.row + direction; next >= 0 && next < len(v.rows(v.files[p.file])) {
		return position{p.file, next}, true
	}
	switch next := p.file + direction; {
	case next < 0 || next >= len(v.files):
		return p, false
	case direction < 0:
		return position{next, len(v.rows(v.files[next])) - 1}, true
	default:
		return position{next, 0}, true
	}
}

func (v *View) neighbour(p placed, direction int) (placed, bool) {
	next, ok := v.step(p.position, direction)
	switch {
	case !ok:
		return p, false
	case direction < 0:
		return placed{next, p.y - v.heightOf(next)}, true
	default:
		return placed{next, p.y + v.heightOf(p.position)}, true
	}
}

func (v *View) heightOf(p position) int {
	r := v.row(p)
	wraps := v.options.Wrap && (r.isCode() || r.kind == originRow)
	if r.kind == blockRow || wraps {
		return len(v.draw(p, frameState{}))
	}
	return 1
}

// frame lists the rows on screen. It pulls the view up if that would otherwise
// begin before the change does.
func (v *View) frame() []placed {
	if v.empty() {
		return nil
	}
	p := placed{v.cursor, v.y}
	more := true
	for more && p.y > 0 {
		p, more = v.neighbour(p, -1)
	}
	v.slack = max(min(v.slack, p.y), 0)
	if p.y > v.slack {
		v.y -= p.y - v.slack
		p.y = v.slack
	}
	rows := make([]placed, 0, v.height)
	for more = true; more && p.y < v.height; p, more = v.neighbour(p, 1) {
		rows = append(rows, p)
	}
	return rows
}

// settle pulls the view down if the change ends above the bottom of the screen.
func (v *View) settle() {
	if rows := v.frame(); len(rows) > 0 {
		last := rows[len(rows)-1]
		v.y += max(0, v.height-last.y-v.heightOf(last.position))
		v.frame()
	}
}

// CursorInFull reports whether every line of the cursor's row is on screen.
func (v *View) CursorInFull() bool {
	return !v.empty() && v.y >= v.highestRow() && v.y+v.heightOf(v.cursor) <= v.height
}

// highestRow is the highest screen row for the cursor: the first belongs to the header.
func (v *View) highestRow() int {
	if v.cursor.row == 0 || v.height < 2 {
		return 0
	}
	return 1
}

// keepInside scrolls until the cursor's row is on screen, with the given lines
// above and below it as far as they fit. A taller row shows its beginning.
func (v *View) keepInside(above, below int) {
	if v.empty() {
		return
	}
	lowest := v.height - v.heightOf(v.cursor)
	v.y = min(v.y, lowest-below)
	v.y = max(v.y, min(v.highestRow()+above, lowest), v.highestRow())
}

func (v *View) margin() int { return min(scrollMargin, v.height/5) }

// skips reports whether the cursor passes over a row without resting on it.
func (v *View) skips(r row) bool {
	return r.kind == endRow || (v.selecting && r.kind == blockRow)
}

// advance moves the cursor to the next row that it can rest on, without scrolling.
func (v *View) advance(direction int) bool {
	p, ok := v.neighbour(placed{v.cursor, v.y}, direction)
	for ok && v.skips(v.row(p.position)) {
		p, ok = v.neighbour(p, direction)
	}
	if !ok || (v.selecting && p.file != v.cursor.file) {
		return false
	}
	v.put(p)
	return true
}

// put is the one way in which the user moves the cursor.
func (v *View) put(p placed) {
	if p.file != v.cursor.file {
		v.selecting = false
		v.selected = 0
	}
	v.cursor = p.position
	v.y = p.y
	v.awaited = nil
}

// Move takes the cursor one row down (direction 1) or up (-1). A row that is
// not all on screen scrolls into sight first.
func (v *View) Move(direction int) {
	switch {
	case v.empty():
		return
	case direction > 0 && v.y+v.heightOf(v.cursor) > v.height, direction < 0 && v.y < v.highestRow():
		v.y -= direction
	case !v.advance(direction):
		return
	case direction > 0:
		v.keepInside(0, v.margin())
	default:
		v.keepInside(v.margin(), 0)
		v.y = min(v.y, v.height-v.heightOf(v.cursor)) // enter a tall row at its end
	}
	v.settle()
}

// Page scrolls by a share of the screen, down if positive, and takes the cursor along.
func (v *View) Page(share float64) {
	if v.empty() {
		return
	}
	v.frame()
	stay := min(max(v.y, 1), v.height-1)
	v.y -= int(share * float64(max(v.height-2, 2)))
	v.follow(stay, stay)
	v.settle()
	if v.heightOf(v.cursor) < v.height {
		v.keepInside(0, 0)
	}
}

// Scroll moves the view by lines, and the cursor only if it would be left behind.
func (v *View) Scroll(lines int) {
	if v.empty() {
		return
	}
	v.y -= lines
	v.settle()
	v.follow(1, v.height-1)
	v.settle()
}

// follow moves the cursor until its row touches the screen rows from top to bottom.
func (v *View) follow(top, bottom int) {
	for more := true; more && v.y+v.heightOf(v.cursor) <= top; {
		more = v.advance(1)
	}
	for more := true; more && v.y > bottom; {
		more = v.advance(-1)
	}
	v.keepInSight()
}

// keepInSight scrolls no more than it takes for a line of the cursor's row to show.
func (v *View) keepInSight() {
	v.y = max(min(v.y, v.height-1), v.highestRow()+1-v.heightOf(v.cursor))
}

// Sideways scrolls right (direction 1) or left (-1). In the split view it first
// takes the cursor to that half.
func (v *View) Sideways(direction int) {
	split := !v.empty() && v.splits(v.files[v.cursor.file])
	switch {
	case split && direction > 0 && v.side == model.Left:
		v.side = model.Right
	case split && direction < 0 && v.shift == 0:
		v.side = model.Left
	default:
		v.pan(direction * sidewaysStep)
	}
}

func (v *View) pan(cells int) {
	if v.options.Wrap || (cells > 0 && !v.anyLineCut()) {
		return
	}
	v.shift = max(v.shift+cells, 0)
	v.drawn.clear()
}

func (v *View) anyLineCut() bool {
	for _, p := range v.frame() {
		for _, side := range sides {
			line := v.row(p.position).line(side)
			if line != nil && columns(display(line.Text)) > v.shift+v.codeWidth(v.files[p.file]) {
				return true
			}
		}
	}
	return false
}
