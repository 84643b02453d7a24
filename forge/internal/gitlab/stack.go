package gitlab

import (
	"context"
	"slices"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxStackSteps is how far a chain of branches is followed each way.
const maxStackSteps = 20

// stack follows the branches down and then up, where it forks by the oldest child.
func (c *client) stack(ctx context.Context, mr *sdk.BasicMergeRequest, defaultBranch string) (model.Stack, error) {
	chain := []*sdk.BasicMergeRequest{mr}
	next := func(filter sdk.ListProjectMergeRequestsOptions) (*sdk.BasicMergeRequest, error) {
		open, err := c.openMergeRequests(ctx, mr.ProjectID, filter)
		for _, other := range slices.Backward(open) {
			known := slices.ContainsFunc(chain, func(in *sdk.BasicMergeRequest) bool { return in.IID == other.IID })
			forksOwnBranch := filter.SourceBranch != nil && other.SourceProjectID != other.ProjectID
			if !known && !forksOwnBranch {
				return other, nil
			}
		}
		return nil, err
	}
	for len(chain) <= maxStackSteps && chain[0].TargetBranch != defaultBranch {
		below, err := next(sdk.ListProjectMergeRequestsOptions{SourceBranch: &chain[0].TargetBranch})
		if err != nil {
			return model.Stack{}, err
		}
		if below == nil {
			break
		}
		chain = slices.Insert(chain, 0, below)
	}
	for top := mr; len(chain) <= 2*maxStackSteps && top.SourceProjectID == top.ProjectID && top.SourceBranch != defaultBranch; {
		above, err := next(sdk.ListProjectMergeRequestsOptions{TargetBranch: &top.SourceBranch})
		if err != nil {
			return model.Stack{}, err
		}
		if above == nil {
			break
		}
		chain = append(chain, above)
		top = above
	}
	if len(chain) == 1 {
		return model.Stack{}, nil
	}
	return model.Stack{Entries: host.Convert(chain, func(m *sdk.BasicMergeRequest) model.StackEntry {
		return model.StackEntry{Number: int(m.IID), Title: m.Title, Head: m.SHA, BaseBranch: m.TargetBranch}
	})}, nil
}
