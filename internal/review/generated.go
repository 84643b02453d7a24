package review

import "github.com/gh-grippy/gh-grippy/model"

// Generated reports whether a file is generated, vendored or a lock file. One
// that only the change itself makes so is not.
func (r *Rules) Generated(f model.File) bool {
	skip, _ := r.Skip(f)
	switch skip.Reason {
	case generated, vendored, lockFile:
		return true
	}
	return false
}
