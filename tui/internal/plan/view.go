package plan

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const (
	statusWidth, planWidth = 12, 25
	// The widths from which each column has room beside the summary.
	planFrom, whereFrom = 56, 72
	// sideBySide is the width from which the code sits beside the conversation.
	sideBySide = 110
	// mostChanged bounds the lines of a diff that are drawn.
	mostChanged = 200
)

// view is the list, and under it the selected finding in full.
func (f *feature) view(width, height int) []string {
	th := f.w.Theme
	finding := f.current()
	if finding == nil {
		return nil
	}
	listHeight := max(min(len(f.ids), height/3), 1)
	rows := cells.Box(f.list.View(th, width, listHeight, f.row), width, listHeight)
	if f.detailOf != finding.ID {
		f.detail = widget.Pager{}
		f.detailOf = finding.ID
	}
	all, wordsEnd := f.details(*finding, width)
	shown := f.detail.View(all, max(height-listHeight-1, 0))
	readToEnd := f.w.Focused() == f.pane && height > listHeight+1 && f.detail.Top()+len(shown) >= wordsEnd
	if readToEnd && finding.Thread != nil {
		f.shown = submission.Answers(*finding, *finding.Thread)
	}
	hint := f.choices(*finding)
	if f.detail.More(all) {
		hint = widget.Join("  ", hint, widget.Hint(th, f.w.Keys.Key("plan-scroll-down"), "more"))
	}
	rows = append(rows, widget.Rule(th.Border, "─", card.Label(th, *finding), hint, width))
	return append(rows, shown...)
}

func (f *feature) row(index, width int) string {
	th := f.w.Theme
	s := f.subject(*f.w.Finding(f.ids[index]))
	lead := statusStyle(th, s.Status).Render(cells.Fit(card.StatusName(s.Status), statusWidth))
	if !s.Local && width >= planFrom {
		lead += cells.Fit(planned(th, s), planWidth)
	}
	var where string
	if width >= whereFrom {
		where = th.Muted.Render(cells.TruncateLeft(card.Where(s.Anchor), width/4))
	}
	return cells.Spread(lead+card.Summary(s.Finding), where, width)
}

func statusStyle(th *theme.Theme, status model.Status) theme.Style {
	switch {
	case status.Closed():
		return th.Good
	case status == model.Disputed:
		return th.Bad
	case status == model.Unverified:
		return th.Info
	}
	return th.Warn
}

// planned names what will be done to a thread, with a "?" on what waits for
// the user's word.
func planned(th *theme.Theme, s card.Subject) string {
	var steps []string
	for _, a := range s.Actions {
		switch a.Decision {
		case model.Accepted:
			steps = append(steps, string(a.Kind))
		case model.Proposed:
			steps = append(steps, th.Accent.Render(string(a.Kind)+"?"))
		}
	}
	switch {
	case len(steps) > 0:
		return strings.Join(steps, ", ")
	case s.Pending():
		return "post"
	}
	return th.Muted.Render("nothing to send")
}

// choices names the keys that decide on this finding.
func (f *feature) choices(finding model.Finding) string {
	hint := func(applies bool, action, does string) string {
		if !applies {
			return ""
		}
		return widget.Hint(f.w.Theme, f.w.Keys.Key(action), does)
	}
	return widget.Join("  ",
		hint(f.proposes(), "plan-confirm", "agree"),
		hint(true, "plan-overrule", "keep open"),
		hint(!finding.Status.Closed(), "mark-fixed", "fixed"))
}

// details draws a finding and its code. Its conversation ends before the row wordsEnd.
func (f *feature) details(finding model.Finding, width int) (rows []string, wordsEnd int) {
	subject := f.subject(finding)
	if width < sideBySide {
		words := f.cache.Finding(f.w, subject, width)
		return slices.Concat(words, []string{""}, f.code(finding, width)), len(words)
	}
	const gutter = "   "
	left := (width - len(gutter)) * 2 / 5
	right := width - len(gutter) - left
	words := f.cache.Finding(f.w, subject, left)
	code := f.code(finding, right)
	height := max(len(words), len(code))
	return cells.Beside(cells.Box(words, left, height), gutter, cells.Box(code, right, height)), len(words)
}

// code shows the finding's function before and after, and a fix that is elsewhere.
func (f *feature) code(finding model.Finding, width int) []string {
	th := f.w.Theme
	if finding.Sensitive {
		return []string{th.Muted.Render("Its lines may hold a secret, so they are not repeated here.")}
	}
	rows := append([]string{th.Muted.Render("The code now")}, card.InContext(th, finding.Anchor, width)...)
	if hunks := f.changes[changesKey(finding)]; len(hunks) > 0 {
		rows = append([]string{th.Muted.Render("Before and after")}, card.Hunks(th, clipped(hunks), width)...)
	} else if finding.Anchor.Line == 0 || finding.Placement == model.Outdated {
		rows = nil
	}
	if checked := finding.Checked; checked != nil && checked.Fix != nil && checked.Fix.Path != finding.Anchor.Path {
		rows = append(rows, "", th.Muted.Render("The fix, in "+card.Where(*checked.Fix)))
		rows = append(rows, card.InContext(th, *checked.Fix, width)...)
	}
	return rows
}

// clipped ends a long diff with an empty hunk, which is drawn as an ellipsis.
func clipped(hunks []model.Hunk) []model.Hunk {
	room := mostChanged
	for i, h := range hunks {
		if len(h.Lines) > room {
			return append(slices.Clone(hunks[:i]), model.Hunk{Lines: h.Lines[:room]}, model.Hunk{})
		}
		room -= len(h.Lines)
	}
	return hunks
}
