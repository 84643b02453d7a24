package inbox

import "github.com/gh-grippy/gh-grippy/model"

// CountsLines is false where the host gives only the number of files.
func (e Entry) CountsLines() bool {
	return e.Additions+e.Deletions > 0 || e.Ref.Repository.Kind == model.GitHub
}
