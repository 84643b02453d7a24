package lifecycle

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// A site is some lines of a document.
type site struct {
	doc *document
	span
}

func (s site) text() []string    { return s.doc.lines[s.from:s.to] }
func (s site) digests() []digest { return s.doc.digests()[s.from:s.to] }

// excerpt makes a site of an anchor's stored lines, for when its file is gone.
func excerpt(a model.Anchor) site {
	doc := &document{path: a.Path, side: a.Side, lines: slices.Concat(a.Before, a.Text, a.After), partial: true}
	return site{doc, span{len(a.Before), len(a.Before) + len(a.Text)}}
}

// keyLine is the offset of the site's line that says most.
func (s site) keyLine() (offset int) {
	most := 0
	for i, line := range s.text() {
		if n := letters(line); n > most {
			offset, most = i, n
		}
	}
	return offset
}

// A neighbour is a line near a site that has letters in it.
type neighbour struct {
	sum     digest
	step    int // -1 above the site, 1 below
	gap     int // lines between it and the site
	letters int
	rare    bool // no other line of its document is the same
}

func (s site) neighbours() []neighbour {
	var near []neighbour
	wide := s.doc.around(s.span, contextLines)
	for i := wide.from; i < wide.to; i++ {
		n := neighbour{sum: s.doc.digests()[i], step: 1, gap: i - s.to}
		if i < s.from {
			n.step, n.gap = -1, s.from-1-i
		}
		if n.gap < 0 {
			continue
		}
		if n.letters = letters(s.doc.lines[i]); n.letters > 0 {
			n.rare = len(s.doc.find(n.sum)) == 1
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

// A support says how well one site's neighbours surround another.
type support struct {
	score   int // 2 for each neighbour in its exact place, 1 for each nearby
	matched int
	// Only lines that occur once on both sides tell one place from another.
	rare, rareLetters int
}

func (s site) support(neighbours []neighbour) support {
	sums := s.doc.digests()
	is := func(n neighbour, gap int) bool {
		i := s.beside(n.step, gap)
		return i >= 0 && i < len(sums) && sums[i] == n.sum
	}
	var total support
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
		if n.rare && len(s.doc.find(n.sum)) == 1 {
			total.rare++
			total.rareLetters += n.letters
		}
	}
	return total
}

// agreementReach bounds how far out two sites are compared to break a tie.
const agreementReach = 200

// agreement counts the lines that are the same going out from two sites, up and
// down to the first difference. Reaching the end of both is full agreement.
func agreement(a, b site) (up, down int) {
	count := func(step int) int {
		sumsA, sumsB := a.doc.digests(), b.doc.digests()
		for gap := range agreementReach {
			i, j := a.beside(step, gap), b.beside(step, gap)
			endA, endB := i < 0 || i >= len(sumsA), j < 0 || j >= len(sumsB)
			if endA && endB {
				return agreementReach
			}
			if endA || endB || sumsA[i] != sumsB[j] {
				return gap
			}
		}
		return agreementReach
	}
	return count(-1), count(1)
}
