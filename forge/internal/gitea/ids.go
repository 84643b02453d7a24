package gitea

import (
	"context"
	"fmt"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// A pull is one pull request. Its id is REPOSITORY/NUMBER, by the repository's own
// id, and that of a review, thread or comment adds /KIND/NUMBER.
type pull struct {
	repositoryID, number int64
	owner, name          string
}

// The kinds of thing in a pull request.
const (
	reviewKind  = "review"
	threadKind  = "thread"
	commentKind = "comment"
)

func (p pull) id() string { return fmt.Sprintf("%d/%d", p.repositoryID, p.number) }

func (p pull) idOf(kind string, number int64) string {
	return fmt.Sprintf("%s/%s/%d", p.id(), kind, number)
}

// path is that of the pull request, or with "issues" of its other half.
func (p pull) path(section string) string {
	return fmt.Sprintf("repos/%s/%s/%s/%d", p.owner, p.name, section, p.number)
}

// A target is what an id names. Its kind is empty for the pull request itself.
type target struct {
	pull
	kind string
	item int64
}

func (c *Client) locate(ctx context.Context, id string) (t target, err error) {
	fields, _ := fmt.Sscanf(strings.ReplaceAll(id, "/", " "), "%d %d %s %d", &t.repositoryID, &t.number, &t.kind, &t.item)
	if fields != 2 && fields != 4 {
		return t, fmt.Errorf("%w: %q is no id of Gitea's", host.ErrRefused, id)
	}
	known, ok := c.names.Load(t.repositoryID)
	repo, _ := known.(model.Repository)
	if !ok {
		found, err := read(ctx, c, func(s *sdk.Client) (*sdk.Repository, *sdk.Response, error) { return s.GetRepoByID(t.repositoryID) })
		if err != nil {
			return t, err
		}
		repo = c.repository(found)
	}
	t.owner, t.name = repo.Owner, repo.Name
	return t, nil
}

// repository remembers the name that goes with an id.
func (c *Client) repository(r *sdk.Repository) model.Repository {
	owner, name, _ := strings.Cut(r.FullName, "/")
	repo := c.site.Repository(owner, name)
	c.names.Store(r.ID, repo)
	return repo
}

// Gitea's own users have ids below zero.
const (
	deletedUser = -1
	actionsUser = -2
)

func login(u *sdk.User) string {
	if u == nil || u.ID == deletedUser {
		return ""
	}
	return u.UserName
}

func sameUser(a, b *sdk.User) bool { return a != nil && b != nil && a.ID == b.ID }
