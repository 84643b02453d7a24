package lint

import (
	"bytes"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

// An extent is a region given by its distance from the start of the file.
type extent struct {
	offset, length int
	bytes          bool // or else it counts characters
}

// A source is the text of one file, for turning a tool's places into ours.
type source struct {
	text     string // without a byte-order mark
	known    bool
	marked   bool
	notebook bool
	// oddBreaks is set when it has line ends that some tools count and git does not.
	oddBreaks bool
	lines     func() []lineStart
}

// A lineStart is how much of a file lies before one of its lines.
type lineStart struct{ bytes, utf16Units, codePoints int }

func newSource(name string, content []byte, known bool) *source {
	content, marked := bytes.CutPrefix(content, []byte(diff.ByteOrderMark))
	s := &source{text: string(content), known: known, marked: marked, notebook: strings.EqualFold(path.Ext(name), ".ipynb")}
	loneReturns := strings.Count(s.text, "\r") > strings.Count(s.text, "\r\n")
	s.oddBreaks = loneReturns || strings.Contains(s.text, "\u2028") || strings.Contains(s.text, "\u2029")
	s.lines = sync.OnceValue(func() []lineStart {
		starts := []lineStart{{}}
		var at lineStart
		for i, r := range s.text {
			at.utf16Units += utf16Units.width(r)
			at.codePoints++
			if r == '\n' {
				at.bytes = i + 1
				starts = append(starts, at)
			}
		}
		return starts
	})
	return s
}

// settle gives a result and its fix by line and column, and marks a fix whose
// place is in doubt. It reports false when the result lies outside the file.
func (s *source) settle(r result) (result, bool) {
	if s.notebook {
		// ruff counts lines within a cell, and does not say which cell.
		r.cellLine = r.at.startLine
		r.at = region{}
		r.fix.doubtful = true
		return r, true
	}
	if r.extent != nil {
		at, ok := s.region(*r.extent, r.fix.unit)
		switch {
		case r.at.startLine > 0:
			// They differ when the tool saw other line ends than git stores.
			sameStart := at.startLine == r.at.startLine && (r.at.startColumn == 0 || at.startColumn == r.at.startColumn)
			r.fix.doubtful = r.fix.doubtful || (!sameStart && r.fix.hasExtents())
		case ok:
			r.at = at
		case s.known:
			return r, false
		}
	}
	r.fix = s.settleFix(r.fix)
	return r, true
}

func (s *source) settleFix(f fix) fix {
	f.edits = slices.Clone(f.edits)
	for i, e := range f.edits {
		certain := !s.oddBreaks
		if e.at.startLine == 0 && e.extent != nil {
			f.edits[i].at, certain = s.region(*e.extent, f.unit)
			// With a mark, the bytes on disk may be UTF-16's.
			certain = certain && (!e.extent.bytes || !s.marked)
		}
		f.doubtful = f.doubtful || !certain
	}
	return f
}

// region turns an extent into lines, and columns that count in a unit.
func (s *source) region(e extent, columns unit) (region, bool) {
	if !s.known || e.length < 0 {
		return region{}, false
	}
	counts := columns
	if e.bytes {
		counts = utf8Bytes
		if s.marked {
			e.offset = max(e.offset-len(diff.ByteOrderMark), 0)
		}
	}
	var at region
	var hasStart, hasEnd bool
	at.startLine, at.startColumn, hasStart = s.position(e.offset, counts, columns)
	at.endLine, at.endColumn, hasEnd = s.position(e.offset+e.length, counts, columns)
	if !hasStart || !hasEnd {
		return region{}, false
	}
	return at, true
}

func (s *source) position(offset int, counts, columns unit) (line, column int, ok bool) {
	starts := s.lines()
	line = sort.Search(len(starts), func(i int) bool { return starts[i].in(counts) > offset })
	if line == 0 {
		return 0, 0, false
	}
	left := offset - starts[line-1].in(counts)
	column = 1
	for rest := s.text[starts[line-1].bytes:]; left > 0 && rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
		left -= counts.width(r)
		column += columns.width(r)
	}
	return line, column, left == 0
}

func (l lineStart) in(u unit) int {
	switch u {
	case utf8Bytes:
		return l.bytes
	case codePoints:
		return l.codePoints
	}
	return l.utf16Units
}
