package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/model"
)

type reviewJSON struct {
	Round    int           `json:"round"`
	Head     *string       `json:"head"`
	Score    int           `json:"score"`
	Verdict  model.Verdict `json:"verdict"`
	Coverage coverageJSON  `json:"coverage"`
	Findings []findingJSON `json:"findings"`
	Overview *overviewJSON `json:"overview"`
	Cost     costJSON      `json:"cost"`
	Problems []string      `json:"problems"`
}

type coverageJSON struct {
	Files      int        `json:"files"`
	Reviewed   int        `json:"reviewed"`
	Skipped    []skipJSON `json:"skipped"`
	Model      *string    `json:"model"`
	ChecksOnly bool       `json:"checks_only"`
}

func newCoverageJSON(c model.Coverage) coverageJSON {
	return coverageJSON{c.Files, c.Reviewed, each(c.Skipped, func(s model.Skip) skipJSON { return skipJSON(s) }), orNull(c.Model), c.ChecksOnly}
}

type skipJSON struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	Unread bool   `json:"unread"`
}

type overviewJSON struct {
	Text   string `json:"text"`
	Rating string `json:"rating"`
}

type costJSON struct {
	Calls        int     `json:"calls"`
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	Seconds      float64 `json:"seconds"`
	ModelSeconds float64 `json:"model_seconds"`
}

func newCostJSON(c review.Cost, took time.Duration) costJSON {
	seconds := func(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }
	return costJSON{c.Calls, c.Usage.InputTokens, c.Usage.OutputTokens, seconds(took), seconds(c.Waited)}
}

// A reviewReport is what the review command prints.
type reviewReport struct {
	head     string
	state    app.State
	result   app.ReviewResult
	overview *app.Overview
}

func (r reviewReport) print(out *output) error {
	value := reviewJSON{
		Round: r.state.Round().Number, Head: orNull(r.head), Score: r.state.Score, Verdict: r.state.Verdict,
		Coverage: newCoverageJSON(r.state.Coverage),
		Findings: each(r.state.Findings, newFindingJSON),
		Overview: (*overviewJSON)(r.overview),
		Cost:     newCostJSON(r.result.Cost, r.result.Took),
		Problems: each(r.result.Problems(), error.Error),
	}
	defer r.explain(out.env)
	return out.print(value, func() error { return r.printPlain(out.env) })
}

// printPlain lists the open findings, the gravest first and the doubtful last.
func (r reviewReport) printPlain(e *env) error {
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
func (r reviewReport) explain(e *env) {
	coverage, result := r.state.Coverage, r.result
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
