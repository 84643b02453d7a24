package dispatch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// whereFrom is the width from which an item's place has room beside its words.
const whereFrom = 56

// A row is a group's heading, or one of its items.
type row struct {
	group int // counted from 1
	item  *brief.Item
}

func (f *feature) show(b brief.Brief) {
	f.brief = b
	f.rows = nil
	for i, group := range b.Groups {
		if len(b.Groups) > 1 || group.Branch != "" {
			f.rows = append(f.rows, row{group: i + 1})
		}
		for _, item := range b.ItemsOf(group) {
			f.rows = append(f.rows, row{i + 1, &item})
		}
	}
	f.list.SetLen(len(f.rows))
	f.pane.Title = "Brief"
	f.pane.Note = ""
	if f.options.Threads {
		f.pane.Title += " + threads"
	}
	if f.options.Checks {
		f.pane.Title += " + failed checks"
	}
	if len(f.rows) > 0 {
		f.pane.Note = "for " + cmp.Or(f.agent, "no agent yet")
	}
}

func (f *feature) firstRowOf(group int) int {
	return slices.IndexFunc(f.rows, func(r row) bool { return r.group == group })
}

func (f *feature) view(width, height int) []string {
	if len(f.rows) == 0 {
		return markdown.Wrap(f.needItem(), width)
	}
	var warning []string
	if f.warning != "" {
		warning = append([]string{""}, markdown.Paragraph(f.w.Theme.Warn, "", f.warning, width)...)
	}
	return append(f.listView(width, max(height-len(warning), 1)), warning...)
}

func (f *feature) listView(width, height int) []string {
	return f.list.View(f.w.Theme, width, height, func(index, width int) string {
		r := f.rows[index]
		th := f.w.Theme
		if r.item == nil {
			group := f.brief.Groups[r.group-1]
			heading := th.Title.Render(safetext.Line(fmt.Sprintf("%d %s", r.group, group.Title)))
			if group.Branch != "" {
				heading += th.Accent.Render("  on " + safetext.Line(group.Branch))
			}
			if group.Dispatched {
				heading += th.Good.Render("  ✓ sent")
			}
			return cells.Truncate(heading+"  "+th.Muted.Render(safetext.Line(group.Reason)), width)
		}
		workflow := th.Accent.Render(cells.Fit(safetext.Line(r.item.Workflow), len("simplify")))
		var where, sent string
		if r.item.Sent {
			sent = th.Good.Render("✓ sent")
		}
		if width >= whereFrom {
			where = th.Muted.Render(cells.Fit(cells.TruncateLeft(safetext.Line(r.item.Where()), width/3), width/3))
		}
		return cells.Truncate(widget.Join("  ", workflow, where, sent, safetext.Line(summaryOf(*r.item))), width)
	})
}

func summaryOf(item brief.Item) string {
	text := item.Intent
	switch last := len(item.Replies) - 1; {
	case last >= 0 && item.Replies[last].Agent == nil:
		text = "↳ " + item.Replies[last].Text
	case len(item.Quotes) > 0:
		text = item.Quotes[0].Text
	case text == "" && item.Suggestion != nil:
		text = "struck through"
	}
	first, _, _ := strings.Cut(text, "\n")
	return first
}

// showText shows the selected group exactly as the agent will get it.
func (f *feature) showText() {
	group, err := f.brief.Only(f.rows[f.list.Cursor()].group)
	if err != nil {
		f.w.Fail(err)
		return
	}
	if unsent := group.Unsent(); len(unsent.Items) > 0 {
		group = unsent
	}
	f.page("What the agent will get", group.Markdown())
}
