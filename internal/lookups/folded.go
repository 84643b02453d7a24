package lookups

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/model"
)

// Folded tells of code that only moved or was reformatted in one row, in place of
// its own. What is near a real change stays, as unchanged code.
func (c *Code) Folded(path string, rows []Row) []Row {
	if len(c.change.Folds[path].Folds) == 0 {
		return rows
	}
	var kept []Row
	for _, stretch := range stretches(rows) {
		toRead := make([]bool, len(stretch))
		for i, r := range stretch {
			_, folded := c.foldOf(path, r)
			toRead[i] = r.Changed() && !folded
		}
		hasChange := slices.Contains(toRead, true)
		gap := true
		var told folds.Fold
		for i, r := range stretch {
			fold, folded := c.foldOf(path, r)
			isBlank := strings.TrimSpace(r.Text) == ""
			isNear := slices.Contains(toRead[max(0, i-Margin):min(len(toRead), i+Margin+1)], true)
			switch {
			case !folded && hasChange, isBlank && isNear:
			case folded && isNear && r.Mark == Added:
				r = unchangedRow(r.Number, r.Text)
			case folded && !isBlank && fold != told:
				told = fold
				r = Row{Mark: Noted, Text: c.describeFold(fold)}
			default:
				continue
			}
			r.AfterGap = gap
			gap = false
			kept = append(kept, r)
		}
	}
	return kept
}

func (c *Code) foldOf(path string, r Row) (folds.Fold, bool) {
	fold, ok := c.change.Folds[path].FoldAt(r.Side(), r.Number)
	isSameCode := fold.Kind == folds.Moved || fold.Kind == folds.Format
	// What comes out of a vendored, generated or ignored file has never been read.
	arrives := fold.Kind == folds.Moved && fold.Side == model.Right
	wasSkipped := arrives && c.change.Rules.SkipsPath(fold.Other.Path)
	spared := isSameCode && !wasSkipped
	return fold, ok && r.Changed() && spared
}

// OnlyFolded reports whether all that changed in a file moved or was reformatted.
func (c *Code) OnlyFolded(f model.File) bool {
	hasFolds := len(c.change.Folds[f.Path].Folds) > 0
	return hasFolds && !slices.ContainsFunc(c.Folded(f.Path, DiffRows(f, nil)), Row.Changed)
}

// stretches cuts rows at their gaps.
func stretches(rows []Row) (all [][]Row) {
	start := 0
	for i := 1; i <= len(rows); i++ {
		if i == len(rows) || rows[i].AfterGap {
			all = append(all, rows[start:i])
			start = i
		}
	}
	return all
}

func (c *Code) describeFold(fold folds.Fold) string {
	other := fmt.Sprintf("%q", fold.Other.Path)
	if c.change.Rules.Ignores(fold.Other.Path) {
		other = "another file"
	}
	what := "were only reformatted"
	if fold.Kind == folds.Moved && fold.Side == model.Left {
		what = "moved, unchanged, to " + other
	} else if fold.Kind == folds.Moved {
		what = "moved here, unchanged, from " + other
	}
	return fmt.Sprintf("(%d lines %s)", fold.Lines(), what)
}
