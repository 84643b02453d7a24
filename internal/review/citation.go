package review

import (
	"context"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// citation anchors the other code that a remark rests on, if there is any.
func (e *Engine) citation(cited []lookups.Lookup) *model.Citation {
	if len(cited) == 0 {
		return nil
	}
	at := cited[0].Arguments
	anchor, _, err := lifecycle.AnchorAt(e.subject.Snapshot, at.Path, model.Right, at.Line, at.Line)
	if err != nil {
		return nil
	}
	return &model.Citation{Anchor: anchor, Verified: anchor}
}

func seeAlso(place string) string { return "See " + safetext.CodeSpan(place) + "." }

// RenumberCitation makes the place at the end of a finding's body the one where the
// cited code is now. Words that were edited or posted stay as they are.
func RenumberCitation(f model.Finding) model.Finding {
	settled := f.Posted() || len(f.Versions) > 0
	if f.Cited == nil || f.Cited.Anchor.Line == 0 || settled {
		return f
	}
	if start := strings.LastIndex(f.Body, "See `"); start >= 0 {
		f.Body = f.Body[:start] + seeAlso(f.Cited.Anchor.Where())
	}
	return f
}

// citedSection shows a re-check the other code that a finding rests on.
func (e *Engine) citedSection(ctx context.Context, f model.Finding, limit int) string {
	if f.Cited == nil || e.subject.Rules.Ignores(f.Cited.Anchor.Path) {
		return ""
	}
	was := f.Cited.Verified
	place := model.Finding{Tracking: model.Tracking{Anchor: f.Cited.Anchor}}
	if place.Anchor.Line == 0 {
		place.Placement = model.Outdated
	}
	return section("The other code that it cites, then", lookups.Clip(quotedCode(slices.Concat(was.Before, was.Text, was.After)), limit/3)) +
		section("The other code now, where the fix may be", lookups.Clip(e.codeNow(ctx, place), limit*2/3))
}
