package record

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxTextBytes bounds a finding's title, body and suggestion together.
const maxTextBytes = 1 << 20

// A Remark is what the user has to say about a place.
type Remark struct {
	model.Wording
	Severity model.Severity
	Verb     string
}

// Add puts the user's own finding into the pending review; an agent's is only
// proposed. Undoing it rejects the finding, so that its text is still there.
func (r *Record) Add(ctx context.Context, at Place, remark Remark) (model.Finding, Undo, error) {
	anchor, placement, err := r.Anchor(ctx, at)
	if err != nil {
		return model.Finding{}, nil, err
	}
	return r.add(ctx, anchor, placement, remark, nil)
}

// add stores a new finding and, in the same step, drops the draft that it came from.
func (r *Record) add(ctx context.Context, anchor model.Anchor, placement model.Placement, remark Remark, from *model.Draft) (model.Finding, Undo, error) {
	if err := r.verbSetter()(&remark, Remark{}); err != nil {
		return model.Finding{}, nil, err
	}
	f := model.Finding{
		Source: model.FromHuman, Wording: remark.Wording, Severity: remark.Severity, Verb: remark.Verb,
		Tracking: model.Tracking{Anchor: anchor, Placement: placement, Status: model.New, Verified: anchor},
	}
	r.decide(&f, model.Accepted)
	if r.actor.IsAgent() {
		if from != nil {
			return model.Finding{}, nil, r.actor.MustBeUser()
		}
		f.Source = model.FromAgent
		f.Origin = string(r.actor)
		r.decide(&f, model.Proposed)
	}
	if err := checkRemark(f); err != nil {
		return model.Finding{}, nil, err
	}
	// Its anchor can be followed later only from a snapshot that was kept.
	if err := r.keep(ctx, r.source); err != nil {
		return model.Finding{}, nil, err
	}
	err := r.UpdateAsAnyone(ctx, func(tx *store.Tx) error {
		round, err := tx.Round()
		if err != nil {
			return err
		}
		f.SinceRound = round.Number
		return errors.Join(tx.SaveFinding(&f), retireDraft(tx, from))
	})
	return f, func(ctx context.Context) error {
		_, err := r.Decide(ctx, model.Rejected, "", f.ID)
		return err
	}, err
}

func checkRemark(f model.Finding) error {
	size := len(f.Title) + len(f.Body)
	if f.Suggestion != nil {
		size += len(*f.Suggestion)
	}
	switch {
	case strings.TrimSpace(f.Title+f.Body) == "" && f.Suggestion == nil && f.Verb == "":
		return errors.New("the comment is empty; give it some text, a suggestion or a verb")
	case f.Suggestion != nil && f.Anchor.Line == 0:
		return errors.New("a suggestion replaces lines, and this comment is on none; choose its lines")
	case size > maxTextBytes:
		return fmt.Errorf("the comment has %d bytes, and the limit is %d; shorten it", size, maxTextBytes)
	}
	return nil
}

// ParseSeverity reads a severity in any letter case. Empty and "none" are no severity.
func ParseSeverity(text string) (model.Severity, error) {
	severity := model.Severity(strings.ToLower(strings.TrimSpace(text)))
	if severity == "" || severity == "none" {
		return "", nil
	}
	if severity.Rank() == 0 {
		return "", fmt.Errorf("%q is not a severity; use critical, high, medium or low", text)
	}
	return severity, nil
}
