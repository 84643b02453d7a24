package lifecycle

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/gh-grippy/gh-grippy/model"
)

// A digest is an FNV-1a hash of code without its white space, so that
// re-indented lines and other line ends compare equal. An invalid byte counts
// as U+FFFD, which is what it has become in a stored anchor.
type digest uint64

const blank digest = 14695981039346656037

func (d digest) add(value uint64) digest { return (d ^ digest(value)) * 1099511628211 }

func (d digest) addText(text string) digest {
	for _, r := range text {
		if r > ' ' && r < unicode.MaxASCII || !unicode.IsSpace(r) {
			d = d.add(uint64(r))
		}
	}
	return d
}

func (d digest) String() string { return strconv.FormatUint(uint64(d), 36) }

// fileDigest stands for what a change does to a file, wherever in it that is.
func fileDigest(file model.File) string {
	sum := blank
	for _, h := range file.Hunks {
		for _, l := range h.Lines {
			switch {
			case l.Added():
				sum = sum.add('+').addExact(l)
			case l.Deleted():
				sum = sum.add('-').addExact(l)
			}
		}
	}
	if len(file.Hunks) == 0 && file.NewBlob != file.OldBlob {
		sum = sum.addText(file.NewBlob)
	}
	if file.OldMode != "" && file.NewMode != "" && file.OldMode != file.NewMode {
		sum = sum.addText(file.NewMode)
	}
	return sum.String()
}

func (d digest) addExact(line model.Line) digest {
	for i := range len(line.Text) {
		d = d.add(uint64(line.Text[i]))
	}
	if line.NoNewline {
		return d
	}
	return d.add('\n')
}

// scopeReach bounds the search for the ends of a function.
const scopeReach = 60

// scopeDigest stands for the function around some lines. Without a parser that
// is the lines out to the nearest unindented one each way.
func (d *document) scopeDigest(at span) string {
	limit, scope := d.around(at, scopeReach), at
	for scope.from > limit.from && (indented(d.lines[scope.from]) || closes(d.lines[scope.from])) {
		scope.from--
	}
	for scope.to < limit.to && (indented(d.lines[scope.to]) || closes(d.lines[scope.to])) {
		scope.to++
	}
	sum := blank
	for _, line := range d.lines[scope.from:scope.to] {
		sum = sum.addText(line)
	}
	return sum.String()
}

func indented(line string) bool { return line == "" || line[0] <= ' ' }

// closes reports a line that only opens or closes the block of another.
func closes(line string) bool { return strings.IndexAny(line, "{})]") == 0 }
