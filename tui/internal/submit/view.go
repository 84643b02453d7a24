package submit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const hintGap = "   "

func (f *feature) view(width, height int) []string {
	th := f.w.Theme
	f.pane.Note = f.busy
	summary := "summary off"
	if !f.preview.SummaryOff {
		summary = "summary on"
	}
	if !f.preview.SummaryOff && f.preview.Round > 0 {
		f.pane.Note = cmp.Or(f.busy, fmt.Sprintf("round %d · %d %s", f.preview.Round, f.preview.Score, f.preview.Verdict))
	}
	head := slices.Concat(
		cells.Flow(width, hintGap,
			f.event("submit-comment", model.EventComment), f.event("submit-approve", model.EventApprove),
			f.event("submit-request-changes", model.EventRequestChanges), f.hint("submit-summary", summary)),
		markdown.Paragraph(th.Title, "", "Sends "+f.preview.Counts(), width),
		[]string{""})
	return append(head, f.page.view(th, f.warnings(width), width, height-len(head))...)
}

func (f *feature) hint(binding, does string) string {
	return widget.Hint(f.w.Theme, f.w.Keys.Key(binding), does)
}

func (f *feature) event(binding string, e model.Event) string {
	if f.preview.Event == e {
		return f.w.Theme.Key.Render(f.w.Keys.Key(binding)) + " " + f.w.Theme.Accent.Strong().Render("● "+submission.Verb(e))
	}
	return f.hint(binding, "○ "+submission.Verb(e))
}

// warnings are what to read before the review itself, each with its way out.
func (f *feature) warnings(width int) []string {
	th := f.w.Theme
	var rows []string
	say := func(style theme.Style, text string) {
		rows = append(rows, markdown.Paragraph(style, "", text, width)...)
	}
	if f.problem != "" {
		say(th.Bad, f.problem)
	}
	if o := f.preview.Obstacle; o != nil {
		say(th.Bad, "Nothing can be sent yet: "+o.Message+".")
		rows = append(rows, cells.Flow(width, hintGap, f.choices(o.Kind)...)...)
	}
	for _, doubt := range f.doubts {
		say(th.Warn, "Note: "+doubt)
	}
	for _, a := range f.preview.Unread {
		say(th.Warn, fmt.Sprintf("%s answered at %s:", cmp.Or(a.Author, model.DeletedAccount), a.Where))
		say(theme.Style{}, a.Body)
	}
	if len(f.preview.Unread) > 0 {
		rows = append(rows, f.hint("submit-read-answers", "I have read this; include my actions on the thread"))
	}
	if len(f.preview.Closable) > 0 {
		say(th.Warn, f.preview.ClosableOffer())
		for _, n := range f.preview.Closable {
			rows = append(rows, cells.Truncate(indent+safetext.Line(n.Where+"  "+n.Text), width))
		}
		rows = append(rows, f.hint("submit-close-resolved", "mark as fixed, in your name"))
	}
	for _, n := range f.preview.Held {
		say(th.Warn, "Stays pending: "+n.String())
	}
	for _, n := range slices.Concat(f.moves, f.preview.Notes) {
		say(th.Info, "Note: "+n.String())
	}
	if len(rows) > 0 {
		rows = append(rows, "")
	}
	return rows
}

func (f *feature) choices(kind submission.ObstacleKind) []string {
	switch kind {
	case submission.HeadMoved:
		return []string{f.hint("submit-follow-head", "show where the comments now fall")}
	case submission.OtherDraft:
		return []string{
			f.hint("submit-include-draft", "submit both as one"),
			f.hint("submit-discard-draft", "delete that one"), f.hint("pane-close", "leave it"),
		}
	case submission.Closed:
		return []string{f.hint("submit-allow-closed", "send all the same")}
	}
	return []string{f.hint("submit-comment", "comment instead")}
}

const indent = "  "

// reviewPart is what a plan calls the review's own body.
const reviewPart = "Review"

// A page scrolls through a plan's parts, and renders them only as far as it has
// been scrolled.
type page struct {
	parts []submission.Part
	// rows holds the first parts, drawn of them, at width.
	rows         []string
	drawn, width int
	pager        widget.Pager
}

func (p *page) show(parts []submission.Part) {
	p.parts = parts
	p.redraw()
}

func (p *page) redraw() {
	p.rows = nil
	p.drawn = 0
}

func (p *page) view(th *theme.Theme, above []string, width, height int) []string {
	if width != p.width {
		p.redraw()
	}
	p.width = width
	for ; p.drawn < len(p.parts) && len(p.rows) < p.pager.Top()+height; p.drawn++ {
		part := p.parts[p.drawn]
		if part.What == reviewPart && part.Body == "" {
			continue // the choices above say all there is
		}
		title := th.Title.Render(part.What) + " " + th.Accent.Render(safetext.Line(part.Where))
		p.rows = append(p.rows, th.Border.Render("─")+widget.Rule(th.Border, "─", title, "", width-1))
		if part.Body != "" {
			for _, row := range markdown.Render(th, part.Plain(), max(width-len(indent), 1)) {
				p.rows = append(p.rows, indent+row)
			}
		}
		p.rows = append(p.rows, "")
	}
	return p.pager.View(slices.Concat(above, p.rows), height)
}
