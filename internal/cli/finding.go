package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// findingsTableWidth is the narrowest terminal whose table has room for titles.
const findingsTableWidth = 120

// printFindings writes findings as a table or, in a narrow terminal, on two
// lines each.
func (e *env) printFindings(findings []model.Finding) error {
	if !e.terminal.IsTerminalOutput() || e.width() >= findingsTableWidth {
		header := []string{"ID", "SEVERITY", "DECISION", "STATUS", "WHERE", "FINDING"}
		return e.printTable(header, each(findings, func(f model.Finding) []string {
			return []string{f.ID, cmp.Or(string(f.Severity), "-"), decisionLabel(f), string(f.Status), where(f), title(f)}
		}))
	}
	var lines strings.Builder
	for _, f := range findings {
		heading := fmt.Sprintf("%s  %-8s  %s", f.ID, cmp.Or(f.Severity, "-"), safetext.Line(title(f)))
		fmt.Fprintf(&lines, "%s\n%*s  %s, %s, %s\n", text.Truncate(e.width(), heading), len(f.ID+"  critical"), "", safetext.Line(where(f)), decisionLabel(f), f.Status)
	}
	return e.printText(lines.String())
}

func decisionLabel(f model.Finding) string {
	if f.Waiver != nil {
		return "waived"
	}
	if f.Posted() && f.Decision != model.Rejected {
		return "posted"
	}
	return string(f.Decision)
}

func title(f model.Finding) string {
	if f.Repeats != "" && !f.Posted() {
		return "(already in a thread) " + f.Summary()
	}
	return f.Summary()
}

func where(f model.Finding) string {
	if f.Placement == model.Outdated {
		return fmt.Sprintf("%s (outdated)", f.Anchor.Path)
	}
	return f.Anchor.Where()
}

// printFinding writes one finding as it is stored now.
func (o *output) printFinding(ctx context.Context, s *app.Session, id string) error {
	state, err := s.Record.State(ctx)
	if err != nil {
		return err
	}
	f, _ := state.Finding(id)
	return o.print(report.NewFinding(f), func() error { return o.env.printFindings([]model.Finding{f}) })
}
