package record

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// An Edit changes a finding.
type Edit struct {
	// Change alters the remark as it is stored at that moment.
	Change func(*Remark)
	// Base is the wording that the user began from, if they saw one. Should the
	// stored wording differ by now, it is kept as a conflicting version.
	Base *model.Wording
	// Lines moves the finding, if set.
	Lines *Place
	// Accept also puts the finding into the pending review.
	Accept bool
}

// Edit rewrites a finding and keeps the wording that it replaces. Editing a
// posted finding queues the new text for the next submit.
func (r *Record) Edit(ctx context.Context, id string, edit Edit) (model.Finding, Undo, error) {
	return r.edit(ctx, id, edit, nil)
}

func (r *Record) edit(ctx context.Context, id string, edit Edit, from *model.Draft) (model.Finding, Undo, error) {
	var moved model.Tracking
	if edit.Lines != nil {
		var err error
		moved.Anchor, moved.Placement, err = r.Anchor(ctx, *edit.Lines)
		if err != nil {
			return model.Finding{}, nil, err
		}
	}
	setVerb := r.verbSetter()
	var before, after model.Finding
	err := r.changeFindings(ctx, []string{id}, func(tx *store.Tx, f *model.Finding) error {
		before = *f
		if edit.Lines != nil {
			if err := move(f, moved); err != nil {
				return err
			}
		}
		remark := remarkOf(*f)
		edit.Change(&remark)
		if err := setVerb(&remark, remarkOf(*f)); err != nil {
			return err
		}
		if err := reword(tx, f, remark, edit.Base); err != nil {
			return err
		}
		if edit.Accept {
			r.decide(f, model.Accepted)
		}
		after = *f
		return errors.Join(checkRemark(*f), retireDraft(tx, from))
	})
	return after, func(ctx context.Context) error {
		return r.changeFindings(ctx, []string{id}, func(tx *store.Tx, f *model.Finding) error {
			if edit.Accept {
				restoreDecision(f, before)
			}
			if edit.Lines != nil && !f.Posted() {
				f.Anchor = before.Anchor
				f.Placement = before.Placement
				f.Verified = before.Verified
			}
			return reword(tx, f, remarkOf(before), &after.Wording)
		})
	}, err
}

func remarkOf(f model.Finding) Remark { return Remark{f.Wording, f.Severity, f.Verb} }

func move(f *model.Finding, to model.Tracking) error {
	if PlaceOf(f.Anchor) == PlaceOf(to.Anchor) && f.Placement != model.Outdated {
		return nil
	}
	if f.Posted() {
		return fmt.Errorf("finding %s is posted, and a posted comment cannot be moved; add a new one at the other lines", f.ID)
	}
	f.Anchor = to.Anchor
	f.Placement = to.Placement
	f.Verified = to.Anchor
	return nil
}

func reword(tx *store.Tx, f *model.Finding, remark Remark, base *model.Wording) error {
	reworded := !remark.Equal(f.Wording)
	if !reworded && remark.Severity == f.Severity && remark.Verb == f.Verb {
		return nil
	}
	startedByUser := f.Thread != nil && len(f.Thread.Comments) > 0 && f.Thread.Comments[0].Mine
	if f.Source == model.FromThread && !startedByUser {
		return fmt.Errorf("finding %s is someone else's comment; answer it with `gh grippy reply %[1]s`", f.ID)
	}
	if reworded {
		conflict := base != nil && !base.Equal(f.Wording)
		f.Versions = append(slices.Clip(f.Versions), model.Version{Wording: f.Wording, Conflict: conflict})
		if f.Source == model.FromHuman { // whose words repeat only while they are the same
			f.Repeats = ""
		}
	}
	f.Wording = remark.Wording
	f.Severity = remark.Severity
	f.Verb = remark.Verb
	if f.Posted() {
		return QueueRewrite(tx, *f)
	}
	return nil
}

// QueueRewrite asks the next submit to bring a posted comment up to date. An
// edit made in a local view only proposes that, since it may be a private note.
func QueueRewrite(tx *store.Tx, f model.Finding) error {
	view, err := tx.ViewOf(store.PullRequestView)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	action := model.Action{FindingID: f.ID, Kind: model.Rewrite, Decision: model.Accepted}
	if tx.View().Kind != store.PullRequestView {
		action.Decision = model.Proposed
	}
	tx = tx.In(view)
	actions, err := tx.Actions()
	if err != nil {
		return err
	}
	for _, queued := range actions {
		if queued.FindingID == f.ID && queued.Kind == model.Rewrite && !queued.Sent {
			action.UID = queued.UID
		}
	}
	round, err := tx.Round()
	if err != nil {
		return err
	}
	action.Round = round.Number
	return tx.SaveAction(&action)
}
