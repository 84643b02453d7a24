package diffview

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
)

const (
	// widestBlock keeps prose at a length that is easy to read.
	widestBlock = 100
	// narrowestBlock is the least width that a block is given to make room for an indent.
	narrowestBlock = 56
	// mostCached is the number of drawn lines kept between frames.
	mostCached = 20000
)

// A frameState is what a frame needs to know beyond the rows themselves.
type frameState struct {
	live     bool // false when rows are drawn only to measure them
	selected span
	marked   model.Anchor
}

// Rows draws the view: exactly its height in rows of exactly its width.
func (v *View) Rows() []string {
	screen := make([]string, v.height)
	if !v.empty() {
		v.keepInSight() // a block may have shrunk
	}
	now := v.frameState()
	frame := v.frame()
	for _, p := range frame {
		lines := v.draw(p.position, now)
		if hidden := -p.y; hidden < len(lines) {
			copy(screen[max(p.y, 0):], lines[max(hidden, 0):])
		}
	}
	startsAtTop := len(frame) > 0 && frame[0].y <= 0
	if startsAtTop && v.height > 1 && v.row(frame[0].position).kind != endRow {
		f := v.files[frame[0].file]
		screen[0] = v.drawHeader(f, v.cursor == position{f.index, 0}, v.enclosing(frame))
	}
	for y, line := range screen {
		if line == "" {
			screen[y] = cells.Spaces(v.width)
		}
	}
	return screen
}

func (v *View) frameState() frameState {
	now := frameState{live: true, marked: v.highlight}
	switch c := v.Cursor(); {
	case v.selecting:
		now.selected = span{c.Side, c.StartLine, c.Line}
	case c.BlockID != "":
		now.marked = model.Anchor{Path: c.Path, Side: c.Side, StartLine: c.StartLine, Line: c.Line}
	}
	return now
}

// draw returns the lines of one row.
func (v *View) draw(p position, now frameState) []string {
	f := v.files[p.file]
	r := v.row(p)
	under := p == v.cursor
	switch r.kind {
	case headerRow:
		return []string{v.drawHeader(f, under, "")}
	case blockRow:
		return v.drawBlock(f, f.blocks[r.index], under, now.live)
	case foldRow:
		return []string{v.drawFold(f, f.hidden[r.index], under)}
	case originRow:
		return v.drawOrigin(f, r, under)
	case noteRow, gapRow, spacingRow, endRow:
		return []string{v.drawPlaceholder(f, r, under)}
	}
	key := drawnKey{position: p}
	if now.live {
		key.rowState = v.rowState(p, now)
	}
	return v.drawn.get(key, func() []string { return v.drawCode(f, r, key.rowState) })
}

// A sideState is the passing state of one side of a row.
type sideState struct{ cursor, selected, marked, struck bool }

type rowState struct{ left, right sideState }

func (v *View) rowState(p position, now frameState) rowState {
	f := v.files[p.file]
	r := v.row(p)
	of := func(side model.Side) sideState {
		holds := func(a model.Anchor) bool { return a.Path == f.Path && a.Side == side && r.within(spanOf(a)) }
		return sideState{
			cursor:   p == v.cursor && !v.blurred && v.sideOf(r) == side,
			selected: p.file == v.cursor.file && now.selected.side == side && r.within(now.selected),
			marked:   holds(now.marked),
			struck:   slices.ContainsFunc(v.struck, holds),
		}
	}
	return rowState{of(model.Left), of(model.Right)}
}

func (v *View) drawBlock(f *file, b Block, under, padded bool) []string {
	indent := 1
	room := v.width - 2
	switch half := v.width / 2; {
	case v.splits(f) && half-2 >= narrowestBlock && b.Anchor.Line > 0:
		room = half - 2
		if b.Anchor.Side == model.Right {
			indent = half + 1
		}
	case v.width-v.gutterWidth(f) >= narrowestBlock:
		indent = v.gutterWidth(f) - 2
		room = v.width - indent - 1
	}
	lines := b.Render(max(min(room, widestBlock), 1), under && !v.blurred)
	if len(lines) == 0 {
		lines = []string{""}
	}
	if !padded {
		return lines
	}
	margin := v.marker(under, v.theme.Diff.Context.Line) + cells.Spaces(indent-1)
	rows := make([]string, len(lines))
	for i, line := range lines {
		rows[i] = cells.Fit(margin+line, v.width)
	}
	return rows
}

type drawnKey struct {
	position
	rowState rowState
}

// A rowCache keeps drawn rows of code, so that a key draws only what it changed.
type rowCache struct {
	rows  map[drawnKey][]string
	lines int
}

func (c *rowCache) clear() { *c = rowCache{} }

func (c *rowCache) get(key drawnKey, draw func() []string) []string {
	const mostRows = 500
	lines, ok := c.rows[key]
	if ok {
		return lines
	}
	full := len(c.rows) > mostRows || (c.lines > mostCached && len(c.rows) > mostRows/2)
	if c.rows == nil || full {
		*c = rowCache{rows: map[drawnKey][]string{}}
	}
	lines = draw()
	c.rows[key] = lines
	c.lines += len(lines)
	return lines
}
