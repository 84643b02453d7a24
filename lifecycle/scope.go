package lifecycle

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/outline"
)

// blockReach bounds the search for the ends of an indented block.
const blockReach = 60

// scopeDigest stands for the function around some lines, or for the lines alone
// when they are in none.
func (d *document) scopeDigest(at span) string {
	return blank.addLines(site{d, d.scope(at)}.text()).String()
}

func (d *document) scope(at span) span {
	if d.whole() && outline.Knows(d.path) {
		return d.function(at)
	}
	return d.block(at)
}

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
