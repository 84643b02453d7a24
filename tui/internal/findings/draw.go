package findings

import (
	"fmt"
	"path"

	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const (
	barRows = 2
	// leastForDetail is the height below which the list has the pane to itself.
	leastForDetail = 10

	kindWidth, standingWidth, mostWhereWidth = 9, 12, 40
	detailWidth                              = 106
	// The widths from which each column has room beside the summary.
	standingFrom, whereFrom = 48, 64
)

func (t *table) view(width, height int) []string {
	th := t.w.Theme
	t.pane.Note = ""
	rows := []string{t.bar(width), widget.Rule(th.Border, "─", "", "", width)}
	if len(t.entries) == 0 {
		return append(rows, markdown.Wrap(t.empty, width)...)
	}
	t.pane.Note = fmt.Sprintf("%d/%d", t.list.Cursor()+1, len(t.entries))
	if marked := len(t.markedFindings()); marked > 0 {
		t.pane.Note = fmt.Sprintf("%d marked  %s", marked, t.pane.Note)
	}
	height -= barRows
	if height < leastForDetail {
		return append(rows, t.list.View(th, width, height, t.row)...)
	}
	listHeight := height * 2 / 5
	rows = append(rows, cells.Box(t.list.View(th, width, listHeight, t.row), width, listHeight)...)
	return append(rows, t.viewDetail(width, height-listHeight)...)
}

func (t *table) row(index, width int) string {
	th := t.w.Theme
	e := t.entries[index]
	var kind, summary, standing string
	switch {
	case e.draft != nil:
		kind = th.Title.Render("you")
		standing = th.Warn.Render("unfinished")
		summary = card.Summary(model.Finding{Wording: e.draft.Wording, Verb: e.draft.Verb})
	case e.action != nil:
		kind = th.Muted.Render("thread")
		summary = card.ActionSummary(*e.action)
		standing = card.ActionStanding(th, *e.action)
	default:
		f := e.finding
		kind = card.Kind(th, *f)
		summary = card.Summary(*f)
		standing = card.Standing(th, t.subject(*f))
		if !f.Open() {
			summary = th.Muted.Render(summary)
		}
	}
	mark := "  "
	if e.isFinding() && t.marked[e.finding.ID] {
		mark = th.Accent.Render("■ ")
	}
	left := mark + cells.Fit(kind, kindWidth) + " " + summary
	switch {
	case width < standingFrom:
		return cells.Spread(left, decisionSign(th, e), width)
	case width < whereFrom:
		return cells.Spread(left, cells.Fit(standing, standingWidth), width)
	}
	where := th.Muted.Render(place(e.anchor(), min(width/4, mostWhereWidth)))
	return cells.Spread(left, " "+where+" "+cells.Fit(standing, standingWidth), width)
}

func decisionSign(th *theme.Theme, e entry) string {
	switch {
	case !e.isFinding() || e.finding.Decision == model.Proposed:
		return ""
	case e.finding.Decision == model.Rejected:
		return th.Muted.Render("✗")
	}
	return th.Good.Render("✓")
}

// place names an anchor in exactly width cells, without its folders if need be.
func place(at model.Anchor, width int) string {
	if cells.Width(card.Where(at)) > width && at.Path != "" {
		at.Path = path.Base(at.Path)
	}
	return cells.Fit(cells.TruncateLeft(card.Where(at), width), width)
}

func (t *table) viewDetail(width, height int) []string {
	th := t.w.Theme
	e := t.current()
	if e.key() != t.detailOf {
		t.detail = widget.Pager{}
		t.detailOf = e.key()
	}
	inner := min(width, detailWidth)
	var rows []string
	var note string
	if e.draft != nil {
		rows = t.cache.Draft(t.w, *e.draft, inner)
		note = th.Warn.Render(card.DraftLabel(*e.draft))
	} else {
		s := t.subject(*e.finding)
		rows = append(card.Excerpt(th, s.Finding, inner), t.cache.Finding(t.w, s, inner)...)
		note = widget.Join("  ", card.History(th, s), card.Label(th, s.Finding))
	}
	shown := t.detail.View(rows, height-1)
	if t.detail.More(rows) {
		note = widget.Hint(th, t.w.Keys.Key("list-scroll-down"), "more") + "  " + note
	} else if e.finding != nil && e.finding.Thread != nil && t.w.Focused() == t.pane {
		t.answers = submission.Answers(*e.finding, *e.finding.Thread)
	}
	heading := widget.Rule(th.Border, "─", th.Title.Render(card.Where(e.anchor())), note, width)
	return append([]string{heading}, shown...)
}
