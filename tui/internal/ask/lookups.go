package ask

import (
	"fmt"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

func (f *feature) needModelFinding() string {
	if finding := f.w.Selection().Finding; finding == nil || finding.Source != model.FromModel {
		return "Select one of the model's findings first."
	}
	return ""
}

// explain shows how the model came to the selected finding.
func (f *feature) explain() {
	finding := *f.w.Selection().Finding
	var pager widget.Pager
	f.w.Open(&ui.Pane{
		Title: "What the model looked at", Note: finding.Origin, Layout: ui.Dock, Input: pager.Input,
		View: func(width, height int) []string { return pager.View(evidenceRows(f.w.Theme, finding, width), height) },
	})
}

func evidenceRows(th *theme.Theme, f model.Finding, width int) []string {
	always := model.Lookup{What: "the changed lines of " + f.Anchor.Path + " and the code around them"}
	rows := lookupRows(th, append([]model.Lookup{always}, f.Lookups...), width)
	judged := "No second pass has judged it."
	if f.Confidence != nil {
		judged = fmt.Sprintf("Confidence %.0f%%.", *f.Confidence*100)
	}
	return append(append(rows, ""), markdown.Wrap(judged+" "+f.Folded, width)...)
}

func lookupRows(th *theme.Theme, lookups []model.Lookup, width int) []string {
	var rows []string
	for _, l := range lookups {
		rows = append(rows, markdown.Wrap("• "+l.What, width)...)
		if l.Why != "" {
			rows = append(rows, markdown.Paragraph(th.Muted, "", "  why: "+l.Why, width)...)
		}
	}
	return rows
}
