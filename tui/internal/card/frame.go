package card

import (
	"fmt"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// frame is the border of a finding's card.
func frame(th *theme.Theme, s Subject, focused bool) widget.Frame {
	f := widget.Frame{
		Title: Label(th, s.Finding), Note: widget.Join("  ", History(th, s), Standing(th, s)),
		Foot: th.Muted.Render(provenance(s.Finding)), Style: th.Border, Heavy: focused,
	}
	if focused {
		f.Style = th.Accent
	} else if s.Open() && s.Severity != "" {
		f.Style = theme.Style{FG: th.Severity(s.Severity).FG}
	}
	return f
}

// provenance is the small print: which lines, who found it, and its id for commands.
func provenance(f model.Finding) string {
	var lines, by, confidence string
	if f.Anchor.StartLine != f.Anchor.Line {
		lines = "lines " + f.Anchor.Lines()
	}
	if f.Severity != "" {
		by = author(f)
	}
	if f.Confidence != nil {
		confidence = fmt.Sprintf("%.0f%% sure", *f.Confidence*100)
	}
	return widget.Join(" · ", lines, by, confidence, f.ID)
}

// folded draws a finding in one row.
func folded(th *theme.Theme, s Subject, width int, focused bool) string {
	sign := th.Muted.Render("▹ ")
	text := th.Muted
	if focused {
		sign = th.Accent.Strong().Render("▸ ")
		text = th.Title
	}
	standing := Standing(th, s)
	switch {
	case s.Decision != model.Proposed || s.Posted() || !s.Open():
	case s.Repeats != "":
		standing = th.Muted.Render("already said")
	case s.Folded != "":
		standing = th.Muted.Render("doubtful")
	}
	left := sign + widget.Join("  ", Kind(th, s.Finding), text.Render(Summary(s.Finding)))
	right := cells.FirstToFit(width/2, widget.Join("  ", History(th, s), standing), standing)
	return cells.Spread(left, right+"  ", width)
}

// DraftLabel says what a draft will become.
func DraftLabel(d model.Draft) string {
	if d.Kind == model.DraftBody {
		return "unfinished body of the review"
	}
	if d.Kind == model.DraftGeneral {
		return "unfinished general comment"
	}
	return "unfinished " + string(d.Kind)
}

func draftFrame(th *theme.Theme, d model.Draft, focused bool) widget.Frame {
	f := widget.Frame{
		Title: th.Warn.Render(DraftLabel(d)), Note: th.Muted.Render("not in the review yet"), Style: th.Border, Heavy: focused,
	}
	if d.Placement == model.Outdated {
		f.Note = th.Muted.Render("outdated  ") + f.Note
	}
	if focused {
		f.Style = th.Accent
	}
	return f
}
