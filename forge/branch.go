package forge

import (
	"context"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// PullRequestOf finds the newest open pull request from a branch that is in the
// repository itself or is the user's own. A stranger's fork may have a branch of
// the same name, which does not count. Without one, the error is ErrNotFound.
func (c *Client) PullRequestOf(ctx context.Context, repo model.Repository, branch string) (model.PullRequestRef, error) {
	var reply struct {
		Repository struct{ PullRequests page[listingNode] }
	}
	if err := c.query(ctx, document("branch"), variables{"owner": repo.Owner, "name": repo.Name, "branch": branch}, &reply); err != nil {
		return model.PullRequestRef{}, fmt.Errorf("look for the pull request of %s: %w", branch, err)
	}
	for _, n := range slices.Backward(reply.Repository.PullRequests.Nodes) {
		sameRepository := n.HeadRepository != nil && *n.HeadRepository == n.Repository
		if n.ViewerDidAuthor || sameRepository {
			return model.PullRequestRef{Repository: repo, Number: n.Number}, nil
		}
	}
	return model.PullRequestRef{}, fmt.Errorf("an open pull request of %s: %w", branch, ErrNotFound)
}
