package diffview

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gh-grippy/gh-grippy/model"
)

// A query is text to find. Without a capital letter it ignores case.
type query string

// A tally is how many of a file's lines match a query.
type tally struct {
	query query
	lines int
}

// fold lowers text if the query ignores case, keeping every byte's offset.
func (q query) fold(text string) string {
	if strings.ContainsFunc(string(q), unicode.IsUpper) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}

func (q query) matches(line *model.Line) bool {
	return line != nil && strings.Contains(q.fold(line.Text), string(q))
}

func (q query) matchesRow(r row) bool {
	return q.matches(r.line(model.Right)) || (r.kind != sameRow && q.matches(r.line(model.Left)))
}

func (q query) find(text string) []byteRange {
	if q == "" {
		return nil
	}
	var found []byteRange
	text = q.fold(text)
	for from := 0; ; {
		i := strings.Index(text[from:], string(q))
		if i < 0 {
			return found
		}
		found = append(found, byteRange{from + i, from + i + len(q)})
		from += i + len(q)
	}
}

// SetQuery highlights text wherever it is on screen. Empty text ends the search.
func (v *View) SetQuery(text string) {
	v.query = query(text)
	v.drawn.clear()
}

// Query returns the text being searched for.
func (v *View) Query() string { return string(v.query) }

// NextMatch goes to the next line that holds the query (direction 1) or the
// previous (-1), round the end and into folded files. It returns that line's
// rank among the matching lines of the change, and their number.
func (v *View) NextMatch(direction int) (rank, total int) {
	holds := func(f *file) bool {
		if v.matchesIn(f) == 0 {
			return len(f.opened) > 0 && !f.folded
		}
		v.setFolded(f, false)
		v.unfold(f, func(h *hiddenLines) bool { return slices.ContainsFunc(h.lines, v.query.matches) })
		return true
	}
	if v.query == "" || !v.seek(direction, holds, func(_ *file, r row) bool { return v.query.matchesRow(r) }) {
		return 0, 0
	}
	v.showMatch()
	for _, f := range v.files {
		if f.index != v.cursor.file {
			total += v.matchesIn(f)
			continue
		}
		for i, r := range v.rows(f) {
			if v.query.matchesRow(r) {
				total++
			}
			if i == v.cursor.row {
				rank = total
			}
		}
	}
	return rank, total
}

func (v *View) matchesIn(f *file) int {
	if f.matches.query != v.query {
		f.matches = tally{query: v.query}
		for _, h := range f.Hunks {
			for i := range h.Lines {
				if v.query.matches(&h.Lines[i]) {
					f.matches.lines++
				}
			}
		}
	}
	return f.matches.lines
}

// showMatch scrolls until the first match of the cursor's row is in sight.
func (v *View) showMatch() {
	r := v.row(v.cursor)
	v.side = model.Right
	if !v.query.matches(r.line(model.Right)) {
		v.side = model.Left
	}
	text := display(r.line(v.side).Text)
	found := v.query.find(text)
	if len(found) == 0 {
		return
	}
	width := max(v.codeWidth(v.files[v.cursor.file]), 1)
	start := columns(text[:found[0].start])
	end := columns(text[:found[0].end])
	switch {
	case v.options.Wrap:
		v.y = min(v.y, v.height-1-v.margin()-start/width)
	case end >= width:
		v.shift = min(start, end-width*3/4)
	}
	v.drawn.clear()
}
