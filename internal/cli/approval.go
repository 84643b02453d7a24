package cli

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// approvalWarnings reads the checks again, since they may have failed after the
// user last looked. It has nothing to say of any other event.
func approvalWarnings(ctx context.Context, s *app.Session, event model.Event) ([]submission.Note, error) {
	if event != model.EventApprove {
		return nil, nil
	}
	if err := s.ReadStanding(ctx); err != nil {
		return nil, err
	}
	warnings, err := standing.ApprovalWarnings(ctx, s)
	return each(warnings, func(warning string) submission.Note { return submission.Note{Text: warning} }), err
}

// warnUnasked gives those warnings where there is no preview to hold them.
func (o *submitOptions) warnUnasked(ctx context.Context, s *app.Session) error {
	warnings, err := approvalWarnings(ctx, s, o.Event)
	o.env.tellNotes(warnings, nil)
	return err
}
