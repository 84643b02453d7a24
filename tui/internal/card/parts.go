package card

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// suggestion draws a suggestion as a small diff against the anchor's lines.
func suggestion(th *theme.Theme, at model.Anchor, replacement string, width int) []string {
	before := withoutCR(at.Text)
	after := withoutCR(diff.SplitLines([]byte(replacement)))
	rows := []string{th.Muted.Render(cells.Truncate("Suggested change", width))}
	add := func(sign string, style theme.LineStyles, lines []string) {
		for _, line := range lines {
			rows = append(rows, code(sign, style, line, width)...)
		}
	}
	next := 0
	for _, edit := range diff.Edits(before, after) {
		add(" ", th.Diff.Context, before[next:edit.OldStart])
		add("-", th.Diff.Deleted, before[edit.OldStart:edit.OldEnd])
		add("+", th.Diff.Added, after[edit.NewStart:edit.NewEnd])
		next = edit.OldEnd
	}
	add(" ", th.Diff.Context, before[next:])
	return rows
}

func withoutCR(lines []string) []string {
	trimmed := make([]string, len(lines))
	for i, line := range lines {
		trimmed[i] = strings.TrimSuffix(line, "\r")
	}
	return trimmed
}

// maxCodeRows is how many rows one line of code may take in a card.
const maxCodeRows = 6

// code wraps a line, since what is cut off may be just what a suggestion changes.
func code(sign string, style theme.LineStyles, line string, width int) []string {
	room := max(width-2, 1)
	line = cells.Truncate(safetext.Line(strings.ReplaceAll(line, "\t", "    ")), room*maxCodeRows)
	var rows []string
	for _, part := range markdown.Break(line, room) {
		rows = append(rows, style.Sign.On(style.Line).Render(sign+" ")+style.Line.Render(cells.Fit(part, room)))
		sign = " "
	}
	return rows
}

// Excerpt shows the lines that a finding is about, for where the diff does not.
// It leaves out those that Body shows, and a secret.
func Excerpt(th *theme.Theme, f model.Finding, width int) []string {
	if f.Placement == model.Outdated || f.Suggestion != nil || f.Sensitive {
		return nil
	}
	return oldCode(th, f.Anchor, width)
}

// oldCode draws the copy of its lines that an anchor keeps.
func oldCode(th *theme.Theme, at model.Anchor, width int) []string {
	var rows []string
	for _, line := range withoutCR(at.Text) {
		rows = append(rows, code("│", theme.LineStyles{Line: th.Muted, Sign: th.Border}, line, width)...)
	}
	return rows
}

// remarks are the short things that the workbench has to say about a finding.
func remarks(th *theme.Theme, s Subject, width int) []string {
	var rows []string
	say := func(when bool, style theme.Style, text string) {
		if when {
			rows = append(rows, markdown.Paragraph(style, "", text, width)...)
		}
	}
	undecided := s.Decision == model.Proposed
	say(s.Evidence != "" && s.Status != model.New && (s.Source != model.FromThread || s.Status.Closed()), th.Muted, string(s.Status)+": "+s.Evidence)
	say(s.Suggestion != nil && s.Open() && s.Rewritten(), th.Warn, "These lines have changed since the suggestion was made.")
	say(s.Undoes != "", th.Warn, "This would undo the fix that "+s.Undoes+" asked for.")
	say(s.Repeats != "", th.Muted, "A thread already says this, so it is not posted again.")
	say(s.Folded != "" && undecided, th.Muted, "Folded: "+s.Folded)
	say(s.Private && undecided, th.Muted, "You accepted this before the push. It is posted only if you accept it here too.")
	say(s.Reason != "" && s.Decision == model.Rejected, th.Muted, "Rejected: "+s.Reason)
	return rows
}

// hasConflict reports whether the last edit replaced text that its author never saw.
func hasConflict(f model.Finding) bool {
	return len(f.Versions) > 0 && f.Versions[len(f.Versions)-1].Conflict
}

func conflict(th *theme.Theme, f model.Finding, width int) []string {
	if !hasConflict(f) {
		return nil
	}
	rows := append([]string{""}, markdown.Paragraph(th.Warn, "", "Another window edited this at the same time. Its version:", width)...)
	return append(rows, Wording(th, f.Versions[len(f.Versions)-1].Wording, f.Anchor, width)...)
}

// conversation draws the answers on a finding's thread, then what is queued for it.
func conversation(th *theme.Theme, s Subject, width int) []string {
	var rows []string
	message := func(heading, body string) {
		rows = append(rows, "", cells.Truncate(heading, width))
		for _, row := range markdown.Render(th, body, width-2) {
			rows = append(rows, "  "+row)
		}
	}
	if t := s.Thread; t != nil && len(t.Comments) > 0 {
		for _, c := range t.Comments[1:] {
			when := text.RelativeTimeAgo(time.Now(), c.CreatedAt)
			if c.Pending {
				when = "not submitted"
			}
			message(th.Title.Render("↳ "+commenter(c))+"  "+th.Muted.Render(when), c.Body)
		}
		if t.Resolved && t.ResolvedBy != "" {
			rows = append(append(rows, ""), markdown.Paragraph(th.Muted, "", "Resolved by "+t.ResolvedBy, width)...)
		}
	}
	var queued []string
	for _, a := range s.Actions {
		switch {
		case a.Decision == model.Rejected:
		case a.Kind == model.Reply:
			message(th.Title.Render("↳ you")+"  "+ActionStanding(th, a), a.Body)
		default:
			queued = append(queued, cells.Truncate(widget.Join("  ", "→ "+ActionSummary(a), ActionStanding(th, a)), width))
		}
	}
	if len(queued) > 0 {
		rows = append(append(rows, ""), queued...)
	}
	return rows
}

func commenter(c model.Comment) string {
	if c.Mine {
		return "you"
	}
	return safetext.Line(cmp.Or(c.Author, model.DeletedAccount))
}

// ActionSummary says in one line of plain text what an action does to its thread.
func ActionSummary(a model.Action) string {
	switch a.Kind {
	case model.Reply:
		return "reply: " + Summary(model.Finding{Wording: model.Wording{Body: a.Body}})
	case model.Badge:
		return fmt.Sprintf("badge the comment as %s", a.Status)
	case model.Rewrite:
		return "update the posted comment"
	}
	return string(a.Kind) + " the thread"
}

// ActionStanding says whether an action will be sent.
func ActionStanding(th *theme.Theme, a model.Action) string {
	if a.Decision == model.Accepted {
		return th.Good.Render("✓ pending")
	}
	return th.Muted.Render(string(a.Decision))
}
