package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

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
	options := object{"sha": pr.Head, "squash": how.Method == model.MergeSquash}
	if how.Auto {
		options["auto_merge"] = true
		// Before 17.11 GitLab ignores that name, and would merge at once.
		options["merge_when_pipeline_succeeds"] = true
	}
	var mr mergeRequest
	err = c.api.Send(ctx, http.MethodPut, id.route("merge"), options, &mr)
	switch {
	case rest.Status(err) == http.StatusMethodNotAllowed:
		return "", fmt.Errorf("%w: GitLab will not merge it as it stands", host.ErrRefused)
	case err != nil:
		return "", c.refusedBy401(ctx, id, err, "GitLab does not let you merge into "+safetext.Line(pr.BaseBranch))
	case mr.State == "merged":
		return host.Merged, nil
	case mr.AutoMerge:
		return host.MergeScheduled, nil
	}
	return host.MergeUnderWay, nil
}
