package reading

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// PastLine is the cursor's line in an excerpt, numbered as in the excerpt's file,
// if the new code does not have that line.
func (r *Reader) PastLine() (model.File, model.Anchor, bool) {
	at := r.diff.Cursor()
	if r.excerpt == nil || at.Line == 0 || r.excerpt.inWhole(at).Line > 0 {
		return model.File{}, model.Anchor{}, false
	}
	i := slices.IndexFunc(r.excerpt.files, func(f model.File) bool { return f.Path == at.Path })
	if i < 0 {
		return model.File{}, model.Anchor{}, false
	}
	return r.excerpt.files[i], model.Anchor{Path: at.Path, Side: at.Side, Line: at.Line}, true
}
