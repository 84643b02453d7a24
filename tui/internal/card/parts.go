package card

import (
	"cmp"
	"fmt"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// remarks are the short things that the workbench has to say about a finding.
func remarks(th *theme.Theme, s Subject, width int) []string {
	var rows []string
	say := func(when bool, style theme.Style, text string) {
		if when {
			rows = append(rows, markdown.Paragraph(style, "", text, width)...)
		}
	}
	undecided := s.Decision == model.Proposed
	openThread := s.Source == model.FromThread && !s.Status.Closed()
	say(s.Evidence != "" && s.Status != model.New && !openThread, th.Muted, StatusName(s.Status)+": "+s.Evidence)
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
		for _, row := range prose(th, body, s.writtenOn(), width-2) {
			rows = append(rows, "  "+row)
		}
	}
	if t := s.Thread; t != nil && len(t.Comments) > 0 {
		for i, c := range t.Comments[1:] {
			when := text.RelativeTimeAgo(time.Now(), c.CreatedAt)
			if c.Pending {
				when = "pending in the browser"
			}
			message(widget.Join("  ", th.Title.Render("↳ "+commenter(c)), th.Muted.Render(when), s.reactionsTo(i+1)), c.Body)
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
