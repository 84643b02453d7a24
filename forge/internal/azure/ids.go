package azure

import (
	"context"
	"fmt"
	"strings"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

// An id names a pull request, a thread on it or a comment in that. Comments count
// from 1 in each thread. Projects and repositories go by GUID, which outlasts a rename.
type id struct {
	organisation, project, repository string
	number, thread, comment           int
}

func (i id) String() string {
	return fmt.Sprintf("%s:%s:%s:%d:%d:%d", i.organisation, i.project, i.repository, i.number, i.thread, i.comment)
}

func parseID(text string) (i id, err error) {
	if parts := strings.SplitN(text, ":", 4); len(parts) == 4 {
		i = id{organisation: parts[0], project: parts[1], repository: parts[2]}
		_, err = fmt.Sscanf(parts[3], "%d:%d:%d", &i.number, &i.thread, &i.comment)
	}
	if err != nil || i.number == 0 {
		return i, fmt.Errorf("%w: %q is not an id on Azure DevOps", host.ErrRefused, text)
	}
	return i, nil
}

func (i id) at(thread, comment int) id {
	i.thread = thread
	i.comment = comment
	return i
}

// A target is an id with the means to reach it.
type target struct {
	id
	*client
	o *organisation
}

func (c *client) reach(ctx context.Context, text string) (target, error) {
	i, err := parseID(text)
	if err != nil {
		return target{}, err
	}
	o, err := c.connect(ctx, i.organisation)
	return target{i, c, o}, err
}

func (c *client) targetOf(o *organisation, pr git.GitPullRequest) target {
	repo := value(pr.Repository)
	return target{id{
		organisation: strings.ToLower(o.name), project: value(value(repo.Project).Id).String(),
		repository: value(repo.Id).String(), number: value(pr.PullRequestId),
	}, c, o}
}
