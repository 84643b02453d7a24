package feedback

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const fromWidth = 16

// A proseCache keeps the last text drawn, since Markdown is slow to draw.
type proseCache struct {
	text  string
	width int
	rows  []string
}

// view is the list, and under it the selected entry in full.
func (f *feature) view(width, height int) []string {
	th := f.w.Theme
	if len(f.all) == 0 {
		return markdown.Paragraph(th.Muted, "", "There is no review, comment, open thread or failed check to deal with.", width)
	}
	entry := f.current()
	listHeight := max(min(len(f.all), height/2), 1)
	rows := cells.Box(f.list.View(th, width, listHeight, f.row), width, listHeight)
	if f.detailOf != entry.ID {
		f.detail = widget.Pager{}
		f.detailOf = entry.ID
	}
	all := f.details(entry, width)
	shown := f.detail.View(all, max(height-listHeight-1, 0))
	var more string
	if f.detail.More(all) {
		more = widget.Hint(th, f.w.Keys.Key("feedback-scroll-down"), "more")
	} else if entry.Finding != nil && f.w.Focused() == f.pane && height > listHeight+1 {
		f.shown = submission.Answers(*entry.Finding, *entry.Finding.Thread)
	}
	rows = append(rows, widget.Rule(th.Border, "─", th.Title.Render(safetext.Line(entry.From)), more, width))
	return append(rows, shown...)
}

func (f *feature) details(entry brief.Feedback, width int) []string {
	if entry.Finding != nil {
		return f.cache.Finding(f.w, card.Subjects(f.w)(*entry.Finding), width)
	}
	if f.prose.text != entry.Text || f.prose.width != width {
		f.prose = proseCache{entry.Text, width, markdown.Render(f.w.Theme, entry.Text, width)}
	}
	return f.prose.rows
}

func (f *feature) row(index, width int) string {
	th := f.w.Theme
	entry := f.all[index]
	note := th.Muted.Render(string(entry.Kind))
	switch {
	case entry.Finding != nil:
		note = th.Muted.Render(cells.TruncateLeft(card.Where(entry.Finding.Anchor), width/4))
	case entry.Kind == brief.ByCheck, entry.State == "changes_requested":
		note = th.Bad.Render(strings.ReplaceAll(entry.State, "_", " "))
	case entry.State == "approved":
		note = th.Good.Render(entry.State)
	}
	if reply, ok := f.w.State.QueuedReply(entry.ID); ok && reply.Decision == model.Proposed {
		note = th.Accent.Render("reply? ") + note
	} else if ok {
		note = th.Good.Render("✓ reply ") + note
	}
	return cells.Spread(cells.Fit(safetext.Line(entry.From), fromWidth-1)+" "+safetext.Line(entry.Headline()), " "+note, width)
}
