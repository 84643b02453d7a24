package forge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// PullRequestOf finds the newest open pull request from a branch that is in the
// repository itself or is the user's own. A stranger's fork may have a branch of
// the same name, which does not count. Without one, the error is ErrNotFound.
func (c *Client) PullRequestOf(ctx context.Context, repo model.Repository, branch string) (model.PullRequestRef, error) {
	return c.newestFrom(ctx, repo, branch, func(n listingNode) bool {
		sameRepository := n.HeadRepository != nil && *n.HeadRepository == n.Repository
		return n.ViewerDidAuthor || sameRepository
	})
}

// PullRequestFromFork is PullRequestOf for a branch in one owner's fork.
func (c *Client) PullRequestFromFork(ctx context.Context, repo model.Repository, owner, branch string) (model.PullRequestRef, error) {
	return c.newestFrom(ctx, repo, branch, func(n listingNode) bool {
		return n.HeadRepository != nil && strings.EqualFold(c.repository(*n.HeadRepository).Owner, owner)
	})
}

func (c *Client) newestFrom(ctx context.Context, repo model.Repository, branch string, wanted func(listingNode) bool) (model.PullRequestRef, error) {
	var reply struct {
		Repository struct{ PullRequests page[listingNode] }
	}
	if err := c.query(ctx, document("branch"), variables{"owner": repo.Owner, "name": repo.Name, "branch": branch}, &reply); err != nil {
		return model.PullRequestRef{}, fmt.Errorf("look for the pull request of %s: %w", branch, err)
	}
	for _, n := range slices.Backward(reply.Repository.PullRequests.Nodes) {
		if wanted(n) {
			return model.PullRequestRef{Repository: repo, Number: n.Number}, nil
		}
	}
	return model.PullRequestRef{}, fmt.Errorf("an open pull request of %s: %w", branch, ErrNotFound)
}
