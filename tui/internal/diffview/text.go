package diffview

import (
	"strings"
	"unicode/utf8"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/syntax"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

const tabWidth = 4

// display is a line without its end, as valid UTF-8. Colours, changed words and
// matches all count bytes of this form.
func display(line string) string {
	return strings.ToValidUTF8(strings.TrimSuffix(line, "\r"), string(utf8.RuneError))
}

// A glyph is what one character of a line looks like.
type glyph struct {
	shown        string
	bytes, width int
	symbol       bool // it stands for a character that is unsafe to print
}

func nextGlyph(text string, column int) glyph {
	c := text[0]
	printable := c >= ' ' && c <= '~'
	switch {
	case c == '\t':
		width := tabWidth - column%tabWidth
		return glyph{shown: cells.Spaces(width), bytes: 1, width: width}
	case printable && (len(text) == 1 || text[1] < utf8.RuneSelf):
		return glyph{shown: text[:1], bytes: 1, width: 1}
	}
	cluster, width := cells.First(text)
	if safe := safetext.Line(cluster); safe != cluster {
		return glyph{safe, len(cluster), cells.Width(safe), true}
	}
	if width == 0 { // a mark with nothing to sit on would join the cell before it
		return glyph{"◌" + cluster, len(cluster), cells.Width("◌" + cluster), true}
	}
	return glyph{shown: cluster, bytes: len(cluster), width: width}
}

// columns is the number of cells that text takes at the start of a line.
func columns(text string) int {
	column := 0
	for text != "" {
		g := nextGlyph(text, column)
		text = text[g.bytes:]
		column += g.width
	}
	return column
}

// A codeLine is a line with everything that colours it.
type codeLine struct {
	text           string
	syntax         []syntax.Span
	words, matches []byteRange
	// remark follows the text, such as that the file ends without a newline.
	remark string

	theme      *theme.Theme
	base, word theme.Style
}

// A styleKey is what decides a glyph's style, cheap to compare.
type styleKey struct {
	class                       syntax.Class
	word, match, symbol, remark bool
}

// styleKeyAt must be called with offsets that never decrease.
func (c *codeLine) styleKeyAt(offset int) styleKey {
	for len(c.syntax) > 0 && int(c.syntax[0].End) <= offset {
		c.syntax = c.syntax[1:]
	}
	t := styleKey{word: covers(&c.words, offset), match: covers(&c.matches, offset), remark: offset >= len(c.text)}
	if len(c.syntax) > 0 {
		t.class = c.syntax[0].Class
	}
	return t
}

func covers(ranges *[]byteRange, offset int) bool {
	for len(*ranges) > 0 && (*ranges)[0].end <= offset {
		*ranges = (*ranges)[1:]
	}
	return len(*ranges) > 0 && (*ranges)[0].start <= offset
}

func (c *codeLine) style(t styleKey) theme.Style {
	under := c.base
	if t.word {
		under = c.word.On(under)
	}
	switch {
	case t.match:
		return c.theme.Match
	case t.symbol:
		return c.theme.Diff.Symbol.On(under)
	case t.remark:
		return c.theme.Muted.On(under)
	case t.word && c.word.FG != nil:
		return under
	}
	s := &c.theme.Syntax
	return [...]theme.Style{
		syntax.Keyword: s.Keyword, syntax.Type: s.Type, syntax.Function: s.Function, syntax.String: s.String,
		syntax.Number: s.Number, syntax.Comment: s.Comment, syntax.Tag: s.Tag,
	}[t.class].On(under)
}

// A rowWriter writes one screen row, a run of like glyphs at a time.
type rowWriter struct {
	line     *codeLine
	row, run []byte
	styleKey styleKey
	used     int
}

func (w *rowWriter) write(shown string, width int, t styleKey) {
	if t != w.styleKey {
		w.flush()
		w.styleKey = t
	}
	w.run = append(w.run, shown...)
	w.used += width
}

func (w *rowWriter) flush() {
	w.row = append(w.row, w.line.style(w.styleKey).Render(string(w.run))...)
	w.run = w.run[:0]
}

// finish pads the row to a width, with an optional mark in its last cell.
func (w *rowWriter) finish(width int, mark string) string {
	w.flush()
	blank := w.line.base
	blank.Strike = false
	row := string(w.row) + blank.Render(cells.Spaces(width-w.used-cells.Width(mark))) + w.line.theme.Muted.On(blank).Render(mark)
	w.row = w.row[:0]
	w.used = 0
	return row
}

// wrapped draws the whole line on as many rows as it needs.
func (c *codeLine) wrapped(width int) []string {
	var rows []string
	w := rowWriter{line: c}
	text := c.text + c.remark
	for offset, column := 0, 0; offset < len(text) && width > 0; {
		g := nextGlyph(text[offset:], column)
		if w.used+g.width > width && w.used > 0 {
			rows = append(rows, w.finish(width, ""))
		}
		t := c.styleKeyAt(offset)
		t.symbol = g.symbol
		if g.width > width {
			g.shown = cells.Ellipsis
			g.width = 1
		}
		w.write(g.shown, g.width, t)
		offset += g.bytes
		column += g.width
	}
	return append(rows, w.finish(width, ""))
}

// overflows reports whether text needs more than width cells.
func overflows(text string, width int) bool {
	column := 0
	for offset := 0; offset < len(text) && column <= width; {
		g := nextGlyph(text[offset:], column)
		offset += g.bytes
		column += g.width
	}
	return column > width
}

// clipped draws the cells from shift on, and marks where the line goes on.
func (c *codeLine) clipped(shift, width int) string {
	w := rowWriter{line: c}
	text := c.text + c.remark
	for offset, column := 0, 0; offset < len(text) && width > 0; {
		g := nextGlyph(text[offset:], column)
		end := column + g.width - shift
		if end > width || (end == width && offset+g.bytes < len(text)) {
			return w.finish(width, "›")
		}
		t := c.styleKeyAt(offset)
		t.symbol = g.symbol
		if column >= shift {
			w.write(g.shown, g.width, t)
		} else if end > 0 { // the left edge cuts through it
			w.write(cells.Spaces(end), end, t)
		}
		offset += g.bytes
		column += g.width
	}
	return w.finish(width, "")
}
