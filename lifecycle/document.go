package lifecycle

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// gap stands for the lines between two hunks. No line of a file can equal it.
const gap = "\n"

// A document is one side of a file, as far as it is known.
type document struct {
	path  string
	side  model.Side
	lines []string
	// numbers holds each line's number when only the hunks are known.
	numbers []int
	// partial marks a stretch cut from a file, whose numbers mean nothing.
	partial bool

	// The rest is worked out on first use.
	sums   []digest
	places map[digest][]int
	gaps   []int
}

// A span is a half-open range of indexes into a document's lines.
type span struct{ from, to int }

func (s span) len() int { return s.to - s.from }

func (s Snapshot) read(file model.File, side model.Side) *document {
	doc := &document{path: file.Path, side: side}
	if file.Binary || !file.Exists(side) {
		return doc
	}
	if s.Content != nil {
		if content, ok := s.Content(file.Path, side); ok {
			doc.lines = diff.SplitLines(content)
			return doc
		}
	}
	doc.numbers = []int{}
	for _, h := range file.Hunks {
		for _, l := range h.Lines {
			if number := l.Number(side); number > 0 {
				doc.append(number, l.Text)
			}
		}
	}
	return doc
}

func (d *document) append(number int, text string) {
	next := 1
	if len(d.numbers) > 0 {
		next = d.numbers[len(d.numbers)-1] + 1
	}
	if number > next {
		d.numbers = append(d.numbers, next)
		d.lines = append(d.lines, gap)
	}
	d.numbers = append(d.numbers, number)
	d.lines = append(d.lines, text)
}

func (d *document) whole() bool { return d.numbers == nil }

func (d *document) number(index int) int {
	if d.whole() {
		return index + 1
	}
	return d.numbers[index]
}

// span finds an inclusive range of line numbers, if all of it is known.
func (d *document) span(start, line int) (span, bool) {
	if d.whole() {
		return span{start - 1, line}, start >= 1 && start <= line && line <= len(d.lines)
	}
	from, hasStart := slices.BinarySearch(d.numbers, start)
	last, hasLast := slices.BinarySearch(d.numbers, line)
	endsKnown := hasStart && hasLast && from <= last
	return span{from, last + 1}, endsKnown && !slices.Contains(d.lines[from:last+1], gap)
}

// digests returns each line's digest.
func (d *document) digests() []digest {
	if d.sums == nil {
		d.sums = digests(d.lines)
	}
	return d.sums
}

// find returns the indexes of the lines with a digest, in order.
func (d *document) find(sum digest) []int {
	if d.places == nil {
		d.places = make(map[digest][]int, len(d.lines))
		// Most lines occur once, and share one array for their indexes.
		indexes := make([]int, len(d.lines))
		for i, sum := range d.digests() {
			if d.lines[i] == gap {
				continue
			}
			if earlier, ok := d.places[sum]; ok {
				d.places[sum] = append(earlier, i)
			} else {
				indexes[i] = i
				d.places[sum] = indexes[i : i+1 : i+1]
			}
		}
	}
	return d.places[sum]
}

// hasGap reports whether some lines within a span are unknown.
func (d *document) hasGap(in span) bool {
	if d.gaps == nil {
		d.gaps = []int{}
		for i, line := range d.lines {
			if line == gap {
				d.gaps = append(d.gaps, i)
			}
		}
	}
	next, _ := slices.BinarySearch(d.gaps, in.from)
	return next < len(d.gaps) && d.gaps[next] < in.to
}

// hasOnce reports whether exactly one line has a digest.
func (d *document) hasOnce(sum digest) bool { return len(d.find(sum)) == 1 }

// holds reports whether the lines from an index on have these digests.
func (d *document) holds(from int, sums []digest) bool {
	to := from + len(sums)
	if from < 0 || to > len(d.lines) {
		return false
	}
	return slices.Equal(d.digests()[from:to], sums) && !slices.Contains(d.lines[from:to], gap)
}

// around widens a span by up to n known lines each way. It stops at a minified
// line, which every finding near it would otherwise copy.
func (d *document) around(at span, n int) span {
	const longestContext = 16 << 10
	ordinary := func(line string) bool { return line != gap && len(line) <= longestContext }
	wide := at
	for wide.from > max(at.from-n, 0) && ordinary(d.lines[wide.from-1]) {
		wide.from--
	}
	for wide.to < min(at.to+n, len(d.lines)) && ordinary(d.lines[wide.to]) {
		wide.to++
	}
	return wide
}

// slice is part of a document as a document of its own.
func (d *document) slice(part span) *document {
	return &document{path: d.path, side: d.side, lines: d.lines[part.from:part.to], partial: true}
}

// count is how many times a run of lines occurs.
func (d *document) count(sums []digest) (n int) {
	for _, from := range d.find(sums[0]) {
		if d.holds(from, sums) {
			n++
		}
	}
	return n
}

func (d *document) anchor(key string, at span) model.Anchor {
	wide := d.around(at, contextLines)
	scope := d.scope(at)
	heading := ""
	if scope != at {
		heading = strings.Clone(clip(d.lines[scope.from]))
	}
	return model.Anchor{
		Path: d.path, Side: d.side, Snapshot: key,
		StartLine: d.number(at.from), Line: d.number(at.to - 1),
		Before: copyLines(d.lines[wide.from:at.from]),
		Text:   copyLines(d.lines[at.from:at.to]),
		After:  copyLines(d.lines[at.to:wide.to]),
		Scope:  emptyDigest.addLines(d.lines[scope.from:scope.to]).String(), Heading: heading,
	}
}

// copyLines lets an anchor outlive its file without keeping all of it alive.
func copyLines(lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	return strings.Split(strings.Clone(strings.Join(lines, "\n")), "\n") // Join does not copy a lone line
}
