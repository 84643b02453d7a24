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
	a := newSide(before)
	b := newSide(after)
	markChanges(a, b)
	a.slide(b)
	b.slide(a)

	var edits []Edit
	var i, j int
	for i <= len(before) {
		e := Edit{OldStart: i, OldEnd: a.runEnd(i), NewStart: j, NewEnd: b.runEnd(j)}
		if e.OldEnd > i || e.NewEnd > j {
			edits = append(edits, e)
		}
		// An unchanged line follows on both sides.
		i = e.OldEnd + 1
		j = e.NewEnd + 1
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
// Both sides have equally many, and the nth of one is opposite the nth of the other.
type run struct {
	side
	start, end int
}

func firstRun(s side) *run { return &run{side: s, end: s.runEnd(0)} }

func (r *run) next() {
	r.start = r.end + 1
	r.end = r.runEnd(r.start)
}

func (r *run) previous() {
	r.end = r.start - 1
	r.start = r.runStart(r.end)
}

func (r *run) size() int { return r.end - r.start }

// up moves the run one line up if that describes the same change, joining a
// run that it meets.
func (r *run) up(opposite *run) bool {
	if r.start == 0 || r.lines[r.start-1] != r.lines[r.end-1] {
		return false
	}
	r.changed[r.start-1] = true
	r.changed[r.end-1] = false
	r.start = r.runStart(r.start - 1)
	r.end--
	opposite.previous()
	return true
}

// down is up in the other direction.
func (r *run) down(opposite *run) bool {
	if r.end == len(r.lines) || r.lines[r.start] != r.lines[r.end] {
		return false
	}
	r.changed[r.start] = false
	r.changed[r.end] = true
	r.start++
	r.end = r.runEnd(r.end + 1)
	opposite.next()
	return true
}

// slide places the runs that repeated lines let sit in several places, so
// that an added function does not begin with its neighbour's closing brace.
func (s side) slide(other side) {
	r := firstRun(s)
	opposite := firstRun(other)
	for r.start < len(s.lines) {
		if r.size() > 0 {
			r.moveToBest(opposite)
		}
		r.next()
		opposite.next()
	}
}

// moveToBest moves the run to its cheapest place, the lowest of several.
func (r *run) moveToBest(opposite *run) {
	var best, bestCost int
	for size := 0; size != r.size(); { // again whenever it joined another run
		size = r.size()
		for r.up(opposite) {
			continue
		}
		best = r.end
		bestCost = r.cost(opposite)
		for r.down(opposite) {
			if cost := r.cost(opposite); cost <= bestCost {
				best = r.end
				bestCost = cost
			}
		}
	}
	for r.end > best {
		r.up(opposite)
	}
}

// cost is lowest opposite a change on the other side, where the two read as a
// replacement, and then where the run's edges fall between blocks.
func (r *run) cost(opposite *run) int {
	if opposite.size() > 0 {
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
