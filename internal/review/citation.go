package review

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// citationStart begins the sentence that seeAlso writes.
const citationStart = "See `"

// citation anchors the other code that a remark rests on, if there is any.
func (e *Engine) citation(cited []lookups.Lookup) *model.Citation {
	if len(cited) == 0 {
		return nil
	}
	return citationAt(e.subject.Snapshot, cited[0].Arguments.Path, cited[0].Arguments.Line)
}

// ReadCitation anchors the place at the end of a posted finding of the model's, in
// the snapshot at which it was posted. It is nil if there is none.
func ReadCitation(s lifecycle.Snapshot, f model.Finding) *model.Citation {
	start := strings.LastIndex(f.Body, citationStart)
	if f.Source != model.FromModel || start < 0 {
		return nil
	}
	place, ends := strings.CutSuffix(strings.TrimSpace(f.Body[start+len(citationStart):]), "`.")
	colon := strings.LastIndexByte(place, ':')
	line, _ := strconv.Atoi(place[colon+1:]) // no line is 0
	if !ends || colon < 0 || line < 1 {
		return nil
	}
	return citationAt(s, place[:colon], line)
}

func citationAt(s lifecycle.Snapshot, path string, line int) *model.Citation {
	anchor, _, err := lifecycle.AnchorAt(s, path, model.Right, line, line)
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
	if start := strings.LastIndex(f.Body, citationStart); start >= 0 {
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
