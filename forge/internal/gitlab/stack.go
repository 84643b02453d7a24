package gitlab

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxStackSteps is how far a chain of branches is followed each way.
const maxStackSteps = 20

// stack follows the branches down and then up, where it forks by the oldest child.
func (c *client) stack(ctx context.Context, mr mergeRequest, defaultBranch string) (model.Stack, error) {
	chain := []mergeRequest{mr}
	isKnown := func(other mergeRequest) bool {
		return slices.ContainsFunc(chain, func(known mergeRequest) bool { return known.IID == other.IID })
	}
	for step := 0; step < maxStackSteps && chain[0].TargetBranch != defaultBranch; step++ {
		below, err := c.openMergeRequests(ctx, mr.ProjectID, "source_branch", chain[0].TargetBranch)
		if err != nil {
			return model.Stack{}, err
		}
		below = slices.DeleteFunc(slices.DeleteFunc(below, isKnown), mergeRequest.fromFork)
		if len(below) == 0 {
			break
		}
		chain = slices.Insert(chain, 0, below[0])
	}
	top := mr
	for step := 0; step < maxStackSteps && !top.fromFork() && top.SourceBranch != defaultBranch; step++ {
		above, err := c.openMergeRequests(ctx, mr.ProjectID, "target_branch", top.SourceBranch)
		if err != nil {
			return model.Stack{}, err
		}
		above = slices.DeleteFunc(above, isKnown)
		if len(above) == 0 {
			break
		}
		top = above[len(above)-1]
		chain = append(chain, top)
	}
	if len(chain) == 1 {
		return model.Stack{}, nil
	}
	return model.Stack{Entries: host.Convert(chain, func(m mergeRequest) model.StackEntry {
		return model.StackEntry{Number: int(m.IID), Title: m.Title, Head: m.SHA, BaseBranch: m.TargetBranch}
	})}, nil
}

func (m mergeRequest) fromFork() bool { return m.SourceProjectID != m.ProjectID }
