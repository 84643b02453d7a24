package reading

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/diffview"
	"github.com/gh-grippy/gh-grippy/tui/internal/filetree"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const (
	narrowestTree, widestTree = 22, 38
	// roomForTree is the least width at which the tree shows without being asked for.
	roomForTree = 80
	// roomForTreeAndSplit is the same beside a split diff.
	roomForTreeAndSplit = 140
	wheelRows           = 3
	// firstFrame is how long colouring holds back, so that git and the renderer
	// have the processor for the first screen.
	firstFrame = 25 * time.Millisecond
)

// View draws the tree and the diff, and starts whatever they need read or coloured.
func (r *Reader) View(width, height int) []string {
	if height <= 0 {
		return nil
	}
	if r.tree.Lacks(r.diff.Cursor().File) {
		r.arrange(r.page, keepCurrent) // something led to a file that the filter left out
	}
	var banner []string
	if r.excerpt != nil {
		banner = []string{r.banner(width)}
		height--
	}
	r.treeWidth = r.widthForTree(width)
	if r.treeWidth == 0 {
		r.inTree = false
		return append(banner, r.diffRows(width, height)...)
	}
	diff := r.diffRows(width-r.treeWidth-1, height)
	if file := r.diff.Cursor().File; file != r.treeFile {
		r.treeFile = file
		r.tree.Select(file)
	}
	tree := r.tree.Rows(r.w.Theme, r.treeWidth, height, r.inTree && r.w.Focused() == nil)
	return append(banner, cells.Beside(tree, r.w.Theme.Border.Render("│"), diff)...)
}

func (r *Reader) widthForTree(width int) int {
	room := roomForTree
	if r.layout.Split {
		room = roomForTreeAndSplit
	}
	tooNarrow := width < room && !r.narrowOK
	if r.layout.NoTree || len(r.files) == 0 || tooNarrow {
		return 0
	}
	return min(max(width/4, narrowestTree), widestTree, width/2)
}

func (r *Reader) diffRows(width, height int) []string {
	r.diff.SetSize(width, height)
	r.diff.SetFocused(!r.inTree)
	r.diff.SetOpenKey(r.w.Keys.Key("expand"))
	if r.diff.Cursor().Path == "" {
		const nothing = "No changes to show."
		rows := append(make([]string, height/3), cells.Spaces((width-len(nothing))/2)+r.w.Theme.Muted.Render(nothing))
		return cells.Box(rows, width, height)
	}
	rows := r.diff.Rows()
	for _, job := range r.diff.Work() {
		r.start(job)
	}
	return rows
}

func (r *Reader) start(job diffview.Job) {
	wait := firstFrame - time.Since(r.opened)
	ui.Go(r.w, func(context.Context) (func(), error) {
		time.Sleep(wait)
		return job(), nil
	}, func(finish func(), _ error) { finish() })
}

func (r *Reader) mouse(msg tea.MouseMsg) {
	m := msg.Mouse()
	if r.excerpt != nil {
		m.Y-- // the banner
	}
	_, click := msg.(tea.MouseClickMsg)
	if m.X < r.treeWidth && !r.diff.Dragging() {
		r.treeMouse(m, click)
		return
	}
	if r.treeWidth > 0 {
		m.X -= r.treeWidth + 1
	}
	r.inTree = r.inTree && !click
	switch msg.(type) {
	case tea.MouseWheelMsg:
		r.diff.Wheel(m)
	case tea.MouseClickMsg:
		r.w.Fail(r.diff.Press(m))
	case tea.MouseMotionMsg:
		r.diff.Drag(m)
	case tea.MouseReleaseMsg:
		r.diff.Release()
	}
}

func (r *Reader) treeMouse(m tea.Mouse, click bool) {
	switch {
	case m.Button == tea.MouseWheelUp:
		r.tree.Scroll(-wheelRows)
	case m.Button == tea.MouseWheelDown:
		r.tree.Scroll(wheelRows)
	case click && m.Button == tea.MouseLeft && r.tree.Click(m.Y):
		r.chooseInTree()
	}
}

// chooseInTree goes to the file under the tree's cursor, or toggles the folder.
func (r *Reader) chooseInTree() {
	if r.tree.File() == filetree.NoFile {
		r.tree.Toggle()
		return
	}
	r.followTree()
	r.inTree = false
}

func (r *Reader) followTree() {
	if file := r.tree.File(); file != filetree.NoFile && file != r.diff.Cursor().File {
		r.treeFile = file
		r.diff.GoToFile(file)
	}
}
