package inbox

import (
	"fmt"
	"slices"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const (
	pointer = "▸ "
	// Below these widths the author gives way to the title, and the size is one figure.
	authorFrom, sizeFrom = 110, 90
	authorWidth          = 14
)

// A row shows the entry with an index or, if that is negative, a heading.
type row struct {
	entry   int
	heading string
}

func layOut(entries []app.InboxEntry) []row {
	var rows []row
	for i, e := range entries {
		if i == 0 || entries[i-1].Group != e.Group {
			if i > 0 {
				rows = append(rows, row{entry: -1})
			}
			rows = append(rows, row{-1, e.Group.Heading()})
		}
		rows = append(rows, row{entry: i})
	}
	return rows
}

func (f *feature) view(width, height int) []string {
	th, entries := f.w.Theme, f.inbox.Entries
	f.pane.Note, f.height = f.note(), height
	if len(entries) == 0 {
		return []string{th.Muted.Render(f.emptiness())}
	}
	rows := layOut(entries)
	at := slices.IndexFunc(rows, func(r row) bool { return r.entry == f.cursor })
	// The row above the cursor stays in view, which brings a heading with its first entry.
	f.top = max(min(f.top, at-1, len(rows)-height), at-height+1, 0)

	if f.top+height < len(rows) {
		f.pane.Note = widget.Join(", ", f.pane.Note, "more below")
	}

	nameWidth := 0
	for _, e := range entries {
		nameWidth = min(max(nameWidth, cells.Width(e.Ref.String())), width/3)
	}
	var drawn []string
	for _, r := range rows[min(f.top, len(rows)):min(f.top+height, len(rows))] {
		if r.entry < 0 {
			drawn = append(drawn, th.Title.Render(r.heading))
			continue
		}
		line := drawEntry(th, entries[r.entry], nameWidth, width-cells.Width(pointer))
		if r.entry == f.cursor {
			drawn = append(drawn, th.Selected.Render(pointer+ansi.Strip(line)))
		} else {
			drawn = append(drawn, cells.Spaces(cells.Width(pointer))+line)
		}
	}
	return drawn
}

func (f *feature) emptiness() string {
	switch {
	case !f.inbox.FetchedAt.IsZero():
		return "Nothing is waiting for you."
	case f.refreshing:
		return "Asking GitHub…"
	}
	return "GitHub has not been read. Inside a repository, gh grippy reviews your own work without it."
}

func drawEntry(th *theme.Theme, e app.InboxEntry, nameWidth, width int) string {
	var notes []string
	if e.Draft {
		notes = append(notes, "draft")
	}
	if e.Unsent > 0 {
		notes = append(notes, fmt.Sprintf("%d unsent", e.Unsent))
	}
	facts := " " + th.Info.Render(widget.Join(", ", append(notes, e.Why)...))
	if width >= authorFrom {
		facts += "  " + th.Muted.Render(cells.Fit(safetext.Line(e.Author), authorWidth))
	}
	if width >= sizeFrom {
		facts += th.Good.Render(fmt.Sprintf("%7s", fmt.Sprint("+", e.Additions))) + th.Bad.Render(fmt.Sprintf(" %-6s", fmt.Sprint("−", e.Deletions)))
	} else {
		facts += th.Muted.Render(fmt.Sprintf("%6s", fmt.Sprint("±", e.Additions+e.Deletions)))
	}
	mark, markStyle := widget.CheckMark(th, e.Checks)
	open := ""
	if e.Stored {
		open = fmt.Sprint(e.OpenFindings, " open")
	}
	facts += " " + markStyle.Render(mark) + th.Muted.Render(fmt.Sprintf(" %4s", age(time.Since(e.UpdatedAt)))) + fmt.Sprintf(" %8s", open)

	name := cells.Fit(cells.TruncateLeft(safetext.Line(e.Ref.String()), nameWidth), nameWidth)
	return cells.Spread(th.Accent.Render(name)+"  "+safetext.Line(e.Title), facts, width)
}

// age fits in four cells.
func age(since time.Duration) string {
	const day, year = 24 * time.Hour, 365 * 24 * time.Hour
	switch {
	case since < time.Minute:
		return "now"
	case since < time.Hour:
		return fmt.Sprintf("%dm", since/time.Minute)
	case since < day:
		return fmt.Sprintf("%dh", since/time.Hour)
	case since < year:
		return fmt.Sprintf("%dd", since/day)
	}
	return fmt.Sprintf("%dy", since/year)
}
