package lifecycle

import "github.com/gh-grippy/gh-grippy/model"

// NeedsAnswer reports whether a pull request's author has news for a reviewer's
// open thread: its code has changed, and nothing says that it still applies.
func NeedsAnswer(f model.Finding) bool {
	switch {
	case f.Source != model.FromThread, f.Thread == nil, f.Thread.Resolved, f.Thread.Comments[0].Mine:
		return false
	case f.Decision == model.Rejected, f.Waiver != nil, f.Unread != "":
		return false
	}
	return changed(f) != "" && f.Status != model.Persists && f.Status != model.New
}
