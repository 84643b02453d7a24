package git

import (
	"fmt"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

// An allowance holds a comparison to the size of the largest patch. A file that
// does not fit is listed as unavailable, and smaller ones after it are still read.
type allowance struct{ spent diff.Size }

var errNoRoom = fmt.Errorf("with it the change is larger than %d MiB or %d lines", diff.MaxPatchBytes>>20, diff.MaxPatchLines)

// spend counts the texts that one file's hunks are made from, if they fit.
func (a *allowance) spend(texts ...[]byte) error {
	spent := a.spent
	for _, text := range texts {
		spent = spent.Add(diff.SizeOf(text))
	}
	if !spent.Within(diff.MaxSize()) {
		return errNoRoom
	}
	a.spent = spent
	return nil
}
