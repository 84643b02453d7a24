package record

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/model"
)

// viewedTheRest reports whether the user has viewed every file that needed
// reading and that no model read. A mark on a file that cannot be shown is no reading.
func viewedTheRest(change model.Change, coverage model.Coverage, viewed map[string]bool) bool {
	surveyed := coverage.Reviewed+len(coverage.Skipped) >= coverage.Files
	unread := map[string]bool{}
	for _, skip := range coverage.Skipped {
		unread[skip.Path] = skip.Unread
	}
	return !slices.ContainsFunc(change.Files, func(f model.File) bool {
		if viewed[f.Path] && f.Unread() == "" {
			return false
		}
		if surveyed {
			return unread[f.Path]
		}
		return review.MayNeedReading(f)
	})
}

// changesRequested reports whether the user's last verdict on the host asks for changes.
func (s State) changesRequested() bool {
	if s.PullRequest == nil {
		return false
	}
	for _, r := range slices.Backward(s.PullRequest.Reviews) {
		if r.Mine && slices.Contains([]string{"APPROVED", "CHANGES_REQUESTED", "DISMISSED"}, r.State) {
			return r.State == "CHANGES_REQUESTED"
		}
	}
	return false
}
