// Package chrome draws what surrounds the work: the header, the status line and
// the footer. It keeps no state, and every row fits the width that it is given.
package chrome

import (
	"fmt"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// staleAfter is how old a pull request's reading is once two looks for news
// have failed, or it was opened from the store.
const staleAfter = 150 * time.Second

// headerGap is the least space between the header's two ends.
const headerGap = 2

// wantedTitle is how much of a title the header tries to keep.
const wantedTitle = 50

// A detail is how much the header's right end says.
type detail int

const (
	whole detail = iota
	brief
	least
)

// A part is a piece of the header.
type part struct {
	text  string
	style theme.Style
}

func widthOf(parts []part) int {
	width := 0
	for _, p := range parts {
		width += cells.Width(p.text)
	}
	return width
}

// Header names the review and says how it stands.
func Header(w *ui.Workbench, width int) string {
	th := w.Theme
	if w.Session == nil {
		return bar(th, []part{{" gh grippy", th.Title}}, nil, width)
	}
	label := safetext.Line(w.Session.Target().Label)
	right := []part{{"loading ", th.Muted}}
	room := func() int { return width - len(" ") - headerGap - widthOf(right) }
	if w.Ready {
		for _, level := range []detail{whole, brief, least} {
			right = summaryParts(w, level)
			if w.State.PullRequest == nil && level == brief {
				break // a label can lose its start, and a title cannot
			}
			if cells.Width(label)+titleWidth(w) <= room() {
				break
			}
		}
	}
	left := []part{{" " + cells.TruncateLeft(label, room()), th.Accent.Strong()}}
	if pr := w.State.PullRequest; pr != nil {
		if !pr.Open() {
			left = append(left, part{"  " + safetext.Line(pr.State), th.Warn})
		}
		if time.Since(pr.FetchedAt) > staleAfter {
			left = append(left, part{"  as of " + text.RelativeTimeAgo(time.Now(), pr.FetchedAt), th.Warn})
		}
		// The title comes before all but the worst news.
		left = append(left, standingParts(th, *pr, room()-widthOf(left)-min(cells.Width(pr.Title), wantedTitle)-headerGap)...)
		left = append(left, part{"  " + safetext.Line(pr.Title), th.Title})
	}
	if note := w.Session.Note(); note != "" {
		left = append(left, part{"  " + safetext.Line(note), th.Muted})
	}
	return bar(th, left, right, width)
}

// titleWidth is the room that a pull request's title and its worst news would like.
func titleWidth(w *ui.Workbench) int {
	pr := w.State.PullRequest
	if pr == nil {
		return 0
	}
	return widthOf(standingParts(w.Theme, *pr, 0)) + headerGap + min(cells.Width(pr.Title), wantedTitle)
}

func summaryParts(w *ui.Workbench, level detail) []part {
	th := w.Theme
	state := w.State
	unaided := state.Coverage.Reviewed == 0 && !w.Assisted
	// On a pull request, "PASS · checks only" would be read as news of its own checks.
	misleads := state.PullRequest != nil && state.Coverage.ChecksOnly && state.Verdict == model.Pass
	// With no model, an incomplete verdict says only what the progress does.
	saysNothing := unaided && (state.Verdict == model.Incomplete || misleads)
	showsProgress := saysNothing || (unaided && state.PullRequest != nil)
	var parts []part
	if round := state.Round().Number; round > 1 && level == whole {
		parts = append(parts, part{fmt.Sprintf("round %d   ", round), th.Muted})
	}
	if showsProgress && level != least {
		parts = append(parts, part{progress(w) + "   ", th.Muted})
	}
	switch {
	case level == least && state.Verdict == model.Fail:
		parts = append(parts, part{string(state.Verdict) + "   ", verdictStyle(th, state.Verdict)})
	case level == least, saysNothing:
	default:
		parts = append(append(parts, scoreParts(w, level)...), part{"   ", th.Muted})
	}
	switch {
	case w.Pending > 0:
		return append(parts, part{fmt.Sprintf("pending %d ", w.Pending), th.Accent.Strong()})
	case level == whole:
		return append(parts, part{"pending 0 ", th.Muted})
	case len(parts) > 0:
		last := &parts[len(parts)-1]
		last.text = strings.TrimRight(last.text, " ") + " "
	}
	return parts
}

func progress(w *ui.Workbench) string {
	viewed := 0
	for _, is := range w.State.Viewed {
		if is {
			viewed++
		}
	}
	return fmt.Sprintf("%d/%d viewed", viewed, w.Files)
}

func scoreParts(w *ui.Workbench, level detail) []part {
	th := w.Theme
	state := w.State
	parts := []part{{fmt.Sprint(state.Score), th.Title}}
	if n := len(state.Rounds); n > 1 && state.Score != state.Rounds[n-2].Score && level == whole {
		parts = append(parts, part{fmt.Sprintf(" (%+d)", state.Score-state.Rounds[n-2].Score), th.Muted})
	}
	parts = append(parts, part{" " + string(state.Verdict), verdictStyle(th, state.Verdict)})
	switch {
	case level != whole && state.Verdict != model.Pass: // only a pass would mislead by itself
	case state.Coverage.ChecksOnly:
		parts = append(parts, part{" · checks only", th.Muted})
	case state.Coverage.Reviewed == 0 && !state.Coverage.Complete():
		parts = append(parts, part{" · no model", th.Muted})
	}
	return parts
}

func verdictStyle(th *theme.Theme, verdict model.Verdict) theme.Style {
	switch verdict {
	case model.Pass:
		return th.Good.Strong()
	case model.Fail:
		return th.Bad.Strong()
	case model.Provisional:
		return th.Warn.Strong()
	}
	return th.Muted
}

// bar puts parts at the two ends of a shaded row. The left gives way first.
func bar(th *theme.Theme, left, right []part, width int) string {
	draw := func(parts []part, room int) string {
		var out string
		for _, p := range parts {
			fitted := cells.Truncate(p.text, room)
			room -= cells.Width(fitted)
			out += p.style.On(th.Bar).Render(fitted)
		}
		return out
	}
	end := draw(right, width)
	start := draw(left, width-cells.Width(end)-headerGap)
	return start + th.Bar.Render(cells.Spaces(width-cells.Width(start)-cells.Width(end))) + end
}
