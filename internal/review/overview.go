package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/model"
)

var (
	ratings          = []string{"ready", "needs small changes", "needs work", "risky"}
	overviewTemplate = template{
		instructions: `You draft the opening of a code review. Say what the change does and what most deserves attention. Claim nothing that the material does not show.
` + gutterNote + "\n" + untrustedNote,
		schema: schema{
			{name: "overview", most: 600, hint: "two or three sentences"},
			{name: "rating", oneOf: ratings},
		},
	}
)

// An Overview is the model's draft of a review's body.
type Overview struct {
	Text string `json:"overview"`
	// Rating is ready, needs small changes, needs work or risky.
	Rating string `json:"rating"`
}

func (o Overview) complete() bool {
	return strings.TrimSpace(o.Text) != "" && slices.Contains(ratings, keyword(o.Rating))
}

// Markdown is the overview as it goes into a review's body.
func (o Overview) Markdown() string { return fmt.Sprintf("%s\n\n**Rating:** %s", o.Text, o.Rating) }

// Overview drafts a summary and rating from the description, the list of files,
// the open findings and as much of the diff as fits.
func (e *Engine) Overview(ctx context.Context, findings []model.Finding) (Overview, error) {
	room := e.budget
	var open strings.Builder
	bySeverity := func(a, b model.Finding) int { return b.Severity.Rank() - a.Severity.Rank() }
	for _, f := range slices.SortedStableFunc(slices.Values(findings), bySeverity) {
		unfolded := f.Folded == "" || f.Decision == model.Accepted
		// A private note must not find its way into a text that gets posted.
		if f.Open() && !f.Private && unfolded {
			fmt.Fprintf(&open, "%s in %q: %s\n", cmp.Or(f.Severity, "comment"), f.Anchor.Path, f.Headline())
		}
	}
	overview, err := askCached[Overview](ctx, e, overviewTemplate, e.aboutChange()+
		section("Files", e.code.FileList(room.rules))+
		section("The change, or its start", e.code.Diff(e.subject.Snapshot.Change.Files, max(room.code, room.pack)))+
		section("Open findings", cmp.Or(lookups.Clip(quoted(open.String()), room.rules), "none")))
	return Overview{cleanText(overview.Text, longestBody), keyword(overview.Rating)}, err
}
