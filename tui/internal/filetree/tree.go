// Package filetree shows the files of a change as a tree, in the diff's order.
package filetree

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// An Entry is what the tree says about a file.
type Entry struct {
	Additions, Deletions int
	Viewed               bool
	// Findings counts the open ones, of which Severity is the worst.
	Findings int
	Severity model.Severity
	// Note is a word such as "generated".
	Note string
}

// NoFile is the file index of a folder.
const NoFile = -1

type node struct {
	name     string
	file     int
	depth    int
	closed   bool
	parent   *node
	children []*node
	row      int // valid while the node is in Tree.rows
	drawn    *drawing
}

// A Tree is a window on the files. Their indexes are those of the change.
type Tree struct {
	// Entries may be changed at any time.
	Entries []Entry

	root   *node
	leaves []*node
	rows   []*node // all that no closed folder hides

	cursor, top, height int
}

// New returns the tree of these files, with every folder open.
func New(files []model.File) *Tree {
	t := &Tree{Entries: make([]Entry, len(files)), root: &node{file: NoFile, depth: -1}, height: 1}
	folders := map[string]*node{"": t.root}
	for i, f := range files {
		parent := t.root
		prefix := 0
		for name := range strings.SplitAfterSeq(f.Path, "/") {
			prefix += len(name)
			if !strings.HasSuffix(name, "/") {
				t.leaves = append(t.leaves, parent.adopt(name, i))
				break
			}
			if folders[f.Path[:prefix]] == nil {
				folders[f.Path[:prefix]] = parent.adopt(name, NoFile)
			}
			parent = folders[f.Path[:prefix]]
		}
	}
	t.list()
	return t
}

func (n *node) adopt(name string, file int) *node {
	child := &node{name: name, file: file, parent: n}
	n.children = append(n.children, child)
	return child
}

func (t *Tree) list() {
	t.rows = t.rows[:0]
	var walk func(*node)
	walk = func(parent *node) {
		for _, n := range parent.children {
			// A folder that holds only a folder shares its row.
			for len(n.children) == 1 && n.children[0].file == NoFile {
				n.name += n.children[0].name
				n.children = n.children[0].children
			}
			n.parent = parent
			n.depth = parent.depth + 1
			n.row = len(t.rows)
			t.rows = append(t.rows, n)
			if !n.closed {
				walk(n)
			}
		}
	}
	walk(t.root)
}

// File is the index of the file under the cursor, or NoFile.
func (t *Tree) File() int {
	if len(t.rows) == 0 {
		return NoFile
	}
	return t.rows[t.cursor].file
}

// Select puts the cursor on a file, or on the closed folder that hides it.
func (t *Tree) Select(file int) {
	if file < 0 || file >= len(t.leaves) {
		return
	}
	shown := t.leaves[file]
	for n := shown; n != nil; n = n.parent {
		if n.closed {
			shown = n
		}
	}
	t.Move(shown.row - t.cursor)
}

// Move takes the cursor down by rows, or up if negative.
func (t *Tree) Move(rows int) {
	t.cursor = max(0, min(t.cursor+rows, len(t.rows)-1))
	margin := min(2, (t.height-1)/2)
	t.top = min(max(t.top, t.cursor+margin+1-t.height), t.cursor-margin)
	t.Scroll(0)
}

// Page moves the cursor by a share of the window.
func (t *Tree) Page(share float64) { t.Move(int(share * float64(t.height))) }

// Scroll moves the window and leaves the cursor where it is.
func (t *Tree) Scroll(rows int) { t.top = max(0, min(t.top+rows, len(t.rows)-t.height)) }

// Click puts the cursor on a row of the screen, and reports whether there is one.
func (t *Tree) Click(y int) bool {
	row := t.top + y - titleRows
	if y < titleRows || row >= len(t.rows) {
		return false
	}
	t.cursor = row
	return true
}

// Toggle opens or closes the folder under the cursor.
func (t *Tree) Toggle() {
	if len(t.rows) > 0 {
		t.setClosed(t.rows[t.cursor], !t.rows[t.cursor].closed)
	}
}

// Expand opens the folder under the cursor.
func (t *Tree) Expand() {
	if len(t.rows) > 0 {
		t.setClosed(t.rows[t.cursor], false)
	}
}

// Collapse closes the folder under the cursor, or else goes to the one above it.
func (t *Tree) Collapse() {
	if len(t.rows) == 0 {
		return
	}
	if n := t.rows[t.cursor]; n.file == NoFile && !n.closed {
		t.setClosed(n, true)
	} else if n.parent != t.root {
		t.Move(n.parent.row - t.cursor)
	}
}

func (t *Tree) setClosed(n *node, closed bool) {
	if n.file == NoFile {
		n.closed = closed
		t.list()
		t.Move(slices.Index(t.rows, n) - t.cursor)
	}
}
