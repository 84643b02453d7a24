// Package card draws findings and drafts, under their lines in the diff and
// wherever else one is shown whole.
//
// Every function returns rows that are safe to print and no wider than asked.
package card

import (
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// A Subject is a finding with all that its card shows.
type Subject struct {
	model.Finding
	// Actions are those queued or proposed for its thread.
	Actions []model.Action
	// Reactions holds those to each comment of its thread, or is nil.
	Reactions []string
	// Round is the review's current round.
	Round int
	// Local is set in a view from which nothing is posted.
	Local bool
	// Sent is set once an agent has been handed it as it is now.
	Sent bool
	// Claimed is what has happened to its code, once that is known and an agent
	// says that it is fixed.
	Claimed *[]model.Hunk
}

// Label says what sort of finding it is, as in "HIGH  correctness".
func Label(th *theme.Theme, f model.Finding) string {
	var verb string
	if f.Verb != "" {
		verb = th.Accent.Render("#" + safetext.Line(f.Verb))
	}
	return widget.Join("  ", Kind(th, f), th.Muted.Render(safetext.Line(f.Category)), verb)
}

// Kind is a finding's severity or, for a plain comment, its author.
func Kind(th *theme.Theme, f model.Finding) string {
	if f.Severity == "" {
		return th.Title.Render(author(f))
	}
	return th.Severity(f.Severity).Strong().Render(strings.ToUpper(string(f.Severity)))
}

// author names whoever or whatever made a finding.
func author(f model.Finding) string {
	switch {
	case f.Source == model.FromHuman:
		return "you"
	case f.Thread != nil && len(f.Thread.Comments) > 0 && f.Source == model.FromThread:
		return commenter(f.Thread.Comments[0])
	case f.Origin != "":
		return safetext.Line(f.Origin)
	}
	return string(f.Source)
}

// Standing says what has been decided about a finding, as in "✓ pending".
func Standing(th *theme.Theme, s Subject) string {
	switch {
	case deleted(s.Finding):
		return th.Muted.Render("✗ deleted")
	case s.Decision == model.Rejected:
		return th.Muted.Render("✗ rejected")
	case s.Status.Closed():
		return th.Good.Render("✓ " + StatusName(s.Status))
	case s.Waiver != nil:
		return th.Muted.Render("✓ waived by " + safetext.Line(s.Waiver.By))
	case s.Thread != nil && s.Thread.Declined:
		return th.Muted.Render("✗ won't fix")
	case s.Thread != nil && s.Thread.Resolved:
		return th.Muted.Render("✓ resolved")
	case s.Thread != nil && len(s.Thread.Unread()) > 0:
		return th.Accent.Render(fmt.Sprintf("● %d unread", len(s.Thread.Unread())))
	case s.Source == model.FromThread:
		return th.Muted.Render("open")
	case s.Posted():
		return th.Muted.Render("posted")
	case s.Decision == model.Accepted && s.Local && s.Sent:
		return th.Good.Render("✓ sent")
	case s.Decision == model.Accepted && s.Sent:
		return th.Good.Render("✓ pending, sent to the agent")
	case s.Decision == model.Accepted:
		return th.Good.Render("✓ pending")
	case s.Private:
		return th.Info.Render("private note")
	}
	return th.Muted.Render("proposed")
}

// History says what became of an open finding across pushes, if that is news.
func History(th *theme.Theme, s Subject) string {
	var status, place string
	switch {
	case !s.Open() || s.Source == model.FromThread:
	case s.Status == model.Persists:
		status = th.Warn.Render(fmt.Sprintf("open since round %d", s.SinceRound))
	case s.Status == model.New && s.Round > 1:
		status = th.Info.Render("new")
	case s.Status != model.New:
		status = th.Warn.Render(StatusName(s.Status))
	}
	if s.Placement == model.Outdated || s.Placement == model.OffDiff {
		place = th.Muted.Render(string(s.Placement))
	}
	if s.Placement == model.WholeChange {
		place = th.Muted.Render("whole change")
	}
	return widget.Join("  ", place, status)
}

// StartsFolded reports whether a finding takes one row until the user unfolds it.
func StartsFolded(s Subject) bool {
	switch {
	case s.Decision == model.Rejected:
		return true
	case hasConflict(s.Finding), agentHasLastWord(s.Finding) && !s.Status.Closed():
		return false
	case s.Status.Closed(), s.Placement == model.Outdated && s.Posted():
		return true
	case s.Thread != nil:
		return s.Thread.Resolved
	}
	return s.Decision == model.Proposed && (s.Folded != "" || s.Repeats != "")
}

// Summary is a finding in one line of plain text.
func Summary(f model.Finding) string {
	const enough = 2 << 10 // for the first line, after a bot's markers and badges
	if strings.Contains(f.Summary(), "<") {
		f.Body = markdown.FromHTML(safetext.Prefix(f.Body, enough))
	}
	if f.Title == "" && strings.HasPrefix(f.Summary(), "```suggestion") {
		return "Suggested change"
	}
	return safetext.Line(f.Summary())
}

// Where names an anchor's place, as in "pay/retry.go:12-14". It is safe to print.
func Where(a model.Anchor) string {
	where := safetext.Line(a.Where())
	if a.Side == model.Left && a.Line > 0 {
		where += " (old)"
	}
	return where
}

// Body draws the inside of a finding's card.
func Body(th *theme.Theme, s Subject, width int) []string {
	var rows []string
	if s.Placement == model.Outdated && !s.Sensitive {
		rows = oldCode(th, s.Anchor, width)
	}
	rows = append(rows, Wording(th, s.Wording, s.writtenOn(), width)...)
	if len(rows) == 0 {
		rows = []string{Summary(s.Finding)}
	}
	if reactions := s.reactionsTo(0); reactions != "" {
		rows = append(rows, markdown.Paragraph(th.Muted, "", reactions, width)...)
	}
	rows = append(rows, remarks(th, s, width)...)
	rows = append(rows, conflict(th, s.Finding, width)...)
	rows = append(rows, conversation(th, s, width)...)
	return append(rows, localReplies(th, s, width)...)
}

// Wording draws a title, a body, and a suggestion for the anchor's lines.
func Wording(th *theme.Theme, w model.Wording, at model.Anchor, width int) []string {
	var rows []string
	if w.Title != "" {
		rows = markdown.Paragraph(th.Title, "", w.Title, width)
	}
	if strings.TrimSpace(w.Body) != "" {
		rows = append(rows, prose(th, w.Body, at, width)...)
	}
	if w.Suggestion != nil {
		if len(rows) > 0 {
			rows = append(rows, "")
		}
		rows = append(rows, suggestion(th, at, *w.Suggestion, width)...)
	}
	return rows
}
