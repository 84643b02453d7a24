package pullrequest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// worstFirst is the order in which checks are shown.
var worstFirst = []model.CheckState{model.CheckFailed, model.CheckPending, model.CheckPassed, model.CheckSkipped}

func (p page) inState(state model.CheckState) []model.Check {
	return slices.DeleteFunc(slices.Clone(p.Checks), func(c model.Check) bool { return c.State != state })
}

// checksTab has the worst news in its label.
func (p page) checksTab() tab {
	for _, state := range worstFirst {
		if count := len(p.inState(state)); count > 0 {
			_, style := widget.CheckMark(p.th, state)
			return tab{fmt.Sprintf("Checks %d %s", count, state), style, p.checks}
		}
	}
	return tab{"Checks", p.th.Muted, p.checks}
}

func (p page) checks() []string {
	var rows []string
	if p.ChecksProblem != "" {
		rows = p.plain(p.th.Warn, "", p.ChecksProblem)
	} else if len(p.Checks) == 0 {
		rows = []string{p.th.Muted.Render("No checks have reported on this commit.")}
	}
	checks := standing.Checks(p.PullRequest)
	slices.SortStableFunc(checks, func(a, b standing.Check) int {
		return slices.Index(worstFirst, a.State) - slices.Index(worstFirst, b.State)
	})
	for _, c := range checks {
		mark, style := widget.CheckMark(p.th, c.State)
		about := c.Summary
		if c.Required {
			about = widget.Join(" · ", "required", about)
		}
		heading := style.Render(mark) + " " + safetext.Line(c.Name) + p.th.Muted.Render("  "+safetext.Line(about))
		rows = append(rows, cells.Truncate(heading, p.width))
		if c.State == model.CheckFailed || len(c.Annotations) > 0 {
			rows = append(rows, p.details(c.Check)...)
		}
	}
	return rows
}

func (p page) details(c model.Check) []string {
	var rows []string
	for _, a := range c.Annotations {
		place := widget.Join("  ", model.Anchor{Path: a.Path, Line: a.Line}.Where(), strings.ToLower(a.Level), a.Title)
		rows = slices.Concat(rows, p.plain(p.th.Accent, indent, place), p.plain(theme.Style{}, indent+indent, a.Message))
	}
	if c.Log != "" {
		rows = append(rows, p.plain(p.th.Muted, indent+p.th.Border.Render("│ "), c.Log)...)
	}
	if c.URL != "" {
		rows = append(rows, p.plain(p.th.Muted, indent, c.URL)...)
	}
	return append(rows, "")
}
