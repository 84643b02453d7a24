package card

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/internal/testkit/golden"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

func conversationOf(resolved bool) *model.Thread {
	when := time.Now().Add(-150 * time.Minute)
	return &model.Thread{Resolved: resolved, ResolvedBy: "author", Comments: []model.Comment{
		{ID: "1", Author: "reviewer", Mine: true, CreatedAt: when},
		{ID: "2", Author: "author", Body: "It is **never** nil.\n\n<!-- gh-grippy:reply -->", CreatedAt: when},
		{ID: "3", Body: "It can be.", CreatedAt: when},
	}}
}

var situations = []struct {
	name   string
	change func(*Subject)
}{
	{"proposed by a model", func(s *Subject) { s.Confidence, s.Suggestion = new(0.8), new("\tclose(resp)") }},
	{"doubtful", func(s *Subject) { s.Folded = "the second pass could not confirm it" }},
	{"said by a thread already", func(s *Subject) { s.Repeats = "m2x7qa" }},
	{"accepted before the push", func(s *Subject) { s.Private = true }},
	{"rejected", func(s *Subject) { s.Decision, s.Reason = model.Rejected, "send never fails" }},
	{"would undo a fix", func(s *Subject) { s.Undoes, s.Round = "m2x7qa", 2 }},
	{"persists, with answers and a plan", func(s *Subject) {
		s.Decision, s.Posting, s.Thread = model.Accepted, &model.Posting{}, conversationOf(false)
		s.Status, s.Evidence, s.Round = model.Persists, "Close is still deferred first.", 3
		s.Actions = []model.Action{
			{Kind: model.Badge, Status: model.Persists, Decision: model.Accepted},
			{Kind: model.Reply, Body: "Still there.", Decision: model.Proposed},
			{Kind: model.Resolve, Decision: model.Rejected},
		}
	}},
	{"resolved by the author", func(s *Subject) {
		s.Decision, s.Posting, s.Thread = model.Accepted, &model.Posting{}, conversationOf(true)
	}},
	{"addressed", func(s *Subject) { s.Status, s.Evidence = model.Addressed, "err is now checked first." }},
	{"its code is gone", func(s *Subject) { s.Placement, s.Status = model.Outdated, model.Unverified }},
	{"a secret whose code is gone", func(s *Subject) { s.Placement, s.Sensitive = model.Outdated, true }},
}

func TestEachSituationHasItsCard(t *testing.T) {
	const width = 72
	th := theme.New(true, colorprofile.TrueColor)
	var rows []string
	for _, situation := range situations {
		s := Subject{Round: 1, Finding: model.Finding{
			ID: "k3f9zb", Source: model.FromModel, Origin: "coder:7b", Decision: model.Proposed,
			Severity: model.High, Category: "correctness", Wording: model.Wording{Title: "resp is nil when send fails"},
			Tracking: model.Tracking{
				Anchor:    model.Anchor{Path: "retry.go", StartLine: 3, Line: 3, Text: []string{"\tdefer resp.Close()\r"}},
				Placement: model.Inline, Status: model.New, SinceRound: 1,
			},
		}}
		situation.change(&s)
		rows = append(rows, "", situation.name)
		if StartsFolded(s) {
			rows = append(rows, strings.TrimRight(folded(th, s, width, false), " "))
		}
		rows = append(rows, frame(th, s, false).Around(Body(th, s, width-widget.FrameWidth), width)...)
	}
	golden.Check(t, "testdata/cards.txt", ansi.Strip(strings.Join(rows[1:], "\n"))+"\n")
}
