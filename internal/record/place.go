package record

import (
	"cmp"
	"context"
	"errors"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Place is where the user points. No Path is the whole change, Line 0 is the
// whole file, StartLine 0 is one line, and no Side is the right one.
type Place struct {
	Path            string
	Side            model.Side
	StartLine, Line int
}

// PlaceOf is where an anchor points.
func PlaceOf(a model.Anchor) Place { return Place{a.Path, a.Side, cmp.Or(a.StartLine, a.Line), a.Line} }

// Anchor turns a place at the loaded head into an anchor, or says why there
// is no such place.
func (r *Record) Anchor(ctx context.Context, at Place) (model.Anchor, model.Placement, error) {
	snapshot, err := r.source.Snapshot(ctx)
	if err != nil {
		return model.Anchor{}, "", err
	}
	if at.Path == "" {
		if at.Line != 0 || at.StartLine != 0 {
			return model.Anchor{}, "", errors.New("a line needs its file; give a path, or no line for the whole change")
		}
		return model.Anchor{Side: model.Right, Snapshot: snapshot.Key}, model.WholeChange, nil
	}
	return lifecycle.AnchorAt(snapshot, at.Path, cmp.Or(at.Side, model.Right), at.StartLine, at.Line)
}
