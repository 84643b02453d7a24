// Package diffview draws a change as one long diff, a screen at a time.
//
// A file is laid out when it first comes near the screen, and a key costs the
// same however large the change is. The view is held by its cursor and the
// screen row that the cursor is on, so that nothing which arrives moves the line
// being read. Whatever is slow leaves through [View.Work].
package diffview

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// hugeFile is the number of changed lines above which a file starts folded.
const hugeFile = 5000

// largeFile is the reason that such a file gives.
const largeFile = "large"

// Content reads the new side of a whole file. It is called off the update loop.
type Content func(path string) ([]byte, error)

// Options are the ways to show a diff.
type Options struct {
	Split, Wrap, HideWhitespace bool
	// NoFolds shows moved, reformatted and renamed lines, and a notebook's JSON.
	NoFolds bool
}

// A Block is something drawn under a line, such as a finding.
type Block struct {
	ID        string
	Anchor    model.Anchor
	Placement model.Placement
	// Stop says whether NextBlock stops here.
	Stop bool
	// Render is called for blocks near the screen, on every frame.
	Render func(width int, focused bool) []string
}

// A View is a window on a change.
type View struct {
	theme       *theme.Theme
	options     Options
	openKey     string
	outsideNote string
	content     Content

	all     []*file // by id
	listed  int     // the files of the change; any after them only hold blocks
	byPath  map[string]*file
	preface *file
	files   []*file // those that are shown, in their order

	width, height int
	blurred       bool
	settled       bool
	slack         int // the empty rows that may stay above the change, to hold the cursor still

	cursor  position
	y       int          // the screen row of the cursor's first line; negative inside a tall one
	side    model.Side   // the half of a split view that the cursor is in
	shift   int          // cells scrolled sideways
	awaited *destination // where the cursor goes once its file arrives

	selecting bool
	selected  int // the row of the cursor's file at which the selection began
	dragging  bool

	highlight model.Anchor
	struck    []model.Anchor
	query     query

	drawn   rowCache
	sourced []*file // the files that hold their whole text, oldest first
	working int     // jobs under way
}

// New shows a list of files whose hunks will come through [View.SetFile].
func New(th *theme.Theme, files []model.File, content Content) *View {
	const roomy = 200 // until SetSize, so that a restored place keeps its row
	v := &View{theme: th, content: content, side: model.Right, width: roomy, height: roomy, listed: len(files)}
	v.byPath = make(map[string]*file, len(files))
	for _, f := range files {
		v.add(&file{File: f})
	}
	return v
}

func (v *View) add(f *file) {
	f.id = len(v.all)
	f.index = noFile
	v.all = append(v.all, f)
	v.admit(f)
	if v.byPath[f.Path] == nil {
		v.byPath[f.Path] = f
	}
}

// SetFile gives a listed file its hunks.
func (v *View) SetFile(index int, loaded model.File) {
	f := v.all[index]
	v.change(f, func() {
		f.File = loaded
		f.loaded = true
		f.matches = tally{}
	})
	if loaded.Additions+loaded.Deletions > hugeFile && v.listed > 1 {
		v.Fold(index, largeFile)
	}
	v.resume(f)
}

// Fold folds a file for a reason such as "generated", unless it is being read.
func (v *View) Fold(index int, reason string) {
	f := v.all[index]
	f.foldReason = reason
	v.foldUnlessRead(f)
}

func (v *View) foldUnlessRead(f *file) {
	if v.cursor.file != f.index || v.cursor.row == 0 {
		v.setFolded(f, true)
	}
}

// SetViewed marks a file as viewed, which folds it unless it is being read, or
// takes the mark away.
func (v *View) SetViewed(index int, viewed bool) {
	f := v.all[index]
	if f.viewed == viewed {
		return
	}
	f.viewed = viewed
	if viewed {
		v.foldUnlessRead(f)
	} else if f.foldReason == "" {
		v.setFolded(f, false)
	}
}

// SetBlocks replaces all blocks. Those of files outside the change go at its end.
func (v *View) SetBlocks(blocks []Block) {
	byFile := map[*file][]Block{}
	for _, b := range blocks {
		if v.byPath[b.Anchor.Path] == nil {
			v.add(&file{File: model.File{Path: b.Anchor.Path}, loaded: true, outside: true})
		}
		f := v.byPath[b.Anchor.Path]
		byFile[f] = append(byFile[f], b)
	}
	for _, f := range v.all {
		if next := byFile[f]; slices.EqualFunc(f.blocks, next, samePlace) {
			f.blocks = next
		} else {
			v.change(f, func() {
				f.blocks = next
				f.uncoverBlocks()
			})
		}
	}
	if !v.empty() && v.files[v.cursor.file].unused() {
		v.selecting = false
		v.advance(-1)
		v.keepInside(0, 0)
	}
}

func samePlace(a, b Block) bool {
	return a.ID == b.ID && a.Placement == b.Placement && spanOf(a.Anchor) == spanOf(b.Anchor)
}

// SetOutsideNote replaces what is said of a file that is there only for its blocks.
func (v *View) SetOutsideNote(note string) { v.outsideNote = note }

// SetStruck draws a line through these ranges, and no others.
func (v *View) SetStruck(ranges []model.Anchor) { v.struck = ranges }

// SetTheme changes the colours.
func (v *View) SetTheme(th *theme.Theme) {
	v.theme = th
	v.drawn.clear()
}

// SetOpenKey names the key that runs Open, for the rows that mention it.
func (v *View) SetOpenKey(key string) { v.openKey = key }

// SetFocused says whether keys reach the view, which shows in its cursor.
func (v *View) SetFocused(focused bool) { v.blurred = !focused }

// SetSize gives the view its room, and keeps the cursor inside it.
func (v *View) SetSize(width, height int) {
	width, height = max(width, 0), max(height, 0)
	if width == v.width && height == v.height {
		return
	}
	wasSplit := v.split()
	v.width, v.height = width, height
	v.drawn.clear()
	if v.split() != wasSplit {
		v.changeAll()
	}
	v.keepInside(0, 0)
}

// Options returns how the diff is shown.
func (v *View) Options() Options { return v.options }

// SetOptions changes how the diff is shown, and keeps the cursor on its line.
func (v *View) SetOptions(options Options) {
	v.options = options
	v.shift = 0
	v.changeAll()
	v.keepInside(0, 0)
}

// narrowestSplit is the least width at which two halves can be read.
const narrowestSplit = 40

func (v *View) split() bool { return v.options.Split && v.width >= narrowestSplit }

// splits reports whether a file is drawn in two halves.
func (v *View) splits(f *file) bool { return v.split() && !f.newSideOnly }

func (v *View) changeAll() {
	for _, f := range v.all {
		v.change(f, func() { f.showCells(!v.options.NoFolds) })
	}
}

// change applies an edit that alters a file's rows. The cursor and the
// selection stay on what they were on.
func (v *View) change(f *file, edit func()) {
	if f.rows != nil {
		v.drawn.clear()
	}
	if f.index != v.cursor.file {
		edit()
		f.rows = nil
		return
	}
	cursor := v.spotAt(v.cursor)
	selected := v.spotAt(position{f.index, v.selected})
	edit()
	f.rows = nil
	v.cursor.row = v.find(f, cursor)
	v.selected = v.find(f, selected)
	if v.row(v.cursor).kind != cursor.kind {
		v.keepInside(0, 0)
	}
}
