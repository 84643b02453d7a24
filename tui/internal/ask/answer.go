package ask

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// An answerPane opens at once and fills when the model has answered, so nothing
// takes the focus later. Closing it cancels the call.
type answerPane struct {
	w     *ui.Workbench
	pane  *ui.Pane
	pager widget.Pager
	use   func(text string)

	answer  analysis.Answer
	failure error

	// rows are kept for as long as what they were drawn for holds.
	rows       []string
	drawnWidth int
	drawnTheme *theme.Theme
}

// A request calls asking before it sends anything.
type request func(ctx context.Context, asking func(llm.Info)) (analysis.Answer, error)

func await(w *ui.Workbench, title string, send request, use func(text string)) *answerPane {
	p := &answerPane{w: w, use: use}
	p.pane = &ui.Pane{Title: title, Layout: ui.Dock, Scopes: []keys.Scope{scope}, View: p.view, Input: p.pager.Input}
	asking := func(info llm.Info) {
		w.Post(func() {
			p.pane.Note = info.Model
			if !info.Local {
				p.pane.Note += " at " + info.Host
			}
		})
	}
	p.pane.Closed = ui.Go(w, func(ctx context.Context) (analysis.Answer, error) { return send(ctx, asking) }, func(answer analysis.Answer, err error) {
		p.failure = err
		p.rows = nil
		if err == nil {
			p.answer = answer
		}
	})
	w.Open(p.pane)
	return p
}

func (p *answerPane) view(width, height int) []string {
	if p.rows == nil || width != p.drawnWidth || p.w.Theme != p.drawnTheme {
		p.rows = p.draw(width)
		p.drawnWidth = width
		p.drawnTheme = p.w.Theme
	}
	return p.pager.View(p.rows, height)
}

func (p *answerPane) draw(width int) []string {
	th := p.w.Theme
	switch {
	case p.failure != nil:
		return markdown.Paragraph(th.Bad, "", "No answer: "+p.failure.Error(), width)
	case p.answer.Text == "":
		return markdown.Paragraph(th.Muted, "", "Waiting for the model…", width)
	}
	rows := markdown.Render(th, p.answer.Text, width)
	if len(p.answer.Lookups) > 0 {
		rows = append(append(rows, ""), lookupRows(th, p.answer.Lookups, width)...)
	}
	return rows
}

func (p *answerPane) take() {
	p.w.Close(p.pane)
	p.use(p.answer.Text)
}
