package lifecycle

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/outline"
)

// blockReach bounds the search for the ends of an indented block.
const blockReach = 60

// scope is the function around some lines, or the lines alone when they are in none.
func (d *document) scope(at span) span {
	if d.parsed() {
		return d.function(at)
	}
	return d.block(at)
}

func (d *document) parsed() bool { return d.whole() && !d.partial && outline.Knows(d.path) }

func (d *document) function(at span) span {
	if !d.outlined {
		d.symbols, d.outlined = outline.Parse(d.path, d.lines), true
	}
	symbol, ok := d.symbols.Enclosing(at.from + 1)
	if !ok || symbol.Kind != outline.Function {
		return at
	}
	return span{min(at.from, symbol.Start-1), min(max(at.to, symbol.End), len(d.lines))}
}

// block stands in for a function where there is no parser: the lines out to the
// nearest unindented one each way.
func (d *document) block(at span) span {
	inside := func(i int) bool {
		line := d.lines[i]
		return line == "" || line[0] <= ' ' || strings.IndexAny(line, "{})]") == 0
	}
	limit := d.around(at, blockReach)
	for at.from > limit.from && inside(at.from) {
		at.from--
	}
	for at.to < limit.to && inside(at.to) {
		at.to++
	}
	return at
}

// A family is the function that an anchor's lines were in. Lines that say
// little, such as an error check, are the same code only within that function.
type family struct {
	heading digest // blank when the lines were in no function
	// members holds the letters of each line that occurs once in its document.
	members map[digest]int
	partial bool
}

func familyOf(was site, heading string) family {
	return family{blank.addText(heading), site{was.doc, was.doc.scope(was.span)}.rareLines(), was.doc.partial}
}

func (s site) rareLines() map[digest]int {
	rare := map[digest]int{}
	for i, sum := range s.digests() {
		if n := letters(s.doc.lines[s.from+i]); n > 0 && len(s.doc.find(sum)) == 1 {
			rare[sum] = n
		}
	}
	return rare
}

// holds reports whether a site is in the same function, perhaps renamed, or in
// one that was split off from it.
func (f family) holds(at site) bool {
	scope := site{at.doc, at.doc.scope(at.span)}
	if f.heading == blank || scope.len() > 0 && scope.digests()[0] == f.heading {
		return true
	}
	var ours, theirs, shared int
	for _, n := range f.members {
		ours += n
	}
	for sum, n := range scope.rareLines() {
		theirs += n
		shared += f.members[sum]
	}
	const plenty = telling * 4 / 3
	if shared >= plenty {
		return 2*shared >= min(ours, theirs)
	}
	return !f.partial && shared > 0 && 2*shared >= max(ours, theirs)
}
