package report

import (
	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Change is what diff prints.
type Change struct {
	Base  *string  `json:"base"`
	Head  *string  `json:"head"`
	Files []File   `json:"files"`
	Order []string `json:"order"`
}

// A File is one file of a change.
type File struct {
	Path      string           `json:"path"`
	OldPath   *string          `json:"old_path"`
	Status    model.FileStatus `json:"status"`
	Binary    bool             `json:"binary"`
	Additions int              `json:"additions"`
	Deletions int              `json:"deletions"`
	Kind      readorder.Kind   `json:"kind"`
	ToRead    int              `json:"to_read"`
	Folds     []Fold           `json:"folds"`
}

// A Fold is changed lines that need no reading.
type Fold struct {
	Kind      folds.Kind `json:"kind"`
	Side      model.Side `json:"side"`
	StartLine int        `json:"start_line"`
	Line      int        `json:"line"`
	Other     *OtherEnd  `json:"other"`
}

// An OtherEnd is where moved lines came from or went to.
type OtherEnd struct {
	Path      string `json:"path"`
	StartLine int    `json:"start_line"`
	Line      int    `json:"line"`
}

// NewChange reports a change without its hunks.
func NewChange(change model.Change, folded folds.Change, order readorder.Order) Change {
	files := each(change.Files, func(f model.File) File {
		return File{
			Path: f.Path, OldPath: orNull(f.OldPath), Status: f.Status, Binary: f.Binary,
			Additions: f.Additions, Deletions: f.Deletions,
			Kind: order.Kinds[f.Path], ToRead: folded[f.Path].ToRead, Folds: each(folded[f.Path].Folds, newFold),
		}
	})
	return Change{orNull(change.Base), orNull(change.Head), files, order.Paths}
}

func newFold(f folds.Fold) Fold {
	return Fold{f.Kind, f.Side, f.Start, f.End, orNull(OtherEnd{f.Other.Path, f.Other.Start, f.Other.End})}
}
