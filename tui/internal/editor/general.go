package editor

import (
	"context"
	"errors"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// saveGeneral adds a general comment, in place of the pending one that it was begun from.
func saveGeneral(ctx context.Context, to *record.Record, draft model.Draft) (record.Undo, error) {
	_, undo, err := to.Comment(ctx, draft.Body)
	if err != nil || draft.Base.Body == "" || draft.Base.Body == draft.Body {
		return undo, err
	}
	state, err := to.State(ctx)
	for _, m := range state.Messages {
		if m.Body == draft.Base.Body {
			_, restore, err := to.CancelMessage(ctx, m.ID())
			return func(ctx context.Context) error { return errors.Join(restore(ctx), undo(ctx)) }, err
		}
	}
	return undo, err
}
