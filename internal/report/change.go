package report

import "github.com/gh-grippy/gh-grippy/model"

// A Change is what diff prints.
type Change struct {
	Base  *string `json:"base"`
	Head  *string `json:"head"`
	Files []File  `json:"files"`
}

// A File is one file of a change.
type File struct {
	Path      string           `json:"path"`
	OldPath   *string          `json:"old_path"`
	Status    model.FileStatus `json:"status"`
	Binary    bool             `json:"binary"`
	Additions int              `json:"additions"`
	Deletions int              `json:"deletions"`
}

// NewChange reports a change without its hunks.
func NewChange(change model.Change) Change {
	return Change{orNull(change.Base), orNull(change.Head), each(change.Files, func(f model.File) File {
		return File{f.Path, orNull(f.OldPath), f.Status, f.Binary, f.Additions, f.Deletions}
	})}
}
