package diffview

import "slices"

// noFile is the index of a file that is not shown, and the id of the preface.
const noFile = -1

// Arrange shows the files with these indexes in the change, in this order. The
// cursor keeps its line and its screen row, unless its file is left out.
func (v *View) Arrange(order []int) {
	var arranged []*file
	if v.preface != nil {
		arranged = append(arranged, v.preface)
	}
	for _, id := range order {
		arranged = append(arranged, v.all[id])
	}
	arranged = append(arranged, v.all[v.listed:]...)
	if len(arranged) == 0 || slices.Equal(arranged, v.files) {
		return
	}
	var current *file
	if !v.empty() {
		v.frame()
		current = v.files[v.cursor.file]
	}
	for _, f := range v.files {
		f.index = noFile
	}
	v.files = arranged
	for i, f := range v.files {
		f.index = i
	}
	v.drawn.clear()
	if current == nil || current.index == noFile {
		v.ClearSelection()
		v.selected = 0
		v.Top()
		return
	}
	v.cursor.file = current.index
	v.slack = v.y
}

// admit shows a file that Arrange left out, at the end.
func (v *View) admit(f *file) {
	if f.index == noFile {
		f.index = len(v.files)
		v.files = append(v.files, f)
	}
}

// SetPreface gives the change a titled text, such as a commit's message, which
// the next Arrange puts before the first file.
func (v *View) SetPreface(title string, render func(width int) []string) {
	block := Block{ID: title, Render: func(width int, _ bool) []string { return render(width) }}
	v.preface = &file{id: noFile, index: noFile, loaded: true, blocks: []Block{block}}
	v.preface.Path = title
}

// Settled says that the user has begun to read, so that what arrives from now
// on must leave the screen as it is.
func (v *View) Settled() { v.settled = true }
