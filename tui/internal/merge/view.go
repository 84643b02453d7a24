package merge

import (
	"errors"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const hintGap = "   "

func (f *feature) view(width, height int) []string {
	th := f.w.Theme
	var rows []string
	say := func(style theme.Style, text string) {
		rows = append(rows, markdown.Paragraph(style, "", text, width)...)
	}
	repeated := f.prospect != nil && f.plan.Refusal != nil && errors.Is(f.problem, standing.ErrNotSeen)
	if f.problem != nil && !repeated {
		say(th.Bad, sentence(f.problem))
	}
	switch {
	case f.prospect == nil && f.problem == nil:
		say(th.Muted, "Reading where it stands…")
	case f.prospect == nil:
	case f.plan.Done != "":
		say(th.Good, f.plan.Report(f.plan.Done))
	default:
		rows = append(rows, f.planRows(width)...)
	}
	return f.pager.View(rows, height)
}

func (f *feature) planRows(width int) []string {
	th := f.w.Theme
	pr := f.plan.PullRequest
	rows := slices.Concat(cells.Flow(width, hintGap, f.choices()...), []string{""}, widget.Facts(th, standing.MergeLines(pr), width))
	for _, note := range f.plan.Notes {
		rows = append(rows, markdown.Paragraph(th.Warn, "", note, width)...)
	}
	rows = append(rows, "")
	refusal := f.plan.Refusal
	if refusal == nil {
		return slices.Concat(rows, markdown.Paragraph(th.Title, "", f.plan.Question, width),
			[]string{f.hint("merge-send", "yes") + hintGap + f.hint("pane-close", "no")})
	}
	rows = append(rows, markdown.Paragraph(th.Bad, "", sentence(refusal), width)...)
	switch {
	case errors.Is(refusal, standing.ErrNotSeen):
		rows = append(rows, f.hint("pane-close", "close, then")+" "+f.hint("reload", "shows it as it is now"))
	case errors.Is(refusal, standing.ErrCanWait):
		rows = append(rows, f.hint("merge-auto", "merge once nothing blocks it"))
	}
	return rows
}

// choices offers only what the repository allows.
func (f *feature) choices() []string {
	s := standing.Of(f.plan.PullRequest)
	actions := map[model.MergeMethod]string{model.MergeCommit: "merge-commit", model.MergeSquash: "merge-squash", model.MergeRebase: "merge-rebase"}
	var choices []string
	if !s.MergeQueue {
		for _, method := range f.plan.Methods() {
			choices = append(choices, f.choice(actions[method], string(method), method == f.options.Method))
		}
	}
	if !s.NoAutoMerge && !s.Stack.Native {
		choices = append(choices, f.choice("merge-auto", "auto-merge", f.options.Auto))
	}
	return choices
}

func (f *feature) choice(action, label string, chosen bool) string {
	th := f.w.Theme
	if chosen {
		return th.Key.Render(f.w.Keys.Key(action)) + " " + th.Accent.Strong().Render("● "+label)
	}
	return f.hint(action, "○ "+label)
}

func (f *feature) hint(action, does string) string {
	return widget.Hint(f.w.Theme, f.w.Keys.Key(action), does)
}

func sentence(err error) string {
	return strings.Replace(strings.TrimSuffix(err.Error(), "."), "not merged", "Cannot merge", 1) + "."
}
