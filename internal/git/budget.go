package git

import (
	"fmt"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

// A sizeBudget holds a comparison to the size of the largest patch. A file that
// does not fit is listed as unavailable, and smaller ones after it are still read.
type sizeBudget struct{ spent diff.Size }

var errOverBudget = fmt.Errorf("with it the change is larger than %d MiB or %d lines", diff.MaxPatchBytes>>20, diff.MaxPatchLines)

// spend counts the texts that one file's hunks are made from, if they fit.
func (b *sizeBudget) spend(texts ...[]byte) error {
	spent := b.spent
	for _, text := range texts {
		spent = spent.Add(diff.SizeOf(text))
	}
	if !spent.Within(diff.MaxSize()) {
		return errOverBudget
	}
	b.spent = spent
	return nil
}
