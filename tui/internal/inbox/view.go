package inbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/inbox"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const (
	pointer                     = "▸ "
	leastNameWidth, authorWidth = 10, 14
	// The widths from which each column has room beside the name and the title.
	checksFrom, ageFrom, countsFrom, bothSizesFrom, authorFrom = 44, 52, 70, 90, 110
)

// A row shows the entry with an index or, if that is negative, a heading.
type row struct {
	entry   int
	heading string
}

func layOut(entries []inbox.Entry) []row {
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

// view puts what is hidden last, so that a click's row is a row of the list.
func (f *feature) view(width, height int) []string {
	if f.listed.Hidden == "" {
		return f.viewList(width, height)
	}
	warning := markdown.Paragraph(f.w.Theme.Warn, "", f.listed.Hidden, width)
	if len(f.listed.Entries) == 0 {
		f.pane.Note = f.note()
		return warning
	}
	return slices.Concat(f.viewList(width, max(height-len(warning)-1, 1)), []string{""}, warning)
}

func (f *feature) viewList(width, height int) []string {
	th := f.w.Theme
	entries := f.listed.Entries
	f.pane.Note = f.note()
	f.height = height
	if len(entries) == 0 {
		return []string{th.Muted.Render(f.emptyMessage())}
	}
	rows := layOut(entries)
	at := slices.IndexFunc(rows, func(r row) bool { return r.entry == f.cursor })
	// The row above the cursor stays in view, which brings a heading with its first entry.
	f.top = max(min(f.top, at-1, len(rows)-height), at-height+1, 0)

	if f.top+height < len(rows) {
		f.pane.Note = widget.Join(", ", f.pane.Note, "more below")
	}

	names := newNameColumn(entries, max(width/4, leastNameWidth))
	hostWidth := 0
	if f.all.SpansHosts() && width >= ageFrom {
		for _, e := range entries {
			hostWidth = max(hostWidth, len(e.Ref.Repository.Kind.Name())+1)
		}
	}
	var drawn []string
	for _, r := range rows[min(f.top, len(rows)):min(f.top+height, len(rows))] {
		if r.entry < 0 {
			drawn = append(drawn, th.Title.Render(r.heading))
			continue
		}
		e := entries[r.entry]
		room := width - cells.Width(pointer)
		host := th.Muted.Render(cells.Fit(e.Ref.Repository.Kind.Name(), hostWidth))
		line := cells.Spread(host+th.Accent.Render(names.draw(e.Ref))+"  "+safetext.Line(e.Title), detailColumns(th, e, room), room)
		if r.entry == f.cursor {
			drawn = append(drawn, th.Selected.Render(pointer+ansi.Strip(line)))
		} else {
			drawn = append(drawn, cells.Spaces(cells.Width(pointer))+line)
		}
	}
	return drawn
}

func (f *feature) emptyMessage() string {
	switch {
	case len(f.all.Entries) > 0:
		return "None matches the filter; " + f.w.Keys.Key("inbox-clear") + " clears it."
	case !f.listed.FetchedAt.IsZero():
		return "Nothing is waiting for you."
	case f.refreshing:
		return "Asking for your pull requests…"
	}
	return "No host has been read. Inside a repository, gh grippy reviews your own work without one."
}

// A nameColumn gives up the owners first, then the ends of repositories' names.
type nameColumn struct {
	width  int
	owners bool
}

func newNameColumn(entries []inbox.Entry, room int) nameColumn {
	long := 0
	short := 0
	for _, e := range entries {
		long = max(long, cells.Width(e.Ref.String()))
		short = max(short, cells.Width(fmt.Sprint(e.Ref.Repository.Name, "#", e.Ref.Number)))
	}
	if long <= room {
		return nameColumn{long, true}
	}
	return nameColumn{min(short, room), false}
}

func (c nameColumn) draw(ref model.PullRequestRef) string {
	if c.owners {
		return cells.Fit(safetext.Line(ref.String()), c.width)
	}
	number := fmt.Sprint("#", ref.Number)
	return cells.Fit(cells.Truncate(safetext.Line(ref.Repository.Name), c.width-len(number))+number, c.width)
}

// detailColumns draws the columns after the title that a row of this width has room for.
func detailColumns(th *theme.Theme, e inbox.Entry, width int) string {
	row := th.Info.Render(notes(e, width/3))
	if width >= authorFrom {
		row += "  " + th.Muted.Render(cells.Fit(safetext.Line(e.Author), authorWidth))
	}
	switch {
	case width >= bothSizesFrom && !e.CountsLines():
		row += th.Muted.Render(fmt.Sprintf("%11s   ", text.Pluralize(e.ChangedFiles, "file")))
	case width >= countsFrom && !e.CountsLines():
		row += strings.Repeat(" ", 6)
	case width >= bothSizesFrom:
		row += th.Good.Render(fmt.Sprintf("%7s", fmt.Sprint("+", e.Additions))) + th.Bad.Render(fmt.Sprintf(" %-6s", fmt.Sprint("−", e.Deletions)))
	case width >= countsFrom:
		row += th.Muted.Render(fmt.Sprintf("%6s", fmt.Sprint("±", e.Additions+e.Deletions)))
	}
	if width >= checksFrom {
		mark, style := widget.CheckMark(th, e.Checks)
		row += " " + style.Render(mark)
	}
	if width >= ageFrom {
		row += th.Muted.Render(fmt.Sprintf(" %4s", age(time.Since(e.UpdatedAt))))
	}
	if width >= countsFrom {
		var open string
		if e.Stored {
			open = fmt.Sprint(e.OpenFindings, " open")
		}
		row += fmt.Sprintf(" %8s", open)
	}
	return row
}

// notes says all that is special about an entry, or else what matters most.
func notes(e inbox.Entry, room int) string {
	var draft, pending string
	if e.Draft {
		draft = "draft"
	}
	if e.Unsent > 0 {
		pending = fmt.Sprintf("%d pending", e.Unsent)
	}
	place := standing.Place(e.Stack, e.Ref.Number)
	urgent := cmp.Or(pending, draft)
	return cells.FirstToFit(room, widget.Join(", ", place, draft, pending, e.Why), widget.Join(", ", place, urgent), urgent)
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
