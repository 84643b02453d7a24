package lifecycle

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// Undoes reports whether a new finding would take back the fix of an earlier
// one: it suggests the code that was complained of, or asks to remove the fix.
func Undoes(found, earlier model.Finding) bool {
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
		before := excerpt(earlier.Verified).doc
		return letters(suggested...) == 0 || len(before.quoted(suggested)) > 0 && !sameCode(suggested, found.Anchor.Text)
	}
	undoing := words{"needless", "redundant", "remove", "revert", "superfluous", "unnecessary", "unneeded"}
	return codeWords(found.Headline()).shared(undoing) > 0
}
