package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/impact"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// RemovedNameRule is the check for a name that is used, and no longer defined.
const RemovedNameRule = "removed-name"

// RemovedNames is what that check found. The zero value knows nothing.
type RemovedNames struct {
	// Found has a finding on the deleted line of each such definition.
	Found []model.Finding

	removals []impact.Removal
}

// CheckRemovedNames searches the head's tree for the names that a change removes.
func CheckRemovedNames(ctx context.Context, s lifecycle.Snapshot, tree source.Tree) (RemovedNames, error) {
	// Generated and vendored files may define a name, so they are searched too.
	code := codenav.New(s, tree, codenav.Filter{})
	handwritten := s.Change
	handwritten.Files = slices.DeleteFunc(slices.Clone(s.Change.Files), func(f model.File) bool { return (*Rules)(nil).SkipsPath(f.Path) })
	removals, err := impact.Removals(ctx, code, handwritten)
	result := RemovedNames{removals: removals}
	reported := map[string]bool{} // overloads share a finding
	for _, r := range removals {
		if len(r.Uses) == 0 || reported[r.Name] {
			continue
		}
		reported[r.Name] = true
		result.Found = append(result.Found, model.Finding{
			Source: model.FromCheck, Origin: RemovedNameRule, Rule: RemovedNameRule, Wording: removalWording(r),
			Severity: model.Low, Category: "correctness", Decision: model.Proposed,
			Tracking: trackingAt(s, r.Path, place{model.Left, r.Line, r.Line}),
		})
	}
	return result, err
}

func removalWording(r impact.Removal) model.Wording {
	const mostListed = 10
	var body strings.Builder
	body.WriteString("This change removes or renames it, and nothing else in the repository defines it. It is used at:\n")
	for _, use := range r.Uses[:min(len(r.Uses), mostListed)] {
		body.WriteString("\n- " + safetext.CodeSpan(model.Anchor{Path: use.Path, Line: use.Line}.Where()))
	}
	if more := len(r.Uses) - mostListed; more > 0 {
		fmt.Fprintf(&body, "\n- and %d more", more)
	}
	return model.Wording{Title: r.Name + " is still used, but no longer defined", Body: body.String()}
}

// Clears reports whether the search showed that one of the check's findings is mended.
func (r RemovedNames) Clears(f model.Finding) bool {
	return f.Placement != model.Outdated && slices.ContainsFunc(r.removals, func(removal impact.Removal) bool {
		sameLine := removal.Path == f.Anchor.Path && removal.Line == f.Anchor.Line
		return sameLine && (removal.Unused || removal.Redefined)
	})
}
