package github

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

type repositoryNode struct{ NameWithOwner string }

func (c *Client) repository(n repositoryNode) model.Repository {
	owner, name, _ := strings.Cut(n.NameWithOwner, "/")
	return model.Repository{Host: c.host, Owner: owner, Name: name}
}

type commitNode struct {
	Commit struct {
		Oid, Message string
		AuthoredDate time.Time
		Author       struct{ Name string }
	}
}

func (n commitNode) commit() model.Commit {
	subject, body, _ := strings.Cut(n.Commit.Message, "\n")
	return model.Commit{
		ID: n.Commit.Oid, Author: n.Commit.Author.Name, Date: n.Commit.AuthoredDate,
		Subject: strings.TrimSpace(subject), Body: strings.TrimSpace(body),
	}
}

type pullRequestNode struct {
	ID, URL, Title, Body, State        string
	Author                             actor
	ViewerDidAuthor, IsDraft           bool
	BaseRefName, BaseRefOid            string
	HeadRefName, HeadRefOid            string
	HeadRepository                     *repositoryNode
	ChangedFiles, Additions, Deletions int

	Commits       page[commitNode]
	Reviews       page[reviewNode]
	ReviewThreads page[threadNode]
	Comments      page[commentNode]

	ReviewRequests page[struct{ RequestedReviewer actor }]
}

// optionalFields are the fields that a pull request can be reviewed without. No comment
// or review is among them: one that went unseen could be posted again.
var optionalFields = []string{
	"author", "editor", "resolvedBy", "headRepository", "commits.nodes", "commit", "originalCommit",
	"reviewer", "reviewRequests", "reactionGroups",
}

// PullRequest reads a pull request with its commits, reviews, threads and
// comments, but not its checks. That takes one request unless a list is longer
// than a hundred.
func (c *Client) PullRequest(ctx context.Context, ref model.PullRequestRef) (model.PullRequest, error) {
	var reply struct {
		Repository struct{ PullRequest pullRequestNode }
	}
	// Taken first, so that nothing older than this time is missing.
	asked := time.Now()
	vars := variables{"owner": ref.Repository.Owner, "name": ref.Repository.Name, "number": ref.Number, "size": pageSize}
	err := unlessHidden(c.query(ctx, document("pull_request"), vars, &reply), optionalFields...)
	if errors.Is(err, host.ErrNotFound) {
		return model.PullRequest{}, fmt.Errorf(
			"pull request %s was %w on %s; check the number and the repository (--repo), and that your account can see it",
			ref, host.ErrNotFound, c.host)
	}
	if err != nil {
		return model.PullRequest{}, fmt.Errorf("read %s: %w", ref, err)
	}
	n := reply.Repository.PullRequest
	pr := model.PullRequest{
		Ref: ref, ID: n.ID, URL: n.URL, Title: n.Title, Body: n.Body, State: n.State, Draft: n.IsDraft,
		Author: n.Author.Login, Mine: n.ViewerDidAuthor,
		BaseBranch: n.BaseRefName, Base: n.BaseRefOid, HeadBranch: n.HeadRefName, Head: n.HeadRefOid,
		ChangedFiles: n.ChangedFiles, Additions: n.Additions, Deletions: n.Deletions,
		Requested: n.requested(), FetchedAt: asked,
	}
	if n.HeadRepository != nil {
		pr.HeadRepository = new(c.repository(*n.HeadRepository))
	}
	if err := c.readLists(ctx, n, &pr); err != nil {
		return model.PullRequest{}, fmt.Errorf("read %s: %w", ref, err)
	}
	return pr, nil
}

func (c *Client) readLists(ctx context.Context, n pullRequestNode, pr *model.PullRequest) error {
	var reviews, comments, inThreads []commentNode
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		nodes, err := allPages(ctx, c, n.Commits, "more_commits", n.ID, "nodes")
		pr.Commits = slices.DeleteFunc(host.Convert(nodes, commitNode.commit), func(c model.Commit) bool { return c.ID == "" })
		return err
	})
	group.Go(func() error {
		nodes, err := allPages(ctx, c, n.Reviews, "more_reviews", n.ID, optionalFields...)
		pr.Reviews = host.Convert(nodes, reviewNode.review)
		reviews = host.Convert(nodes, func(r reviewNode) commentNode { return r.commentNode })
		return err
	})
	group.Go(func() error {
		nodes, err := allPages(ctx, c, n.Comments, "more_comments", n.ID, optionalFields...)
		pr.Comments = host.Convert(nodes, commentNode.comment)
		comments = nodes
		return err
	})
	group.Go(func() (err error) {
		pr.Threads, inThreads, err = c.threads(ctx, n.ReviewThreads, n.ID)
		return err
	})
	err := group.Wait()
	pr.Reactions = reactionsOn(slices.Concat(reviews, comments, inThreads))
	return err
}

// Head returns the commit that a pull request now ends in.
func (c *Client) Head(ctx context.Context, pullRequestID string) (string, error) {
	var reply struct{ Node struct{ HeadRefOid string } }
	err := c.query(ctx, document("head"), variables{"id": pullRequestID}, &reply)
	return reply.Node.HeadRefOid, err
}
