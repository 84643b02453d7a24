package chrome

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const barWidth = 12

// Status draws the line above the footer: a notice, or else the offer and the
// progress that matter most. A notice too long for it takes up to height rows.
func Status(w *ui.Workbench, width, height int) []string {
	notice, offers, progress := w.Status()
	rule := func(left, right string) string { return widget.Rule(w.Theme.Border, "─", left, right, width) }
	var busy string
	if len(progress) > 0 {
		busy = drawProgress(w, progress[len(progress)-1], width-2)
	}
	if notice.Text == "" {
		if len(offers) == 0 && busy != "" {
			return []string{rule(busy, "")}
		} else if len(offers) == 0 {
			return []string{rule("", coverage(w))}
		}
		// The gravest, and the newest among equals.
		newestFirst := slices.Clone(offers)
		slices.Reverse(newestFirst)
		offer := slices.MaxFunc(newestFirst, func(a, b ui.Offer) int { return int(a.Tone - b.Tone) })
		if offer.Tone != ui.Failure {
			return []string{offerLine(w, offer, busy, width, rule)}
		}
		notice = ui.Notice{Text: offer.Text, Tone: offer.Tone}
		if offer.Action != "" {
			notice.Text += " (" + w.Keys.Key(offer.Action) + ": " + offer.Label + ")"
		}
	}

	style, sign := tone(w.Theme, notice.Tone)
	rows := markdown.Wrap(sign+strings.TrimSpace(notice.Text), width-2)
	if len(rows) == 1 {
		if cells.Width(rows[0])+cells.Width(busy)+5 > width {
			busy = ""
		}
		return []string{rule(style.Render(rows[0]), busy)}
	}
	rows = rows[:min(len(rows), height-1)]
	for i, row := range rows {
		rows[i] = cells.Fit(" "+style.Render(row), width)
	}
	return append([]string{rule("", "")}, rows...)
}

// offerLine shortens an offer's text but never its key. Where progress does
// not fit beside it, the progress shows unless the offer is a warning.
func offerLine(w *ui.Workbench, offer ui.Offer, busy string, width int, rule func(left, right string) string) string {
	var hint string
	if offer.Action != "" {
		hint = "  " + widget.Hint(w.Theme, w.Keys.Key(offer.Action), safetext.Line(offer.Label))
	}
	style, sign := tone(w.Theme, offer.Tone)
	line := style.Render(cells.Truncate(sign+safetext.Line(offer.Text), width-2-cells.Width(hint))) + hint
	switch beside := cmp.Or(busy, coverage(w)); {
	case cells.Width(line)+cells.Width(beside)+5 <= width:
		return rule(line, beside)
	case busy != "" && offer.Tone == ui.Neutral:
		return rule(busy, "")
	}
	return rule(line, "")
}

// coverage says how much of the change a model has read.
func coverage(w *ui.Workbench) string {
	c := w.State.Coverage
	switch {
	case !w.Ready || c.Files == 0:
		return ""
	case c.Reviewed == 0:
		return w.Theme.Muted.Render("no model has read this code")
	}
	return w.Theme.Muted.Render(fmt.Sprintf("%s read %d of %s", safetext.Line(c.Model), c.Reviewed, text.Pluralize(c.Files, "file")))
}

func tone(th *theme.Theme, t ui.Tone) (style theme.Style, sign string) {
	switch t {
	case ui.Warning:
		return th.Warn, "! "
	case ui.Failure:
		return th.Bad, "✗ "
	}
	return theme.Style{}, ""
}

func drawProgress(w *ui.Workbench, p ui.Progress, width int) string {
	th := w.Theme
	var bar, cancel string
	if p.Total > 0 {
		filled := int(min(max(p.Done, 0), p.Total) * barWidth / p.Total)
		bar = th.Accent.Render(cells.Repeat("━", filled)) + th.Border.Render(cells.Repeat("╌", barWidth-filled))
	}
	if p.Cancel != "" {
		cancel = widget.Hint(th, w.Keys.Key(p.Cancel), "stop")
	}
	rest := widget.Join("  ", bar, th.Muted.Render(safetext.Line(p.Note)), cancel)
	return widget.Join("  ", cells.Truncate(safetext.Line(p.Label), width-cells.Width(rest)-2), rest)
}
