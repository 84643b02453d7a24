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
	switch c := text[0]; {
	case c == '\t':
		width := tabWidth - column%tabWidth
		return glyph{shown: cells.Spaces(width), bytes: 1, width: width}
	case c >= ' ' && c <= '~' && (len(text) == 1 || text[1] < utf8.RuneSelf):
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
		text, column = text[g.bytes:], column+g.width
	}
	return column
}

// A codeLine is a line with everything that colours it.
type codeLine struct {
	text           string
	syntax         []syntax.Span
	words, matches []stretch
	// remark follows the text, such as that the file ends without a newline.
	remark string

	theme      *theme.Theme
	base, word theme.Style
}

// A tint is what decides a glyph's style, cheap to compare.
type tint struct {
	class                       syntax.Class
	word, match, symbol, remark bool
}

// tintAt must be called with offsets that never decrease.
func (c *codeLine) tintAt(offset int) tint {
	for len(c.syntax) > 0 && int(c.syntax[0].End) <= offset {
		c.syntax = c.syntax[1:]
	}
	t := tint{word: covers(&c.words, offset), match: covers(&c.matches, offset), remark: offset >= len(c.text)}
	if len(c.syntax) > 0 {
		t.class = c.syntax[0].Class
	}
	return t
}

func covers(stretches *[]stretch, offset int) bool {
	for len(*stretches) > 0 && (*stretches)[0].end <= offset {
		*stretches = (*stretches)[1:]
	}
	return len(*stretches) > 0 && (*stretches)[0].start <= offset
}

func (c *codeLine) style(t tint) theme.Style {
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
	}
	s := &c.theme.Syntax
	return [...]theme.Style{
		syntax.Keyword: s.Keyword, syntax.Type: s.Type, syntax.Function: s.Function, syntax.String: s.String,
		syntax.Number: s.Number, syntax.Comment: s.Comment, syntax.Tag: s.Tag,
	}[t.class].On(under)
}

// A pen writes one screen row, a run of like glyphs at a time.
type pen struct {
	line     *codeLine
	row, run []byte
	tint     tint
	used     int
}

func (p *pen) write(shown string, width int, t tint) {
	if t != p.tint {
		p.flush()
		p.tint = t
	}
	p.run = append(p.run, shown...)
	p.used += width
}

func (p *pen) flush() {
	p.row = append(p.row, p.line.style(p.tint).Render(string(p.run))...)
	p.run = p.run[:0]
}

// finish pads the row to a width, with an optional mark in its last cell.
func (p *pen) finish(width int, mark string) string {
	p.flush()
	blank := p.line.base
	blank.Strike = false
	row := string(p.row) + blank.Render(cells.Spaces(width-p.used-cells.Width(mark))) + p.line.theme.Muted.On(blank).Render(mark)
	p.row, p.used = p.row[:0], 0
	return row
}

// wrapped draws the whole line on as many rows as it needs.
func (c *codeLine) wrapped(width int) []string {
	var rows []string
	p, text := pen{line: c}, c.text+c.remark
	for offset, column := 0, 0; offset < len(text) && width > 0; {
		g := nextGlyph(text[offset:], column)
		if p.used+g.width > width && p.used > 0 {
			rows = append(rows, p.finish(width, ""))
		}
		t := c.tintAt(offset)
		t.symbol = g.symbol
		if g.width > width {
			g.shown, g.width = cells.Ellipsis, 1
		}
		p.write(g.shown, g.width, t)
		offset, column = offset+g.bytes, column+g.width
	}
	return append(rows, p.finish(width, ""))
}

// clipped draws the cells from shift on, and marks where the line goes on.
func (c *codeLine) clipped(shift, width int) string {
	p, text := pen{line: c}, c.text+c.remark
	for offset, column := 0, 0; offset < len(text) && width > 0; {
		g := nextGlyph(text[offset:], column)
		end := column + g.width - shift
		if end > width || end == width && offset+g.bytes < len(text) {
			return p.finish(width, "›")
		}
		t := c.tintAt(offset)
		t.symbol = g.symbol
		if column >= shift {
			p.write(g.shown, g.width, t)
		} else if end > 0 { // the left edge cuts through it
			p.write(cells.Spaces(end), end, t)
		}
		offset, column = offset+g.bytes, column+g.width
	}
	return p.finish(width, "")
}
