package gitlab

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

func (c *client) setVerdict(ctx context.Context, id address, commit string, event model.Event) error {
	viewer, err := c.user(ctx)
	if err != nil {
		return err
	}
	switch event {
	case model.EventApprove:
		return c.approve(ctx, id, commit, viewer)
	case model.EventRequestChanges:
		// An earlier approval must end even where the request is refused.
		if err := c.unapprove(ctx, id); unlessHidden(err) != nil {
			return err
		}
		return c.requestChanges(ctx, id, viewer.Username)
	}
	return c.unapprove(ctx, id)
}

// approve lets an approval stand, even of an older commit, since GitLab
// refuses a second one.
func (c *client) approve(ctx context.Context, id address, commit string, viewer user) error {
	approvers, err := c.approvers(ctx, id)
	if err != nil || slices.Contains(approvers, viewer) {
		return err
	}
	err = c.api.Send(ctx, http.MethodPost, id.route("approve"), object{"sha": commit}, nil)
	return c.refusedBy401(ctx, id, err, "GitLab does not let you approve it: a project can rule out the author, "+
		"committers and lower roles, or ask for a password")
}

func (c *client) unapprove(ctx context.Context, id address) error {
	err := c.api.Send(ctx, http.MethodPost, id.route("unapprove"), nil, nil)
	if errors.Is(err, host.ErrNotFound) { // there was none
		return nil
	}
	return err
}

// requestChanges looks before, since GitLab leaves a note of a request that it then
// refuses, and after, since it can take one and record a plain review.
func (c *client) requestChanges(ctx context.Context, id address, login string) error {
	reviewer, err := c.reviewer(ctx, id, login)
	if err != nil {
		return err
	}
	if reviewer == nil {
		return fmt.Errorf("%w: GitLab takes a request for changes only from an assigned reviewer", host.ErrRefused)
	}
	if err := c.mutate(ctx, id, "request_changes", object{}); err != nil {
		return err
	}
	reviewer, err = c.reviewer(ctx, id, login)
	if err != nil {
		return fmt.Errorf("%w: %w", host.ErrOutcomeUnknown, err)
	}
	if reviewer == nil || reviewer.State != "requested_changes" {
		return fmt.Errorf("%w: GitLab recorded a plain review, since requesting changes needs a paid tier", host.ErrRefused)
	}
	return nil
}

// requestReview makes someone a reviewer, or asks one again.
func (c *client) requestReview(ctx context.Context, id address, login string) error {
	reviewer, err := c.reviewer(ctx, id, login)
	switch {
	case err != nil:
		return err
	case reviewer == nil:
		return c.mutate(ctx, id, "add_reviewer", object{"login": login})
	}
	return c.mutate(ctx, id, "rereview", object{"user": fmt.Sprint("gid://gitlab/User/", reviewer.User.ID)})
}
