package pullrequest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// annotationRows is how much of a message shows on its line. The checks' tab has all.
const annotationRows = 3

// A note is a check's annotation, placed in the change.
type note struct {
	model.Annotation
	check     string
	placement model.Placement
}

func (n note) id() string {
	return fmt.Sprintf("check:%s:%s:%d:%s", n.check, n.Path, n.Line, n.Message)
}

// notesOn places the annotations of changed files. Outside the hunks only failures
// show, and what several jobs repeat shows once.
func notesOn(change model.Change, pr model.PullRequest) []note {
	if pr.Head != change.Head {
		return nil
	}
	var notes []note
	said := map[model.Annotation]bool{}
	for _, check := range pr.Checks {
		for _, a := range check.Annotations {
			file, changed := change.File(a.Path)
			if !changed || !file.Exists(model.Right) || said[a] {
				continue
			}
			said[a] = true
			switch {
			case slices.ContainsFunc(file.Hunks, func(h model.Hunk) bool { return h.Holds(model.Right, a.Line) }):
				notes = append(notes, note{a, check.Name, model.Inline})
			case a.Level == "FAILURE":
				notes = append(notes, note{a, check.Name, model.OffDiff})
			}
		}
	}
	return notes
}

func (f *feature) annotate() {
	if !f.w.Ready || f.unavailable() != "" {
		return
	}
	notes := notesOn(f.w.Session.Source.Change(), *f.w.State.PullRequest)
	if slices.Equal(notes, f.notes) {
		return
	}
	f.notes = notes
	var cards []ui.Card
	for _, n := range notes {
		cards = append(cards, ui.Card{
			ID: n.id(), Anchor: model.Anchor{Path: n.Path, Side: model.Right, StartLine: n.Line, Line: n.Line}, Placement: n.placement,
			Render: func(width int, focused bool) []string { return f.drawNote(n, width, focused) },
		})
	}
	f.w.SetAnnotations(cards)
}

func (f *feature) drawNote(n note, width int, focused bool) []string {
	th := f.w.Theme
	mark := "✗"
	style := th.Bad
	if n.Level != "FAILURE" {
		mark = "!"
		style = th.Warn
	}
	if focused {
		style = style.Strong()
	}
	about := widget.Join(" · ", strings.ToLower(n.Level), n.Title)
	if n.placement == model.OffDiff && n.Line > 0 {
		about = fmt.Sprintf("line %d · %s", n.Line, about)
	}
	heading := indent + style.Render(mark+" "+safetext.Line(n.check)) + " " + th.Muted.Render(safetext.Line(about))
	if n.Level == "FAILURE" {
		heading += "  " + widget.Hint(th, f.w.Keys.Key("check-log"), "log")
	}
	message := markdown.Paragraph(theme.Style{}, indent+style.Render("│ "), n.Message, width)
	if len(message) > annotationRows {
		message = append(message[:annotationRows], indent+style.Render("│ ")+th.Muted.Render(cells.Ellipsis))
	}
	return append([]string{cells.Truncate(heading, width)}, message...)
}
