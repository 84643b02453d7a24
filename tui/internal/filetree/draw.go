package filetree

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

const titleRows = 1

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
	if room := max(height-titleRows, 1); room != t.height {
		t.height = room
		t.Move(0)
	}
	rows := append(make([]string, 0, titleRows+t.height), t.title(th, width, focused))
	for _, n := range t.rows[t.top:min(len(t.rows), t.top+t.height)] {
		current := n.row == t.cursor
		now := rowState{t.sum(n), th, width, n.closed, current, current && focused}
		if n.drawn == nil || n.drawn.rowState != now {
			n.drawn = &drawing{now, cells.Fit(n.draw(now), width)}
		}
		rows = append(rows, n.drawn.text)
	}
	for len(rows) < height {
		rows = append(rows, cells.Spaces(width))
	}
	return rows[:max(height, 0)]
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
	case e.Note != "":
		nameStyle = th.Muted
	}

	// The name matters more than what is said about it, short of a count of findings.
	room := width - len(indent) - 3
	style := th.Diff.Context.Number
	detail := e.detail()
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
	return paint(th.Accent, bar) + paint(nameStyle, indent) + mark + paint(nameStyle, cells.Fit(name, room)) + paint(style, detail+" ")
}

// sum is a file's entry, or what a closed folder hides.
func (t *Tree) sum(n *node) Entry {
	if n.file != NoFile {
		return t.Entries[n.file]
	}
	var total Entry
	var add func(*node)
	add = func(n *node) {
		for _, child := range n.children {
			add(child)
		}
		if n.file == NoFile {
			return
		}
		e := t.Entries[n.file]
		total.Additions += e.Additions
		total.Deletions += e.Deletions
		total.Findings += e.Findings
		if e.Severity.Rank() > total.Severity.Rank() {
			total.Severity = e.Severity
		}
	}
	if n.closed {
		add(n)
	}
	return total
}

func (e Entry) detail() string {
	if e.Findings > 0 {
		return " " + text.Pluralize(e.Findings, "finding")
	}
	if e.Note != "" {
		return " " + e.Note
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
