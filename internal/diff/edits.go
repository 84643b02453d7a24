package diff

import "strings"

// An Edit replaces before[OldStart:OldEnd] with after[NewStart:NewEnd].
type Edit struct {
	OldStart, OldEnd int
	NewStart, NewEnd int
}

// Edits returns, in order, the edits that turn one list of lines into another.
// They change as few lines as possible, unless finding those would take more
// than about linear time.
func Edits(before, after []string) []Edit {
	a, b := newSide(before), newSide(after)
	markChanges(a, b)
	a.slide(b)
	b.slide(a)

	var edits []Edit
	for i, j := 0, 0; i <= len(before); i, j = i+1, j+1 {
		e := Edit{OldStart: i, OldEnd: a.runEnd(i), NewStart: j, NewEnd: b.runEnd(j)}
		if e.OldEnd > i || e.NewEnd > j {
			edits = append(edits, e)
		}
		i, j = e.OldEnd, e.NewEnd
	}
	return edits
}

// A side is one version of a file, and which of its lines the other lacks.
type side struct {
	lines   []string
	changed []bool
}

func newSide(lines []string) side { return side{lines, make([]bool, len(lines))} }

// runEnd is the end of the run of changed lines that begins at start.
func (s side) runEnd(start int) int {
	for start < len(s.lines) && s.changed[start] {
		start++
	}
	return start
}

// runStart is the start of the run of changed lines that ends at end.
func (s side) runStart(end int) int {
	for end > 0 && s.changed[end-1] {
		end--
	}
	return end
}

// A run is a stretch of changed lines, possibly empty, between unchanged ones.
// Both sides have equally many, and the nth of one faces the nth of the other.
type run struct {
	side
	start, end int
}

func (r *run) next()     { r.start, r.end = r.end+1, r.runEnd(r.end+1) }
func (r *run) previous() { r.start, r.end = r.runStart(r.start-1), r.start-1 }
func (r *run) size() int { return r.end - r.start }

// up moves the run one line up if that describes the same change, joining a
// run that it meets.
func (r *run) up(facing *run) bool {
	if r.start == 0 || r.lines[r.start-1] != r.lines[r.end-1] {
		return false
	}
	r.changed[r.start-1], r.changed[r.end-1] = true, false
	r.start, r.end = r.runStart(r.start-1), r.end-1
	facing.previous()
	return true
}

// down is up in the other direction.
func (r *run) down(facing *run) bool {
	if r.end == len(r.lines) || r.lines[r.start] != r.lines[r.end] {
		return false
	}
	r.changed[r.start], r.changed[r.end] = false, true
	r.start, r.end = r.start+1, r.runEnd(r.end+1)
	facing.next()
	return true
}

// slide settles the runs that repeated lines let sit in several places, so
// that an added function does not begin with its neighbour's closing brace.
func (s side) slide(other side) {
	r, facing := &run{s, 0, s.runEnd(0)}, &run{other, 0, other.runEnd(0)}
	for r.start < len(s.lines) {
		if r.size() > 0 {
			r.settle(facing)
		}
		r.next()
		facing.next()
	}
}

func (r *run) settle(facing *run) {
	var best, bestCost int
	for size := 0; size != r.size(); { // again whenever it joined another run
		size = r.size()
		for r.up(facing) {
			continue
		}
		best, bestCost = r.end, r.cost(facing)
		for r.down(facing) {
			if cost := r.cost(facing); cost <= bestCost {
				best, bestCost = r.end, cost
			}
		}
	}
	for r.end > best {
		r.up(facing)
	}
}

// cost is lowest opposite a change on the other side, where the two read as a
// replacement, and then where the run's edges fall between blocks.
func (r *run) cost(facing *run) int {
	if facing.size() > 0 {
		return -1
	}
	return r.depth(r.start) + r.depth(r.end)
}

// depth says how deep inside a block the gap above a line is.
func (s side) depth(line int) int {
	if line == 0 || line == len(s.lines) || strings.TrimSpace(s.lines[line-1]) == "" {
		return 0
	}
	text := s.lines[line]
	return 1 + len(text) - len(strings.TrimLeft(text, " \t"))
}
