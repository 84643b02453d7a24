package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// findingJSON is a finding as every command prints it.
type findingJSON struct {
	ID          string       `json:"id"`
	Fingerprint string       `json:"fingerprint"`
	Source      model.Source `json:"source"`
	Origin      *string      `json:"origin"`

	Path      string          `json:"path"`
	Side      model.Side      `json:"side"`
	StartLine *int            `json:"start_line"`
	Line      *int            `json:"line"`
	Placement model.Placement `json:"placement"`

	Severity   *model.Severity `json:"severity"`
	Category   *string         `json:"category"`
	Title      string          `json:"title"`
	Body       string          `json:"body"`
	Suggestion *string         `json:"suggestion"`
	Verb       *string         `json:"verb"`
	Confidence *float64        `json:"confidence"`
	Folded     *string         `json:"folded"`
	Lookups    []lookupJSON    `json:"lookups"`
	Repeats    *string         `json:"repeats"`
	Undoes     *string         `json:"undoes"`

	EarlierVersions []versionJSON `json:"earlier_versions"`

	Decision model.Decision `json:"decision"`
	Reason   *string        `json:"reason"`
	Private  bool           `json:"private"`

	Status     model.Status `json:"status"`
	SinceRound int          `json:"since_round"`
	Evidence   *string      `json:"evidence"`

	Posted    bool          `json:"posted"`
	ThreadURL *string       `json:"thread_url"`
	Resolved  bool          `json:"resolved"`
	Replies   []commentJSON `json:"replies"`
}

type lookupJSON struct {
	What string `json:"what"`
	Why  string `json:"why"`
}

type versionJSON struct {
	Title      string  `json:"title"`
	Body       string  `json:"body"`
	Suggestion *string `json:"suggestion"`
	Conflict   bool    `json:"conflict"`
}

type commentJSON struct {
	Author    *string   `json:"author"`
	Body      string    `json:"body"`
	URL       string    `json:"url"`
	CreatedAt time.Time `json:"created_at"`
}

func newFindingJSON(f model.Finding) findingJSON {
	out := findingJSON{
		ID: f.ID, Fingerprint: f.Fingerprint(), Source: f.Source, Origin: orNull(f.Origin),
		Path: f.Anchor.Path, Side: f.Anchor.Side, Placement: f.Placement,
		Severity: orNull(f.Severity), Category: orNull(f.Category), Title: f.Headline(), Body: f.Body,
		Suggestion: f.Suggestion, Verb: orNull(f.Verb), Confidence: f.Confidence, Folded: orNull(f.Folded),
		Repeats: orNull(f.Repeats), Undoes: orNull(f.Undoes),
		Decision: f.Decision, Reason: orNull(f.Reason), Private: f.Private,
		Status: f.Status, SinceRound: f.SinceRound, Evidence: orNull(f.Evidence),
		Posted: f.Posted(), ThreadURL: orNull(f.URL()), Replies: []commentJSON{},
		Lookups: each(f.Lookups, func(l model.Lookup) lookupJSON { return lookupJSON(l) }),
		EarlierVersions: each(f.Versions, func(v model.Version) versionJSON {
			return versionJSON{v.Title, v.Body, v.Suggestion, v.Conflict}
		}),
	}
	if f.Placement != model.Outdated {
		out.Line = orNull(f.Anchor.Line)
		if f.Anchor.StartLine < f.Anchor.Line {
			out.StartLine = &f.Anchor.StartLine
		}
	}
	if f.Thread != nil && len(f.Thread.Comments) > 0 {
		out.Resolved = f.Thread.Resolved
		out.Replies = each(f.Thread.Comments[1:], func(c model.Comment) commentJSON {
			return commentJSON{orNull(c.Author), post.Visible(c.Body), c.URL, c.CreatedAt}
		})
	}
	return out
}

// findingsTableWidth is the narrowest terminal whose table has room for titles.
const findingsTableWidth = 120

// printFindings writes findings as a table or, in a narrow terminal, on two
// lines each.
func (e *env) printFindings(findings []model.Finding) error {
	if !e.terminal.IsTerminalOutput() || e.width() >= findingsTableWidth {
		header := []string{"ID", "SEVERITY", "DECISION", "STATUS", "WHERE", "FINDING"}
		return e.printTable(header, each(findings, func(f model.Finding) []string {
			return []string{f.ID, cmp.Or(string(f.Severity), "-"), standing(f), string(f.Status), where(f), title(f)}
		}))
	}
	var lines strings.Builder
	for _, f := range findings {
		heading := fmt.Sprintf("%s  %-8s  %s", f.ID, cmp.Or(f.Severity, "-"), safetext.Line(title(f)))
		fmt.Fprintf(&lines, "%s\n%*s  %s, %s, %s\n", text.Truncate(e.width(), heading), len(f.ID+"  critical"), "", safetext.Line(where(f)), standing(f), f.Status)
	}
	return e.printText(lines.String())
}

func standing(f model.Finding) string {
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
	state, err := s.State(ctx)
	if err != nil {
		return err
	}
	f, _ := state.Finding(id)
	return o.print(newFindingJSON(f), func() error { return o.env.printFindings([]model.Finding{f}) })
}
