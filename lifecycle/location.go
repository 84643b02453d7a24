package lifecycle

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// A location is some lines of a document.
type location struct {
	doc *document
	span
}

func (l location) text() []string    { return l.doc.lines[l.from:l.to] }
func (l location) digests() []digest { return l.doc.digests()[l.from:l.to] }

// excerpt makes a location of an anchor's stored lines, for when its file is gone.
func excerpt(a model.Anchor) location {
	doc := &document{path: a.Path, side: a.Side, lines: slices.Concat(a.Before, a.Text, a.After), partial: true}
	return location{doc, span{len(a.Before), len(a.Before) + len(a.Text)}}
}

// keyLine is the offset of the location's line with the most letters.
func (l location) keyLine() (offset int) {
	most := 0
	for i, line := range l.text() {
		if n := letters(line); n > most {
			offset = i
			most = n
		}
	}
	return offset
}

// A neighbour is a line near a location that has letters in it.
type neighbour struct {
	sum     digest
	step    int // -1 above the location, 1 below
	gap     int // lines between it and the location
	letters int
	unique  bool // no other line of its document is the same
}

func (l location) neighbours() []neighbour {
	var near []neighbour
	wide := l.doc.around(l.span, contextLines)
	for i := wide.from; i < wide.to; i++ {
		n := neighbour{sum: l.doc.digests()[i], step: 1, gap: i - l.to}
		if i < l.from {
			n.step = -1
			n.gap = l.from - 1 - i
		}
		if n.gap < 0 {
			continue
		}
		n.letters = letters(l.doc.lines[i])
		if n.letters > 0 {
			n.unique = l.doc.hasOnce(n.sum)
			near = append(near, n)
		}
	}
	return near
}

// beside is the index of the line that is gap lines from a span.
func (s span) beside(step, gap int) int {
	if step < 0 {
		return s.from - 1 - gap
	}
	return s.to + gap
}

// A contextMatch says how well one location's neighbours surround another.
type contextMatch struct {
	score   int // 2 for each neighbour in its exact place, 1 for each nearby
	matched int
	// Only lines that occur once on both sides tell one place from another.
	unique, uniqueLetters int
}

// intact reports whether every neighbour is in its exact place.
func (m contextMatch) intact(neighbours []neighbour) bool { return m.score == 2*len(neighbours) }

func (l location) matchContext(neighbours []neighbour) contextMatch {
	sums := l.doc.digests()
	is := func(n neighbour, gap int) bool {
		i := l.beside(n.step, gap)
		return i >= 0 && i < len(sums) && sums[i] == n.sum
	}
	var total contextMatch
	for _, n := range neighbours {
		score := 0
		if is(n, n.gap) {
			score = 2
		}
		for gap := 0; score == 0 && gap <= n.gap+contextLines; gap++ {
			if is(n, gap) {
				score = 1
			}
		}
		if score == 0 {
			continue
		}
		total.score += score
		total.matched++
		if n.unique && l.doc.hasOnce(n.sum) {
			total.unique++
			total.uniqueLetters += n.letters
		}
	}
	return total
}

// maxAgreement bounds how far out two locations are compared to break a tie.
const maxAgreement = 200

// agreement counts the lines that are the same going out from two locations, up and
// down to the first difference. Reaching the end of both is full agreement.
func agreement(a, b location) (up, down int) {
	count := func(step int) int {
		sumsA := a.doc.digests()
		sumsB := b.doc.digests()
		for gap := range maxAgreement {
			i := a.beside(step, gap)
			j := b.beside(step, gap)
			endA := i < 0 || i >= len(sumsA)
			endB := j < 0 || j >= len(sumsB)
			if endA && endB {
				return maxAgreement
			}
			if endA || endB || sumsA[i] != sumsB[j] {
				return gap
			}
		}
		return maxAgreement
	}
	return count(-1), count(1)
}
