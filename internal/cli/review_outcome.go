package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/model"
)

// A reviewOutcome is what the review command prints.
type reviewOutcome struct {
	head     string
	state    record.State
	result   analysis.ReviewResult
	overview *analysis.Overview
}

func (r reviewOutcome) print(out *output) error {
	value := report.NewReview(r.head, r.state, r.result, r.overview)
	defer r.explain(out.env)
	return out.print(value, func() error { return r.printPlain(out.env) })
}

// printPlain lists the open findings, the most severe first and the doubtful last.
func (r reviewOutcome) printPlain(e *env) error {
	open := slices.DeleteFunc(slices.Clone(r.state.Findings), func(f model.Finding) bool { return !f.Open() })
	slices.SortStableFunc(open, func(a, b model.Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
	var shown, folded []model.Finding
	for _, f := range open {
		if f.Folded != "" && f.Decision == model.Proposed {
			f.Title = "(doubtful) " + f.Title
			folded = append(folded, f)
		} else {
			shown = append(shown, f)
		}
	}
	if err := e.printFindings(append(shown, folded...)); err != nil {
		return err
	}
	summary := string(r.state.Verdict)
	if r.state.Coverage.ChecksOnly {
		summary += " (checks only)"
	}
	summary += fmt.Sprintf(": score %d, %s, round %d\n", r.state.Score, text.Pluralize(len(open), "open finding"), r.state.Round().Number)
	if r.overview != nil {
		summary = fmt.Sprintf("%s\nRating: %s\n%s", r.overview.Text, r.overview.Rating, summary)
	}
	return e.printText(summary)
}

// explain tells the user what was not read, why, and what the run cost.
func (r reviewOutcome) explain(e *env) {
	coverage := r.state.Coverage
	result := r.result
	if result.BrokenRules != nil {
		e.tell("The review went without some of the repository's rules: %v", result.BrokenRules)
	}
	for _, problem := range []error{result.Linters, result.Unchecked} {
		if problem != nil {
			e.tell("Note: %v", problem)
		}
	}
	switch {
	case coverage.Files == 0:
		e.tell("The change is empty, so there was nothing to review.")
	case coverage.ChecksOnly:
		e.tell("Checks only: no model read the code.")
	case coverage.Model == "":
		e.tell("No model read the code, so these are the built-in checks' findings alone.")
	default:
		e.tell("%s read %d of %s: %s, %d tokens in and %d out, %s.", coverage.Model, coverage.Reviewed, text.Pluralize(coverage.Files, "file"),
			text.Pluralize(result.Calls, "call"), result.Usage.InputTokens, result.Usage.OutputTokens, result.Took.Round(100*time.Millisecond))
		tellSkipped(e, coverage.Skipped)
	}
	if result.Unavailable != nil {
		e.tell("The model could not be used: %v\n`gh grippy doctor` says how to get one; --no-model goes by the checks alone.", result.Unavailable)
	}
}

// tellSkipped names the files that needed reading before those that did not.
func tellSkipped(e *env, skipped []model.Skip) {
	var unread, needless []string
	for _, s := range skipped {
		if s.Unread {
			unread = append(unread, fmt.Sprintf("not read: %q: %s", s.Path, s.Reason))
		} else {
			needless = append(needless, fmt.Sprintf("skipped: %q: %s", s.Path, s.Reason))
		}
	}
	e.tellList(append(unread, needless...), shortList)
}
