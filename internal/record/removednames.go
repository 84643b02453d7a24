package record

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
)

// checkRemovedNames searches the whole repository, so it needs a clone and runs
// once for each snapshot.
func (w *syncWork) checkRemovedNames(ctx context.Context, last syncRecord) (err error) {
	w.namesChecked = last.NamesChecked
	if w.source.Origin().Kind != source.FromGit || last.NamesChecked == w.now.Key {
		return nil
	}
	w.removedNames, err = review.CheckRemovedNames(ctx, w.now, w.source.Tree(model.Right))
	w.checks = append(w.checks, w.removedNames.Found...)
	w.namesChecked = w.now.Key
	return err
}
