package github

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// PullRequestFrom finds the newest open pull request from a branch.
func (c *Client) PullRequestFrom(ctx context.Context, repo model.Repository, owner, branch string) (model.PullRequestRef, error) {
	var reply struct {
		Repository struct{ PullRequests page[listingNode] }
	}
	if err := c.query(ctx, document("branch"), variables{"owner": repo.Owner, "name": repo.Name, "branch": branch}, &reply); err != nil {
		return model.PullRequestRef{}, fmt.Errorf("look for the pull request of %s: %w", branch, err)
	}
	for _, n := range slices.Backward(reply.Repository.PullRequests.Nodes) {
		if c.isFrom(n, owner) {
			return model.PullRequestRef{Repository: repo, Number: n.Number}, nil
		}
	}
	return model.PullRequestRef{}, fmt.Errorf("an open pull request of %s: %w", branch, host.ErrNotFound)
}

func (c *Client) isFrom(n listingNode, owner string) bool {
	if owner != "" {
		return n.HeadRepository != nil && strings.EqualFold(c.repository(*n.HeadRepository).Owner, owner)
	}
	sameRepository := n.HeadRepository != nil && *n.HeadRepository == n.Repository
	return n.ViewerDidAuthor || sameRepository
}
