// Package folds finds the changed lines that need no reading: code that only
// moved, was only reformatted, or only follows a rename.
//
// A fold claims that there is nothing else to see, so every doubt is settled
// against it. The package is pure, and its time grows with the change.
package folds

import (
	"cmp"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// A Kind says what happened to the lines of a fold.
type Kind string

// The kinds.
const (
	Moved  Kind = "moved"
	Format Kind = "format"
	Rename Kind = "rename"
)

// A Place is lines Start to End of a file, which is named by its File.Path.
type Place struct {
	Path       string
	Start, End int
}

// A Fold is a run of deleted lines on the left, or added ones on the right,
// within one hunk. Start and End are its first and last lines.
type Fold struct {
	Kind       Kind
	Side       model.Side
	Start, End int
	// Other is a move's other end. It is on the other side, and as long.
	Other Place
	// From and To are a rename's names.
	From, To string
}

// Lines is how many lines the fold covers.
func (f Fold) Lines() int { return f.End - f.Start + 1 }

// An Edit is where moved code changed on its way. Either of its places may be
// empty, with End one less than Start.
type Edit struct {
	Old, New Place
	// Origin is the deleted lines of Old.
	Origin []model.Line
}

// A File is what was found in one changed file.
type File struct {
	// Folds and Reordered are sorted by side, left first, and then by line.
	Folds []Fold
	// Reordered is lines to colour as moved and never to hide, such as
	// statements that changed places inside a function.
	Reordered []Fold
	// Edits are those whose New place is in this file, in order.
	Edits []Edit
	// ToRead counts the changed lines that no fold covers.
	ToRead int
}

// FoldAt is the fold that covers a line.
func (f File) FoldAt(side model.Side, line int) (Fold, bool) { return covering(f.Folds, side, line) }

// ReorderedAt is the reordered run that holds a line.
func (f File) ReorderedAt(side model.Side, line int) (Fold, bool) {
	return covering(f.Reordered, side, line)
}

func covering(folds []Fold, side model.Side, line int) (Fold, bool) {
	at, _ := slices.BinarySearchFunc(folds, line, func(f Fold, line int) int {
		return cmp.Or(cmp.Compare(f.Side, side), cmp.Compare(f.End, line))
	})
	if at == len(folds) || folds[at].Side != side || folds[at].Start > line {
		return Fold{}, false
	}
	return folds[at], true
}

// Without returns the file with some lines, such as a finding's, taken out of
// its folds. It leaves f as it is.
func (f File) Without(side model.Side, start, end int) File {
	kept := make([]Fold, 0, len(f.Folds)+1)
	for _, fold := range f.Folds {
		if fold.Side != side || fold.End < start || fold.Start > end {
			kept = append(kept, fold)
			continue
		}
		f.ToRead += min(fold.End, end) - max(fold.Start, start) + 1
		if fold.Start < start {
			kept = append(kept, fold.part(fold.Start, start-1))
		}
		if fold.End > end {
			kept = append(kept, fold.part(end+1, fold.End))
		}
	}
	f.Folds = kept
	return f
}

func (f Fold) part(start, end int) Fold {
	if f.Kind == Moved {
		f.Other.Start += start - f.Start
		f.Other.End -= f.End - end
	}
	f.Start, f.End = start, end
	return f
}

// A Change holds every changed file, by its File.Path.
type Change map[string]File

// ToRead counts the change's lines that no fold covers.
func (c Change) ToRead() int {
	total := 0
	for _, file := range c {
		total += file.ToRead
	}
	return total
}
