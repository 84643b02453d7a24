package diffview

import (
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// NewOneFile shows every line of one file, which comes through [View.SetFile].
func NewOneFile(th *theme.Theme, path string, content Content) *View {
	v := New(th, []model.File{{Path: path}}, content)
	v.byPath[path].opened = []span{wholeFile}
	return v
}

// Unchanged is a file that the change leaves alone, as one hunk of context.
func Unchanged(path string, content []byte) model.File {
	file := model.File{Path: path, Status: model.Modified, Binary: diff.IsBinary(content)}
	if file.Binary || len(content) == 0 {
		return file
	}
	texts := diff.SplitLines(content)
	lines := make([]model.Line, len(texts))
	for i, text := range texts {
		lines[i] = model.Line{Text: text, Old: i + 1, New: i + 1}
	}
	file.Hunks = []model.Hunk{{OldStart: 1, OldLines: len(lines), NewStart: 1, NewLines: len(lines), Lines: lines}}
	return file
}

// isUnchanged reports whether a file is as Unchanged makes it.
func (f *file) isUnchanged() bool {
	if len(f.Hunks) != 1 {
		return false
	}
	hunk := &f.Hunks[0]
	return hunk.OldStart == 1 && hunk.OldLines == len(hunk.Lines) && hunk.NewLines == len(hunk.Lines)
}

// ColumnAt gives the byte of the cursor's line, counted from 1, that is drawn in
// a cell. It is 0 for a cell that shows anything else.
func (v *View) ColumnAt(x, y int) int {
	p, ok := v.rowAt(y)
	if !ok || p.position != v.cursor || !v.row(v.cursor).isCode() {
		return 0
	}
	f := v.files[v.cursor.file]
	r := v.row(v.cursor)
	side := v.sideOf(r)
	width := v.codeWidth(f)
	halved := width != v.width-v.gutterWidth(f)
	if halved && side == model.Right {
		x -= v.width / 2
		width += v.width % 2
	}
	x -= v.gutterWidth(f)
	if x < 0 || x >= width {
		return 0
	}
	wanted := x + v.shift + (y-p.y)*width
	text := display(r.line(side).Text)
	for offset, column := 0, 0; offset < len(text); {
		g := nextGlyph(text[offset:], column)
		column += g.width
		if column > wanted {
			return offset + 1
		}
		offset += g.bytes
	}
	return 0
}
