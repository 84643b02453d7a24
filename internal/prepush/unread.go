package prepush

import (
	"path"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// unreadFiles lists the pushed files that no check could read. The rarest kind
// comes first, so that one odd file is not lost among a hundred pictures.
func unreadFiles(change model.Change) []model.Skip {
	var unread []model.Skip
	alike := map[string]int{}
	for _, f := range change.Files {
		if f.Exists(model.Right) && !f.Readable() {
			unread = append(unread, model.Skip{Path: f.Path, Reason: f.Unread(), Unread: true})
			alike[path.Ext(f.Path)]++
		}
	}
	slices.SortStableFunc(unread, func(a, b model.Skip) int { return alike[path.Ext(a.Path)] - alike[path.Ext(b.Path)] })
	return unread
}
