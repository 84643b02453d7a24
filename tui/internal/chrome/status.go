package chrome

import (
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

const (
	barWidth = 12
	// margins is what a rule takes around two labels, with a dash between them.
	margins = 5
	// leastOffer is the width below which an offer is no longer worth reading.
	leastOffer = 40
)

// Status draws the line above the footer: a notice, or else the offer and the
// progress that matter most. A notice, a failure or an offer in a narrow window
// takes up to height, if it is too long for one row.
func Status(w *ui.Workbench, width, height int) []string {
	notice, offers, progress := w.Status()
	// An offer that can be dismissed can also wait, for the diff and for the other offers.
	pressing := slices.DeleteFunc(slices.Clone(offers), func(o ui.Offer) bool { return o.Dismiss != "" })
	if w.Focused() != nil || len(pressing) > 0 {
		offers = pressing
	}
	line := statusLine{w: w, width: width}
	if len(progress) > 0 {
		newest := progress[len(progress)-1]
		line.busy = drawProgress(w, newest, width-2)
		line.brieflyBusy = safetext.Line(newest.Label)
	}
	offer, offered := topOffer(offers)
	if b, _ := w.Keys.Named(offer.Action); w.Focused() != nil && !slices.Contains(w.Scopes(), b.Scope) {
		offer.Action = "" // in this pane its key does nothing, or something else
	}
	switch {
	case notice.Text != "":
		return line.notice(notice, height)
	case offered && (offer.Tone == ui.Failure || line.needsSecondRow(offer)):
		if offer.Action != "" {
			offer.Text += " (" + w.Keys.Key(offer.Action) + ": " + offer.Label + ")"
		}
		return line.notice(ui.Notice{Text: offer.Text, Tone: offer.Tone}, height)
	case offered:
		return []string{line.offer(offer)}
	case line.busy != "":
		return []string{line.rule(line.busy, "")}
	}
	return []string{line.rule("", coverage(w))}
}

// topOffer is the gravest offer, and the newest among equals.
func topOffer(offers []ui.Offer) (best ui.Offer, found bool) {
	for _, o := range offers {
		winsTie := o.Urgent || !best.Urgent
		if o.Tone > best.Tone || (o.Tone == best.Tone && winsTie) {
			best = o
		}
	}
	return best, len(offers) > 0
}

type statusLine struct {
	w     *ui.Workbench
	width int
	// busy is the work under way, if any, and brieflyBusy is its label alone.
	busy, brieflyBusy string
}

func (l statusLine) rule(left, right string) string {
	return widget.Rule(l.w.Theme.Border, "─", left, right, l.width)
}

// beside draws left with the first of the others that fits next to it.
func (l statusLine) beside(left string, others ...string) string {
	for _, right := range others {
		if right != "" && cells.Width(left)+cells.Width(right)+margins <= l.width {
			return l.rule(left, right)
		}
	}
	return l.rule(left, "")
}

func (l statusLine) notice(n ui.Notice, height int) []string {
	style, sign := tone(l.w.Theme, n.Tone)
	rows := markdown.Wrap(sign+strings.TrimSpace(n.Text), l.width-2)
	if len(rows) == 1 {
		return []string{l.beside(style.Render(rows[0]), l.busy, l.brieflyBusy)}
	}
	rows = rows[:min(len(rows), height-1)]
	for i, row := range rows {
		rows[i] = cells.Fit(" "+style.Render(row), l.width)
	}
	return append([]string{l.rule("", "")}, rows...)
}

func (l statusLine) hint(o ui.Offer) string {
	if o.Action == "" {
		return ""
	}
	return "  " + widget.Hint(l.w.Theme, l.w.Keys.Key(o.Action), safetext.Line(o.Label))
}

// needsSecondRow reports whether one row would leave too little of an offer to read.
func (l statusLine) needsSecondRow(o ui.Offer) bool {
	_, sign := tone(l.w.Theme, o.Tone)
	return l.busy == "" && l.width-2-cells.Width(l.hint(o)) < min(cells.Width(sign+o.Text), leastOffer)
}

// offer shortens an offer's text but never its key. Progress takes the place of
// an offer that is no warning, when both do not fit.
func (l statusLine) offer(o ui.Offer) string {
	hint := l.hint(o)
	style, sign := tone(l.w.Theme, o.Tone)
	within := func(room int) string {
		return style.Render(cells.Truncate(sign+safetext.Line(o.Text), room-cells.Width(hint))) + hint
	}
	whole := within(l.width - 2)
	if o.Dismiss != "" && l.busy == "" {
		key := l.w.Keys.Key(o.Dismiss)
		return l.beside(whole, widget.Hint(l.w.Theme, key, "never ask again"), widget.Hint(l.w.Theme, key, "hide"))
	}
	switch room := l.width - margins - cells.Width(l.brieflyBusy); {
	case l.busy == "":
		return l.beside(whole, coverage(l.w))
	case o.Tone == ui.Neutral && cells.Width(whole)+cells.Width(l.busy)+margins > l.width:
		return l.rule(l.busy, "")
	case room >= leastOffer:
		return l.beside(within(room), l.busy, l.brieflyBusy)
	}
	return l.rule(whole, "")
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
	label := safetext.Line(p.Label)
	note := th.Muted.Render(safetext.Line(p.Note))
	room := width - min(cells.Width(label), width/2) - 2
	rest := cells.FirstToFit(room, widget.Join("  ", bar, note, cancel), widget.Join("  ", note, cancel), cancel)
	return widget.Join("  ", cells.Truncate(label, width-cells.Width(rest)-2), rest)
}
