package review

import (
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// resultSection shows a re-check what came of a request for a test or an
// explanation, neither of which is in the finding's own code.
func (e *Engine) resultSection(f model.Finding, limit int) string {
	if reply, given := lifecycle.Explanation(f); given {
		return section("The comment asks for an explanation. It is fixed if this one answers it and fits the code; "+
			"then copy a sentence of it as the fix", lookups.Clip(quoted(reply.Body), limit))
	}
	if !lifecycle.AsksForTest(f) {
		return ""
	}
	return section("The comment asks for a test. It is fixed if one of these changes to tests covers it; "+
		"then copy a new line of that test as the fix", e.code.Diff(e.changedTests(f.Anchor.Path), limit))
}

// changedTests lists the change's test files, those named after a file first,
// and then the file itself, where some languages keep their tests.
func (e *Engine) changedTests(subject string) []model.File {
	var named, others []model.File
	stem := strings.TrimSuffix(path.Base(subject), path.Ext(subject))
	for _, file := range e.subject.Snapshot.Change.Files {
		switch {
		case file.Path == subject || readorder.KindOf(file.Path) != readorder.Test:
		case strings.Contains(path.Base(file.Path), stem):
			named = append(named, file)
		default:
			others = append(others, file)
		}
	}
	if own, changed := e.code.Changed(subject); changed {
		others = append(others, own)
	}
	return slices.Concat(named, others)
}
