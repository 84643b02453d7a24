package diff

// searchDepth bounds one search for a shortest path. Beyond it the furthest
// point reached will do, which keeps shuffled files from taking quadratic time.
const searchDepth = 512

// markChanges marks the lines outside a longest common subsequence, by the
// linear-space method of Myers' "An O(ND) Difference Algorithm" (1986).
func markChanges(a, b side) {
	ids := make(map[string]int32, len(a.lines))
	for _, line := range a.lines {
		if _, known := ids[line]; !known {
			ids[line] = int32(len(ids))
		}
	}
	// A line that one side lacks is changed for certain, so the search skips it.
	var x, y []candidate
	shared := make([]bool, len(ids))
	for j, line := range b.lines {
		b.changed[j] = true
		if id, known := ids[line]; known {
			shared[id] = true
			y = append(y, candidate{id, int32(j)})
		}
	}
	for i, line := range a.lines {
		a.changed[i] = true
		if id := ids[line]; shared[id] {
			x = append(x, candidate{id, int32(i)})
		}
	}
	diagonals := 2*min(searchDepth, len(x)+len(y)) + 3
	m := matcher{a: a, b: b, forward: make([]int, diagonals), backward: make([]int, diagonals)}
	m.match(x, y)
}

// A candidate is a line whose text, numbered by id, occurs on both sides.
type candidate struct{ id, index int32 }

type matcher struct {
	a, b side
	// How far along x each diagonal has come from either end, or -1.
	forward, backward []int
}

func (m *matcher) match(x, y []candidate) {
	for {
		for len(x) > 0 && len(y) > 0 && m.keep(x[0], y[0]) {
			x = x[1:]
			y = y[1:]
		}
		for len(x) > 0 && len(y) > 0 && m.keep(x[len(x)-1], y[len(y)-1]) {
			x = x[:len(x)-1]
			y = y[:len(y)-1]
		}
		if len(x) == 0 || len(y) == 0 {
			return
		}
		i, j := m.split(x, y)
		m.match(x[:i], y[:j])
		x = x[i:]
		y = y[j:]
	}
}

// keep marks two lines as unchanged if they are equal.
func (m *matcher) keep(p, q candidate) bool {
	if p.id != q.id {
		return false
	}
	m.a.changed[p.index] = false
	m.b.changed[q.index] = false
	return true
}

// split finds a point in the middle of a shortest path through x and y, which
// differ in their first and in their last lines.
func (m *matcher) split(x, y []candidate) (int, int) {
	depth := min(searchDepth, len(x)+len(y))
	zero := depth + 1 // the index of diagonal 0
	delta := len(x) - len(y)
	for k := range 2*depth + 3 {
		m.forward[k] = -1
		m.backward[k] = -1
	}
	m.forward[zero] = 0
	m.backward[zero] = 0

	var furthestI, furthestJ int
	for d := 1; d <= depth; d++ {
		for k := -d; k <= d; k += 2 {
			i := step(m.forward, zero+k, len(x), len(y)+k)
			if i < 0 {
				continue
			}
			end := min(len(x), len(y)+k)
			for i < end && x[i].id == y[i-k].id {
				i++
			}
			m.forward[zero+k] = i
			if reached(m.backward, zero+delta-k, depth) >= max(len(x)-i, 0) {
				return i, i - k
			}
			if 2*i-k > furthestI+furthestJ {
				furthestI = i
				furthestJ = i - k
			}
		}
		if i, j, met := m.searchBackward(x, y, d, depth); met {
			return i, j
		}
	}
	return furthestI, furthestJ
}

// searchBackward takes the search from the far end to depth d, and says where it
// met the search from the start, if it did.
func (m *matcher) searchBackward(x, y []candidate, d, depth int) (int, int, bool) {
	zero := depth + 1
	delta := len(x) - len(y)
	for k := -d; k <= d; k += 2 {
		i := step(m.backward, zero+k, len(x), len(y)+k)
		if i < 0 {
			continue
		}
		end := min(len(x), len(y)+k)
		for i < end && x[len(x)-1-i].id == y[len(y)-1-i+k].id {
			i++
		}
		m.backward[zero+k] = i
		if reached(m.forward, zero+delta-k, depth) >= len(x)-i {
			return len(x) - i, len(y) - i + k, true
		}
	}
	return 0, 0, false
}

// step is the furthest point on a diagonal after one more edit. The limits are
// where the diagonal leaves x and y.
func step(front []int, diagonal, xLimit, yLimit int) int {
	best := front[diagonal]
	if i := front[diagonal-1]; i >= 0 && i < xLimit {
		best = max(best, i+1)
	}
	if i := front[diagonal+1]; i <= yLimit {
		best = max(best, i)
	}
	return best
}

func reached(front []int, diagonal, depth int) int {
	if diagonal < 1 || diagonal > 2*depth+1 {
		return -1
	}
	return front[diagonal]
}
