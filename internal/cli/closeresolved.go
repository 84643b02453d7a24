package cli

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/submission"
)

// wantsToClose asks whether to close what an approval would otherwise list as open.
func (o *submitOptions) wantsToClose(ctx context.Context, p submission.Preview) bool {
	if len(p.Closable) == 0 || o.dryRun || p.Obstacle != nil {
		return false
	}
	if o.closeResolved {
		return true
	}
	o.env.tell("%s", p.ClosableOffer())
	for _, n := range p.Closable {
		o.env.tell("  %s", safetext.Line(n.String()))
	}
	return o.env.confirm(ctx, "Mark as fixed, in your name?") == nil
}

// closeUnasked carries out --close-resolved for a submit that shows no preview.
func (o *submitOptions) closeUnasked(ctx context.Context, s *app.Session) error {
	if !o.closeResolved {
		return nil
	}
	pr, err := o.read(ctx, s)
	if err != nil {
		return err
	}
	p, err := s.Outbox.Preview(ctx, pr, o.SubmitOptions)
	if err == nil && o.wantsToClose(ctx, p) {
		_, err = s.Outbox.CloseResolved(ctx, p.Plan)
	}
	return err
}

func (e *env) tellClosable(p submission.Plan) {
	if len(p.Closable) > 0 {
		e.tell("Note: %s `gh grippy submit --approve --close-resolved` marks as fixed, in your name.", p.ClosableOffer())
	}
}
