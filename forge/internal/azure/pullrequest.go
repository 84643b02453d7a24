package azure

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7"
	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"
	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

func (c *client) PullRequest(ctx context.Context, ref model.PullRequestRef) (model.PullRequest, error) {
	c.site.Projects.Add(ref.Repository.Owner)
	pr, err := c.pullRequest(ctx, ref)
	if err != nil {
		return model.PullRequest{}, fmt.Errorf("read %s: %w", ref, err)
	}
	return pr, nil
}

func (c *client) pullRequest(ctx context.Context, ref model.PullRequestRef) (model.PullRequest, error) {
	o, project, err := c.connectTo(ctx, ref.Repository.Owner)
	if err != nil {
		return model.PullRequest{}, err
	}
	node, err := read(ctx, o, o.git.GetPullRequest, git.GetPullRequestArgs{Project: project, RepositoryId: &ref.Repository.Name, PullRequestId: &ref.Number})
	if err != nil {
		return model.PullRequest{}, err
	}
	t := c.targetOf(o, node)
	var pr model.PullRequest
	var commits []model.Commit
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		pr, err = t.describe(ctx, node)
		return err
	})
	group.Go(func() (err error) {
		commits, err = t.commits(ctx)
		return err
	})
	err = group.Wait()
	pr.Commits = commits
	return pr, err
}

// describe reads all but the commits.
func (t target) describe(ctx context.Context, node git.GitPullRequest) (model.PullRequest, error) {
	iterations, err := t.readIterations(ctx)
	if err != nil {
		return model.PullRequest{}, err
	}
	last := iterations.last()
	changes, err := t.changesIn(ctx, last.number)
	if err != nil {
		return model.PullRequest{}, err
	}
	threads, err := read(ctx, t.o, t.o.git.GetThreads, git.GetThreadsArgs{
		Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number, Iteration: &last.number, BaseIteration: new(0),
	})
	if err != nil {
		return model.PullRequest{}, err
	}
	ref := model.PullRequestRef{Repository: t.named(node.Repository), Number: t.number}
	author := value(node.CreatedBy)
	pr := model.PullRequest{
		Ref: ref, ID: t.String(), URL: ref.URL(), Title: value(node.Title), Body: value(node.Description),
		Author: login(author), Mine: t.o.isViewer(author.Id), State: state(node), Draft: value(node.IsDraft),
		BaseBranch: branch(node.TargetRefName), HeadBranch: branch(node.SourceRefName), HeadRepository: t.headRepository(node),
		Base: last.target, Head: last.source, ChangedFiles: len(changes), FetchedAt: time.Now(),
		Traits: model.Traits{Publishing: model.PublishSeparately, OwnVerdicts: true, LooseApproval: true, NoReactions: true},
	}
	talk := conversation{t, &pr, iterations}
	talk.addThreads(threads)
	talk.addVotes(value(node.Reviewers), threads)
	return pr, nil
}

func (t target) readNode(ctx context.Context) (git.GitPullRequest, error) {
	return read(ctx, t.o, t.o.git.GetPullRequest, git.GetPullRequestArgs{Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number})
}

func (t target) named(repo *git.GitRepository) model.Repository {
	return t.site.Repository(path.Join(t.o.name, value(value(value(repo).Project).Name)), value(value(repo).Name))
}

func (t target) headRepository(node git.GitPullRequest) *model.Repository {
	switch fork := node.ForkSource; {
	case fork == nil:
		return new(t.named(node.Repository))
	case fork.Repository == nil:
		return nil
	}
	return new(t.named(node.ForkSource.Repository))
}

func state(node git.GitPullRequest) string {
	return cmp.Or(map[git.PullRequestStatus]string{"completed": "MERGED", "abandoned": "CLOSED"}[value(node.Status)], "OPEN")
}

func branch(ref *string) string { return strings.TrimPrefix(value(ref), "refs/heads/") }

// commits are asked for page by page, which Microsoft's client cannot do.
func (t target) commits(ctx context.Context) ([]model.Commit, error) {
	list := resource{
		location: "52823034-34a8-4576-922c-8d8b77e9e4c4", query: url.Values{"$top": {strconv.Itoa(pageSize)}},
		route: map[string]string{"project": t.project, "repositoryId": t.repository, "pullRequestId": strconv.Itoa(t.number)},
	}
	var commits []model.Commit
	for range maxPages {
		var page struct{ Value []git.GitCommitRef }
		var next string
		err := t.o.get(ctx, list, func(response *http.Response) error {
			next = response.Header.Get(azuredevops.HeaderKeyContinuationToken)
			return t.o.git.Client.UnmarshalBody(response, &page)
		})
		commits = append(commits, host.Convert(page.Value, commit)...)
		if err != nil || next == "" {
			slices.Reverse(commits)
			return commits, err
		}
		list.query.Set("continuationToken", next)
	}
	return nil, errTooLong
}

func commit(node git.GitCommitRef) model.Commit {
	author := value(node.Author)
	subject, body, _ := strings.Cut(value(node.Comment), "\n")
	return model.Commit{ID: value(node.CommitId), Author: value(author.Name), Date: value(author.Date).Time, Subject: subject, Body: strings.TrimSpace(body)}
}

func (c *client) PullRequestFrom(ctx context.Context, repo model.Repository, owner, name string) (model.PullRequestRef, error) {
	o, project, err := c.connectTo(ctx, repo.Owner)
	var open []git.GitPullRequest
	if err == nil {
		open, err = o.search(ctx, *project, repo.Name, git.GitPullRequestSearchCriteria{SourceRefName: new("refs/heads/" + name)})
	}
	if err != nil {
		return model.PullRequestRef{}, fmt.Errorf("look for the pull request of %s: %w", name, err)
	}
	for _, node := range open {
		from := value(c.targetOf(o, node).headRepository(node))
		matches := node.ForkSource == nil || o.isViewer(value(node.CreatedBy).Id)
		if owner != "" {
			matches = strings.EqualFold(from.Owner, owner)
		}
		if matches {
			return model.PullRequestRef{Repository: repo, Number: value(node.PullRequestId)}, nil
		}
	}
	return model.PullRequestRef{}, fmt.Errorf("an open pull request of %s: %w", name, host.ErrNotFound)
}

// search lists the open pull requests of a repository, or with none of a project, newest first.
func (o *organisation) search(ctx context.Context, project, repo string, criteria git.GitPullRequestSearchCriteria) (all []git.GitPullRequest, err error) {
	const size = 100
	criteria.Status = &git.PullRequestStatusValues.Active
	for range maxPages {
		var page []git.GitPullRequest
		if repo == "" {
			page, err = read(ctx, o, o.git.GetPullRequestsByProject, git.GetPullRequestsByProjectArgs{
				Project: &project, SearchCriteria: &criteria, Top: new(size), Skip: new(len(all)),
			})
		} else {
			page, err = read(ctx, o, o.git.GetPullRequests, git.GetPullRequestsArgs{
				Project: &project, RepositoryId: &repo, SearchCriteria: &criteria, Top: new(size), Skip: new(len(all)),
			})
		}
		all = append(all, page...)
		if len(page) < size {
			return all, err
		}
	}
	return nil, errTooLong
}
