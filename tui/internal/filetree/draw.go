package filetree

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/cli/go-gh/v2/pkg/text"
	"github.com/dustin/go-humanize"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

const titleRows, footRows = 1, 1

// A rowState is all that can change about a node's row.
type rowState struct {
	entry                     Entry
	theme                     *theme.Theme
	width                     int
	closed, current, selected bool
}

// A drawing is kept between frames, since most keys change no row of the tree.
type drawing struct {
	rowState rowState
	text     string
}

// Rows draws the tree: exactly height rows of exactly width cells.
func (t *Tree) Rows(th *theme.Theme, width, height int, focused bool) []string {
	if room := max(height-titleRows-footRows, 1); room != t.height {
		t.height = room
		t.Move(0)
	}
	rows := append(make([]string, 0, titleRows+t.height+footRows), t.title(th, width, focused))
	for _, n := range t.rows[t.top:min(len(t.rows), t.top+t.height)] {
		current := n.row == t.cursor
		now := rowState{t.sum(n), th, width, n.closed, current, current && focused}
		if n.drawn == nil || n.drawn.rowState != now {
			n.drawn = &drawing{now, cells.Fit(n.draw(now), width)}
		}
		rows = append(rows, n.drawn.text)
	}
	for len(rows) < height-footRows {
		rows = append(rows, cells.Spaces(width))
	}
	return append(rows, t.leftToRead(th, width))[:max(height, 0)]
}

func (t *Tree) title(th *theme.Theme, width int, focused bool) string {
	viewed := 0
	for i := range t.Entries {
		if t.Entries[i].Viewed {
			viewed++
		}
	}
	name := th.Title
	count := th.Muted
	if focused {
		name = th.Accent.Strong()
	}
	if viewed == len(t.Entries) {
		count = th.Good
	}
	tally := fmt.Sprintf("%d/%d viewed ", viewed, len(t.Entries))
	const label = " Files "
	gap := cells.Spaces(width - len(label) - len(tally))
	return cells.Fit(name.Render(label)+gap+count.Render(tally), width)
}

func (n *node) draw(state rowState) string {
	th := state.theme
	e := state.entry
	width := state.width - 1
	under := theme.Style{}
	bar := " "
	if state.selected {
		under = th.Selected
		bar = "▌"
	} else if state.current {
		under = th.Current
	}
	paint := func(style theme.Style, s string) string { return style.On(under).Render(s) }
	indent := cells.Spaces(min(2*n.depth, width/3))
	name := safetext.Line(strings.TrimSuffix(n.name, "/"))
	nameStyle := theme.Style{}
	mark := paint(th.Muted, "○ ")
	switch {
	case n.file == NoFile && n.closed:
		nameStyle = th.Muted
		mark = paint(th.Muted, "▸ ")
	case n.file == NoFile:
		nameStyle = th.Muted
		mark = paint(th.Muted, "▾ ")
	case e.Viewed:
		nameStyle = th.Muted
		mark = paint(th.Good, "✓ ")
	case e.Findings > 0:
		mark = paint(th.Severity(e.Severity), "● ")
	case e.Note != "", e.allFolded():
		nameStyle = th.Muted
	}

	// The name matters more than what is said about it, short of a count of findings.
	room := width - len(indent) - 3
	style := th.Diff.Context.Number
	detail := e.detail()
	if n.file == NoFile && e.Viewed && e.Findings == 0 {
		detail = " ✓"
	}
	if cells.Width(name)+cells.Width(detail) > room {
		detail = ""
	}
	if e.Findings > 0 {
		style = th.Severity(e.Severity)
		detail = cmp.Or(detail, " "+strconv.Itoa(e.Findings))
	}
	room -= cells.Width(detail)
	if n.file == NoFile {
		name = cells.TruncateLeft(name, room)
	}
	name = cells.Truncate(name, room)
	label := paint(nameStyle, name) + paint(th.Diff.Context.Number, n.where(room-cells.Width(name)))
	return paint(th.Accent, bar) + paint(nameStyle, indent) + mark + label + paint(style, detail+" ")
}

// where fills the room after a file's name with the end of its folder, if enough of that fits.
func (n *node) where(room int) string {
	const leastFolder = 5
	folder := safetext.Line(n.folder)
	if room-1 < min(leastFolder, cells.Width(folder)) {
		return cells.Spaces(room)
	}
	return cells.Fit(" "+cells.TruncateLeft(folder, room-1), room)
}

// sum is a file's entry, or what a closed folder hides.
func (t *Tree) sum(n *node) Entry {
	if n.file != NoFile {
		return t.Entries[n.file]
	}
	if !n.closed {
		return Entry{}
	}
	total := Entry{Viewed: true, FoldedAs: "folded"}
	n.eachFile(func(file int) {
		e := t.Entries[file]
		total.Additions += e.Additions
		total.Deletions += e.Deletions
		total.Folded += e.Folded
		total.Findings += e.Findings
		total.Comments += e.Comments
		total.Viewed = total.Viewed && e.Viewed
		if e.Severity.Rank() > total.Severity.Rank() {
			total.Severity = e.Severity
		}
	})
	return total
}

// unfolded counts the changed lines that no fold covers.
func (e Entry) unfolded() int { return e.Additions + e.Deletions - e.Folded }

func (e Entry) allFolded() bool { return e.Folded > 0 && e.unfolded() == 0 }

// leftToRead is the last row. It counts the whole change, whatever is left out.
func (t *Tree) leftToRead(th *theme.Theme, width int) string {
	left := 0
	all := 0
	for i := range t.Entries {
		e := &t.Entries[i]
		all += e.Additions + e.Deletions
		if !e.Viewed && e.Note == "" {
			left += e.unfolded()
		}
	}
	lines := "lines"
	if all == 1 {
		lines = "line"
	}
	count := " " + humanize.Comma(int64(left))
	share := count + " of " + humanize.Comma(int64(all))
	said := cells.FirstToFit(width, share+" "+lines+" to read", share+" to read", count+" to read")
	return cells.Fit(th.Muted.Render(said), width)
}

func (e Entry) detail() string {
	if e.Findings > 0 && e.Findings == e.Comments {
		return " " + text.Pluralize(e.Comments, "comment")
	}
	if e.Findings > 0 {
		return " " + text.Pluralize(e.Findings, "finding")
	}
	if e.Note != "" {
		return " " + e.Note
	}
	if e.allFolded() {
		return " " + e.FoldedAs
	}
	if e.Folded > 0 {
		return " ±" + strconv.Itoa(e.unfolded())
	}
	detail := ""
	if e.Additions > 0 {
		detail += " +" + strconv.Itoa(e.Additions)
	}
	if e.Deletions > 0 {
		detail += " −" + strconv.Itoa(e.Deletions)
	}
	return detail
}
