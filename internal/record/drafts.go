package record

import (
	"context"
	"errors"
	"fmt"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// SaveDraft stores what the user has typed so far and returns the draft to
// carry on from. If another window has written to the same draft meanwhile,
// this text becomes a draft of its own, so both are kept.
func (r *Record) SaveDraft(ctx context.Context, draft model.Draft) (model.Draft, error) {
	err := r.Update(ctx, func(tx *store.Tx) error {
		ours, err := ownsDraft(tx, draft)
		if err != nil {
			return err
		}
		if !ours {
			draft.ID = ""
		}
		draft.Revision++
		return tx.SaveDraft(&draft)
	})
	return draft, err
}

// DiscardDraft drops a draft, unless another window has added to it.
func (r *Record) DiscardDraft(ctx context.Context, draft model.Draft) error {
	return r.Update(ctx, func(tx *store.Tx) error { return retireDraft(tx, &draft) })
}

// FinishDraft turns a comment draft into an accepted finding, or applies an
// edit draft and accepts its finding, and drops the draft in the same step. An
// edit draft with an Anchor also moves the finding there.
func (r *Record) FinishDraft(ctx context.Context, draft model.Draft) (model.Finding, Undo, error) {
	draft, err := r.placeDraft(ctx, draft)
	if err != nil {
		return model.Finding{}, nil, err
	}
	remark := Remark{draft.Wording, draft.Severity, draft.Verb}
	switch draft.Kind {
	case model.DraftComment:
		if draft.Placement == model.Outdated {
			return r.add(ctx, draft.Anchor, draft.Placement, remark, &draft)
		}
		anchor, placement, err := r.Anchor(ctx, PlaceOf(draft.Anchor))
		if err != nil {
			return model.Finding{}, nil, err
		}
		return r.add(ctx, anchor, placement, remark, &draft)
	case model.DraftEdit:
		edit := Edit{Change: func(r *Remark) { *r = remark }, Base: &draft.Base, Accept: true}
		if draft.Anchor.Path != "" && draft.Placement != model.Outdated {
			edit.Lines = new(PlaceOf(draft.Anchor))
		}
		return r.edit(ctx, draft.FindingID, edit, &draft)
	}
	return model.Finding{}, nil, fmt.Errorf("a %s draft does not become a finding", draft.Kind)
}

// retireDraft deletes a draft whose text has gone elsewhere. It takes nil.
func retireDraft(tx *store.Tx, draft *model.Draft) error {
	if draft == nil {
		return nil
	}
	if ours, err := ownsDraft(tx, *draft); err != nil || !ours {
		return err
	}
	return tx.DeleteDraft(draft.ID)
}

// ownsDraft reports whether the stored draft is still as its holder last saw it.
func ownsDraft(tx *store.Tx, draft model.Draft) (bool, error) {
	stored, err := tx.Draft(draft.ID)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return stored.Revision == draft.Revision, err
}
