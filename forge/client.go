// Package forge is what a code host must do for a review, with GitHub, GitLab,
// Azure DevOps and Gitea behind it.
//
// Text and code arrive byte for byte, control characters included, so callers
// must make them safe before they show them. Lists are read to their last page.
// A write is sent once and never retried: when it ends in ErrOutcomeUnknown it
// may have landed, and the caller must read back before it sends again.
package forge

import (
	"context"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Client speaks to one host. It is safe for concurrent use.
type Client struct {
	host          host.Host
	projects      *host.Projects
	largestChange diff.Size
	refuseWrites  error
}

// Viewer returns the login of the user whose token this is.
func (c *Client) Viewer(ctx context.Context) (string, error) { return public(c.host.Viewer(ctx)) }

// PullRequest reads a pull request with its commits, reviews, threads and
// comments, but not its checks. On GitHub that takes one request unless a list is
// longer than a hundred.
func (c *Client) PullRequest(ctx context.Context, ref model.PullRequestRef) (model.PullRequest, error) {
	return public(c.host.PullRequest(ctx, ref))
}

// Head returns the commit that a pull request now ends in.
func (c *Client) Head(ctx context.Context, pullRequestID string) (string, error) {
	return public(c.host.Head(ctx, pullRequestID))
}

// PullRequestOf finds the newest open pull request from a branch that is in the
// repository itself or is the user's own. A stranger's fork may have a branch of
// the same name, which does not count. Without one, the error is ErrNotFound.
func (c *Client) PullRequestOf(ctx context.Context, repo model.Repository, branch string) (model.PullRequestRef, error) {
	return public(c.host.PullRequestFrom(ctx, repo, "", branch))
}

// PullRequestFromFork is PullRequestOf for a branch in one owner's fork.
func (c *Client) PullRequestFromFork(ctx context.Context, repo model.Repository, owner, branch string) (model.PullRequestRef, error) {
	return public(c.host.PullRequestFrom(ctx, repo, owner, branch))
}

// Checks reads the checks of a pull request's head. Failed ones come with their
// annotations and the end of their log where those can be had. Those that
// pr.Checks already has are not fetched again. If the token may see only some,
// they come with an ErrForbidden.
func (c *Client) Checks(ctx context.Context, pr model.PullRequest) ([]model.Check, error) {
	return public(c.host.Checks(ctx, pr))
}

// Standing reads what stands between a pull request and its merge. What the server
// or the token lacks is left out.
func (c *Client) Standing(ctx context.Context, pr model.PullRequest) (model.Standing, error) {
	return public(c.host.Standing(ctx, pr))
}

// CanWrite reports whether someone may push to a repository.
func (c *Client) CanWrite(ctx context.Context, repo model.Repository, login string) (bool, error) {
	return public(c.host.CanWrite(ctx, repo, login))
}

// Involved lists the open pull requests that the user wrote, reviewed or is
// asked to review. On GitHub that takes one request unless a kind has more than
// 25. Those that the token may not see are left out.
func (c *Client) Involved(ctx context.Context) ([]model.Listing, error) {
	listings, _, err := c.InvolvedWithHidden(ctx)
	return listings, err
}

// SearchAlso names projects, each as a repository's Owner, for Involved to search
// on Azure DevOps. It returns all that will be: az's default project and those that
// the client has read from count too. Other hosts are searched whole.
func (c *Client) SearchAlso(owners ...string) []string {
	c.projects.Add(owners...)
	return c.projects.All()
}

// Hidden is what a search found and the token may not see.
type Hidden = host.Hidden

// InvolvedWithHidden is Involved, and says what was left out.
func (c *Client) InvolvedWithHidden(ctx context.Context) ([]model.Listing, Hidden, error) {
	listings, hidden, err := c.host.Involved(ctx)
	return listings, hidden, publicError(err)
}
