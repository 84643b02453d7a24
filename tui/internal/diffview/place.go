package diffview

import "github.com/gh-grippy/gh-grippy/model"

// longestRemembered is the most bytes of its line that a Place keeps.
const longestRemembered = 200

// A Place is where the reader is, in terms that outlast the view.
type Place struct {
	Path string
	Side model.Side
	Line int    // 0 for the file's header
	Row  int    // of the screen
	Text string // the start of the line, if it is in a hunk
}

// Place returns where the cursor is.
func (v *View) Place() Place {
	if v.empty() {
		return Place{}
	}
	at := v.spotAt(v.cursor)
	y := v.y
	if v.awaited != nil {
		at = v.awaited.spot
		y = v.awaited.y
	} else if line := v.row(v.cursor).line(at.side); line != nil && v.files[v.cursor.file].inOneHunk(span{at.side, at.line, at.line}) {
		at.text = remembered(line.Text)
	}
	if at.kind == foldRow {
		at = v.aboveFold()
	}
	return Place{v.files[v.cursor.file].Path, at.side, at.line, max(y, 0), at.text}
}

// aboveFold is the nearest line in sight before the cursor's fold. A place
// inside the fold would open it on return.
func (v *View) aboveFold() spot {
	for p := v.cursor; p.row > 0; p.row-- {
		if v.row(p).isCode() {
			return v.spotAt(p)
		}
	}
	return spot{kind: headerRow}
}

// Restore returns to a place, or as near as the change now allows.
func (v *View) Restore(place Place) {
	if f := v.byPath[place.Path]; f != nil {
		to := lineSpot(place.Side, place.Line)
		to.text = place.Text
		v.reach(f, to, max(place.Row, 0))
	}
}

func remembered(line string) string { return display(line[:min(len(line), longestRemembered)]) }

// relocate moves a spot to the nearest line of the hunks that has its text.
func (f *file) relocate(at spot) spot {
	if at.text == "" {
		return at
	}
	was := at.line
	least := -1
	for _, h := range f.Hunks {
		for _, l := range h.Lines {
			n := l.Number(at.side)
			away := max(n-was, was-n)
			nearer := least < 0 || away < least
			if n > 0 && nearer && remembered(l.Text) == at.text {
				at.line = n
				least = away
			}
		}
	}
	return at
}

// A spot names a row by its content, so that it can be found in a new layout.
type spot struct {
	kind   rowKind // sameRow for any row of code
	side   model.Side
	line   int
	block  string
	origin *model.Line // an origin row's
	text   string      // a Place's, if the line may have moved
}

func lineSpot(side model.Side, line int) spot {
	if line == 0 {
		return spot{kind: headerRow}
	}
	return spot{kind: sameRow, side: side, line: line}
}

func blockSpot(b Block) spot {
	at := spot{kind: blockRow, block: b.ID}
	if b.Placement != model.Outdated {
		at.side = b.Anchor.Side
		at.line = b.Anchor.Line
	}
	return at
}

func (v *View) spotAt(p position) spot {
	f := v.files[p.file]
	r := v.row(p)
	switch {
	case r.isCode():
		side := v.sideOf(r)
		return lineSpot(side, r.number(side))
	case r.kind == blockRow:
		return blockSpot(f.blocks[r.index])
	case r.kind == foldRow:
		fold := f.hidden[r.index].fold
		return spot{kind: foldRow, side: fold.Side, line: fold.Start}
	case r.kind == originRow:
		return spot{kind: originRow, side: model.Right, line: f.found.Edits[r.index].New.Start, origin: r.old}
	case r.kind == gapRow:
		return spot{kind: gapRow, side: model.Right, line: int(r.first)}
	case r.kind == spacingRow:
		return spot{kind: spacingRow, side: model.Right, line: f.Hunks[r.index].NewStart}
	}
	return spot{kind: r.kind}
}

// sideOf is the side of a row of code that the cursor means.
func (v *View) sideOf(r row) model.Side {
	inLeftColumn := v.split() && v.side == model.Left
	if r.line(model.Right) == nil || (inLeftColumn && r.line(model.Left) != nil) {
		return model.Left
	}
	return model.Right
}

// find returns the row of a spot, or else the last one that comes before it.
func (v *View) find(f *file, at spot) int {
	nearest := 0
	for i, r := range v.rows(f) {
		if f.isAt(r, at) {
			return i
		}
		line := r.number(at.side)
		switch r.kind {
		case gapRow:
			line = int(r.first)
		case spacingRow:
			line = f.Hunks[r.index].NewStart
		}
		if line > 0 && line <= at.line {
			nearest = i
		}
	}
	return nearest
}

func (f *file) isAt(r row, at spot) bool {
	switch r.kind {
	case blockRow:
		return f.blocks[r.index].ID == at.block
	case headerRow, noteRow:
		return r.kind == at.kind
	case originRow:
		return r.old == at.origin
	case foldRow:
		return at.kind != blockRow && f.hidden[r.index].holds(at.side, at.line)
	}
	return at.kind != blockRow && at.line > 0 && r.number(at.side) == at.line
}
