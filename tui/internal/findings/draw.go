package findings

import (
	"fmt"
	"path"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const (
	barRows = 2
	// leastForDetail is the height below which the list has the pane to itself.
	leastForDetail = 10

	kindWidth, standingWidth, mostWhereWidth = 9, 12, 40
	detailWidth                              = 106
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
	th, e := t.w.Theme, t.entries[index]
	var kind, summary, standing string
	switch {
	case e.draft != nil:
		kind, standing = th.Warn.Render("draft"), th.Muted.Render("not sent")
		summary = card.Summary(model.Finding{Wording: e.draft.Wording, Verb: e.draft.Verb})
	case e.action != nil:
		kind, summary, standing = th.Muted.Render("thread"), card.ActionSummary(*e.action), card.ActionStanding(th, *e.action)
	default:
		f := e.finding
		kind, summary, standing = card.Kind(th, *f), card.Summary(*f), card.Standing(th, t.subject(*f))
		if !f.Open() {
			summary = th.Muted.Render(summary)
		}
	}
	mark := "  "
	if e.isFinding() && t.marked[e.finding.ID] {
		mark = th.Accent.Render("■ ")
	}
	whereWidth := min(width/4, mostWhereWidth)
	at := e.anchor()
	if cells.Width(card.Where(at)) > whereWidth {
		at.Path = path.Base(at.Path)
	}
	where := th.Muted.Render(cells.Fit(cells.TruncateLeft(card.Where(at), whereWidth), whereWidth))
	return cells.Spread(mark+cells.Fit(kind, kindWidth)+" "+summary, " "+where+" "+cells.Fit(standing, standingWidth), width)
}

func (t *table) viewDetail(width, height int) []string {
	th, e := t.w.Theme, t.current()
	if e.key() != t.detailOf {
		t.detail, t.detailOf = widget.Pager{}, e.key()
	}
	inner := min(width, detailWidth)
	var rows []string
	var note string
	if e.draft != nil {
		rows, note = t.cache.Draft(t.w, *e.draft, inner), th.Warn.Render(card.DraftLabel(*e.draft))
	} else {
		s := t.subject(*e.finding)
		rows = append(card.Excerpt(th, s.Finding, inner), t.cache.Finding(t.w, s, inner)...)
		note = widget.Join("  ", card.History(th, s), card.Label(th, s.Finding))
	}
	shown := t.detail.View(rows, height-1)
	if t.detail.More(rows) {
		note = widget.Hint(th, t.w.Keys.Key("list-scroll-down"), "more") + "  " + note
	}
	heading := widget.Rule(th.Border, "─", th.Title.Render(card.Where(e.anchor())), note, width)
	return append([]string{heading}, shown...)
}
