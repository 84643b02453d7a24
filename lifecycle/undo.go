package lifecycle

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// Undoes returns the ID of the earlier finding whose fix a new one would take
// back, if there is one: it suggests the code that was complained of, or asks to
// remove the fix.
func Undoes(found model.Finding, earlier []model.Finding) string {
	for i := range earlier {
		e := &earlier[i]
		fixInFile := e.Checked != nil && e.Checked.Fix != nil && e.Checked.Fix.Path == found.Anchor.Path
		inFile := e.Anchor.Path == found.Anchor.Path || fixInFile
		if inFile && undoes(found, *e) {
			return e.ID
		}
	}
	return ""
}

func undoes(found, earlier model.Finding) bool {
	maybeFixed := earlier.Status == model.Addressed || earlier.Status == model.Unverified
	if !maybeFixed || earlier.Decision == model.Rejected || found.Anchor.Line == 0 {
		return false
	}
	onFix := nearness(found, earlier) >= overlapping && !sameCode(earlier.Anchor.Text, earlier.Verified.Text)
	if earlier.Checked != nil && earlier.Checked.Fix != nil {
		onFix = onFix || nearness(found, model.Finding{Tracking: model.Tracking{Anchor: *earlier.Checked.Fix}}) >= overlapping
	}
	if !onFix {
		return false
	}
	if found.Suggestion != nil {
		suggested := strings.Split(*found.Suggestion, "\n")
		removesFix := letters(suggested...) == 0
		wasThereBefore := len(excerpt(earlier.Verified).doc.quoted(suggested)) > 0
		restoresOldCode := wasThereBefore && !sameCode(suggested, found.Anchor.Text)
		return removesFix || restoresOldCode
	}
	undoing := words{"needless", "redundant", "remove", "revert", "superfluous", "unnecessary", "unneeded"}
	return codeWords(found.Headline()).shared(undoing) > 0
}
