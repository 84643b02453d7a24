package diffview

import (
	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/model"
)

// notebookLanguage is a file name that gives cells their colours.
const notebookLanguage = "cell.py"

// SetCells shows a loaded notebook as the source of its cells, whose lines keep
// their numbers in the JSON. That waits for the next change of options if it
// would take away the line under the cursor.
func (v *View) SetCells(index int, cells model.File) {
	f := v.all[index]
	f.json = f.File
	f.cells = &cells
	if f.index == v.cursor.file {
		at := v.spotAt(v.cursor)
		lost := at.kind == sameRow && !(&file{File: cells}).inOneHunk(span{at.side, at.line, at.line})
		if lost && v.settled {
			return
		}
		v.slack = v.y
	}
	v.change(f, func() { f.showCells(!v.options.NoFolds) })
	if f.foldReason == largeFile && cells.Additions+cells.Deletions <= hugeFile {
		f.foldReason = ""
		v.setFolded(f, f.viewed)
	}
}

// showCells chooses between a notebook's cells and its JSON.
func (f *file) showCells(show bool) {
	if f.cells == nil || f.asCells == show {
		return
	}
	f.asCells = show
	f.File = f.json
	if show {
		f.File = *f.cells
	}
	f.found = folds.File{}
	f.foldable = f.found
	f.opened = nil
	f.matches = tally{}
	f.source = source{}
	f.version++
}
