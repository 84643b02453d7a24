package reading

import (
	"context"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/filetree"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

func (r *Reader) move(direction int) {
	r.stepped = true
	if !r.inTree {
		r.diff.Move(direction)
		return
	}
	r.tree.Move(direction)
	r.followTree()
}

func (r *Reader) scrollPage(share float64) {
	if !r.inTree {
		r.diff.Page(share)
		return
	}
	r.tree.Page(share)
	r.followTree()
}

func (r *Reader) sideways(direction int) {
	switch {
	case !r.inTree:
		r.diff.Sideways(direction)
	case direction == left:
		r.tree.Collapse()
	case r.tree.File() == filetree.NoFile:
		r.tree.Expand()
	default:
		r.chooseInTree()
	}
}

func (r *Reader) nextHunk(direction int) {
	r.inTree = false
	if !r.diff.NextHunk(direction) {
		r.noMore("hunk", direction)
	}
}

func (r *Reader) nextFile(direction int) {
	if !r.diff.NextFile(direction) {
		r.noMore("file", direction)
	}
}

func (r *Reader) noMore(what string, direction int) {
	if direction == down {
		r.w.Notify("No " + what + " after this one.")
	} else {
		r.w.Notify("No " + what + " before this one.")
	}
}

func (r *Reader) needStops() string {
	if !slices.ContainsFunc(r.cards, func(c ui.Card) bool { return c.Stop }) {
		return "There are no open findings or comments."
	}
	return ""
}

func (r *Reader) nextHint() string {
	if card.AllByPeople(r.w.State.Findings) {
		return "next comment"
	}
	return ""
}

func (r *Reader) nextFinding(direction int) {
	r.inTree = false
	r.diff.ClearSelection()
	if !r.diff.NextBlock(direction) {
		r.w.Notify("No finding or comment lies in this part of the change.")
	}
}

func (r *Reader) findFile() {
	shown := r.page
	choices := make([]widget.Choice, len(shown.files))
	for i, f := range shown.files {
		entry := shown.tree.Entries[i]
		choices[i] = widget.Choice{Label: f.Path, Path: true, Detail: fmt.Sprintf("+%d −%d", entry.Additions, entry.Deletions), Dim: entry.Viewed}
		if entry.Viewed {
			choices[i].Detail = "✓ " + choices[i].Detail
		}
	}
	widget.Pick(r.w, "Go to file", choices, func(index int) {
		r.inTree = false
		shown.diff.GoToFile(index)
	})
}

func (r *Reader) switchFocus() {
	r.inTree = !r.inTree
	if r.inTree && r.treeWidth == 0 {
		r.layout.NoTree = false
		r.narrowOK = true
	}
	r.tree.Select(r.diff.Cursor().File)
}

func (r *Reader) toggleSelection() {
	r.inTree = false
	if !r.diff.ToggleSelection() {
		r.w.Warn("Move to a line of code first.")
	}
}

func (r *Reader) needExpandable() string {
	if !r.inTree && !r.diff.CanOpen() {
		return "There is nothing to open here."
	}
	return ""
}

func (r *Reader) expand() {
	if r.inTree {
		r.chooseInTree()
		return
	}
	r.w.Fail(r.diff.Open())
}

func (r *Reader) toggleLayout(choice *bool) {
	*choice = !*choice
	r.applyOptions()
	layout := r.layout
	session := r.w.Session
	r.w.Keep(func(ctx context.Context) error { return session.Record.SetLayout(ctx, layout) })
}

func (r *Reader) toggleWrap() {
	r.toggleLayout(&r.layout.Wrap)
	if r.layout.Wrap {
		r.w.Notify("Long lines wrap.")
	} else {
		r.w.Notify(fmt.Sprintf("Long lines are cut; %s and %s scroll sideways.", r.w.Keys.Key("left"), r.w.Keys.Key("right")))
	}
}

func (r *Reader) toggleTree() {
	r.narrowOK = r.treeWidth == 0
	r.layout.NoTree = r.narrowOK // what shows is what counts, whatever hid it
	r.toggleLayout(&r.layout.NoTree)
}

// toggleWhitespace lasts for one screen only, since indentation can be the bug.
func (r *Reader) toggleWhitespace() {
	r.hideWhitespace = !r.hideWhitespace
	r.applyOptions()
	if r.hideWhitespace {
		r.w.Offer(ui.Offer{ID: "whitespace", Text: "Whitespace changes are hidden.", Action: "whitespace", Label: "show them"})
	} else {
		r.w.Withdraw("whitespace")
	}
}
