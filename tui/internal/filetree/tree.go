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
	// Folded counts the changed lines that need no reading, and FoldedAs is a
	// word for why, such as "moved".
	Folded   int
	FoldedAs string
	Viewed   bool
	// Findings counts the open ones, of which Severity is the worst.
	Findings int
	// Comments counts those of them that people wrote.
	Comments int
	Severity model.Severity
	// Note is a word such as "generated".
	Note string
}

// NoFile is the file index of a folder.
const NoFile = -1

type node struct {
	name     string
	key      string // a folder's path, or a group's name
	folder   string // of a file that is not listed under it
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

	files  []model.File
	closed map[string]bool // by key
	root   *node
	leaves []*node // nil for a file that is left out
	rows   []*node // all that no closed folder hides

	cursor, top, height int
}

// A Group is files that are listed together: under its name if it has one, or
// else in their folders.
type Group struct {
	Name  string
	Files []int
}

// New returns the tree of these files, with every folder open.
func New(files []model.File) *Tree {
	t := &Tree{Entries: make([]Entry, len(files)), files: files, closed: map[string]bool{}, height: 1}
	all := make([]int, len(files))
	for i := range all {
		all[i] = i
	}
	t.Arrange([]Group{{Files: all}})
	return t
}

// Arrange lists these files and no others. Closed folders stay closed, and the
// cursor stays on its row if that is still there.
func (t *Tree) Arrange(groups []Group) {
	var was node
	if len(t.rows) > 0 {
		was = *t.rows[t.cursor]
	}
	t.root = &node{file: NoFile, depth: -1}
	t.leaves = make([]*node, len(t.files))
	for _, group := range groups {
		if group.Name == "" {
			t.addInFolders(group.Files)
		} else {
			t.addUnderName(group)
		}
	}
	t.list()
	row := slices.IndexFunc(t.rows, func(n *node) bool { return n.file == was.file && n.key == was.key })
	t.Move(max(row, 0) - t.cursor)
}

func (t *Tree) addInFolders(files []int) {
	folders := map[string]*node{}
	for _, i := range files {
		parent := t.root
		prefix := ""
		for name := range strings.SplitAfterSeq(t.files[i].Path, "/") {
			if !strings.HasSuffix(name, "/") {
				t.leaves[i] = parent.adopt(name, i)
				break
			}
			prefix = t.files[i].Path[:len(prefix)+len(name)]
			if folders[prefix] == nil {
				folders[prefix] = t.addFolder(parent, name, prefix)
			}
			parent = folders[prefix]
		}
	}
}

func (t *Tree) addUnderName(group Group) {
	heading := t.addFolder(t.root, group.Name, group.Name)
	names := t.distinctNames(group.Files)
	for _, i := range group.Files {
		name := names[i]
		folder := strings.TrimSuffix(t.files[i].Path, name)
		t.leaves[i] = heading.adopt(name, i)
		t.leaves[i].folder = strings.TrimSuffix(folder, "/")
	}
}

// distinctNames gives each file the shortest end of its path that no other has. What
// tells two apart then comes first, and is the last to be cut off.
func (t *Tree) distinctNames(files []int) map[int]string {
	endings := func(file int) (all []string) {
		name := t.files[file].Path
		for end := len(name); end >= 0; {
			end = strings.LastIndexByte(name[:end], '/')
			all = append(all, name[end+1:])
		}
		return all
	}
	count := map[string]int{}
	for _, i := range files {
		for _, ending := range endings(i) {
			count[ending]++
		}
	}
	names := make(map[int]string, len(files))
	for _, i := range files {
		for _, ending := range endings(i) {
			names[i] = ending
			if count[ending] == 1 {
				break
			}
		}
	}
	return names
}

func (t *Tree) addFolder(parent *node, name, key string) *node {
	folder := parent.adopt(name, NoFile)
	folder.key = key
	folder.closed = t.closed[key]
	return folder
}

// Lacks reports whether a file of the change is left out.
func (t *Tree) Lacks(file int) bool {
	return file >= 0 && file < len(t.leaves) && t.leaves[file] == nil
}

// Folder returns the name of the folder or group under the cursor, and its files.
func (t *Tree) Folder() (name string, files []int) {
	if len(t.rows) == 0 {
		return "", nil
	}
	n := t.rows[t.cursor]
	n.eachFile(func(file int) { files = append(files, file) })
	return n.name, files
}

func (n *node) eachFile(visit func(file int)) {
	if n.file != NoFile {
		visit(n.file)
	}
	for _, child := range n.children {
		child.eachFile(visit)
	}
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
	if file < 0 || file >= len(t.leaves) || t.Lacks(file) {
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
	if y < titleRows || y >= titleRows+t.height || row >= len(t.rows) {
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
		t.closed[n.key] = closed
		t.list()
		t.Move(slices.Index(t.rows, n) - t.cursor)
	}
}
