package github

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// requested leaves out teams and apps, whose logins are not read.
func (n pullRequestNode) requested() []string {
	var logins []string
	for _, request := range n.ReviewRequests.Nodes {
		if login := request.RequestedReviewer.Login; login != "" {
			logins = append(logins, login)
		}
	}
	return logins
}

// CanWrite reports whether someone may push to a repository.
func (c *Client) CanWrite(ctx context.Context, repo model.Repository, login string) (bool, error) {
	// The maintain role reads as write here, and triage as read.
	var reply struct{ Permission string }
	err := c.getJSON(ctx, fmt.Sprintf("repos/%s/collaborators/%s/permission", repo, url.PathEscape(login)), &reply)
	if err != nil && !errors.Is(err, host.ErrNotFound) {
		return false, fmt.Errorf("ask whether %s may write to %s: %w", login, repo, err)
	}
	return reply.Permission == "admin" || reply.Permission == "write", nil
}
