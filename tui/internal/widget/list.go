// Package widget holds the small parts that panes are made of.
package widget

import (
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// A List is a cursor over rows, of which it draws only those that fit.
type List struct {
	cursor, length int
	top, height    int
}

// Cursor is the index of the selected row, or -1 when there are none.
func (l *List) Cursor() int { return min(l.cursor, l.length-1) }

// SetLen says how many rows there are.
func (l *List) SetLen(length int) {
	l.length = length
	l.Select(l.cursor)
}

// Select moves the cursor to the row nearest to an index.
func (l *List) Select(index int) { l.cursor = max(min(index, l.length-1), 0) }

// Follow moves the cursor to where its row went in a list of a new length, and
// keeps it still on screen.
func (l *List) Follow(index, length int) {
	was := l.cursor
	l.length = length
	l.Select(index)
	l.top += l.cursor - was
}

// Input handles ui.Move and ui.Click, for a list at the top of its pane.
func (l *List) Input(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Move:
		l.Select(l.cursor + msg.Distance(l.height))
	case ui.Click:
		l.click(msg.Y)
	}
}

// click selects the row drawn at y, and reports whether there is one.
func (l *List) click(y int) bool {
	if y < 0 || y >= l.height || l.top+y >= l.length {
		return false
	}
	l.Select(l.top + y)
	return true
}

// View draws the rows that fit, with a pointer at the cursor. Row gets an index
// and the width that it may fill.
func (l *List) View(th *theme.Theme, width, height int, row func(index, width int) string) []string {
	l.height = max(height, 1)
	l.top = max(min(l.top, l.cursor, l.length-l.height), l.cursor-l.height+1, 0)
	var rows []string
	for i := l.top; i < min(l.top+height, l.length); i++ {
		text := row(i, width-2)
		if i == l.cursor {
			rows = append(rows, th.Selected.Render(cells.Fit("▸ "+ansi.Strip(text), width)))
		} else {
			rows = append(rows, "  "+text)
		}
	}
	return rows
}

// A Pager scrolls through rows that have no cursor.
type Pager struct{ top, height int }

// Input handles ui.Move.
func (p *Pager) Input(msg tea.Msg) {
	if move, ok := msg.(ui.Move); ok {
		p.top = max(p.top+move.Distance(p.height), 0)
	}
}

// View returns the rows that fit.
func (p *Pager) View(rows []string, height int) []string {
	p.height = max(height, 1)
	p.top = max(min(p.top, len(rows)-p.height), 0)
	return rows[p.top:min(p.top+p.height, len(rows))]
}

// Top is the index of the first row to show.
func (p *Pager) Top() int { return p.top }

// More reports whether the last View left out rows below it.
func (p *Pager) More(rows []string) bool { return p.top+p.height < len(rows) }
