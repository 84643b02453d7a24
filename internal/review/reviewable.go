package review

import "github.com/gh-grippy/gh-grippy/model"

// MayNeedReading judges a file that no review has surveyed, by the rules that
// hold in every repository.
func MayNeedReading(f model.File) bool {
	f.Hunks = nil // the answer must not depend on whether they have been loaded
	if skip, skipped := (*Rules)(nil).Skip(f); skipped {
		return skip.Unread
	}
	return f.Additions+f.Deletions > 0
}
