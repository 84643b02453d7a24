package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// Merge can choose only whether to squash. The rest of the method is the project's.
func (c *client) Merge(ctx context.Context, pr model.PullRequest, how host.MergeOptions) (host.MergeOutcome, error) {
	id, err := parseID(pr.ID)
	if err := cmp.Or(err, c.refuseJob()); err != nil {
		return "", err
	}
	options := &sdk.AcceptMergeRequestOptions{SHA: &pr.Head, Squash: new(how.Method == model.MergeSquash)}
	if how.Auto {
		options.AutoMerge = new(true)
		// A GitLab that ignored the newer name would merge at once.
		options.MergeWhenPipelineSucceeds = new(true) //nolint:staticcheck // needed before 17.11
	}
	mr, err := write(ctx, c, func(o option) (*sdk.MergeRequest, *sdk.Response, error) {
		return c.sdk.MergeRequests.AcceptMergeRequest(id.project, id.iid, options, o)
	})
	switch {
	case rest.Status(err) == http.StatusMethodNotAllowed:
		return "", fmt.Errorf("%w: GitLab will not merge it as it stands", host.ErrRefused)
	case err != nil:
		return "", c.refusedBy401(ctx, id, err, "GitLab does not let you merge into "+safetext.Line(pr.BaseBranch))
	case mr.State == "merged":
		return host.Merged, nil
	case mr.MergeWhenPipelineSucceeds:
		return host.MergeScheduled, nil
	}
	return host.MergeUnderWay, nil
}
