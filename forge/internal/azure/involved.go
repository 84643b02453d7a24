package azure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"
	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

var errNoProject = errors.New("this host is asked by project, and none is known; run this in a clone, or set one with: " +
	"az devops configure --defaults organization=URL project=NAME")

// Involved counts a project that is gone or closed to the token as hidden, unless all are.
func (c *client) Involved(ctx context.Context) (all []model.Listing, hidden host.Hidden, err error) {
	projects := c.site.Projects.All()
	if len(projects) == 0 {
		return nil, hidden, errNoProject
	}
	for _, owner := range projects {
		listings, err := c.involvedIn(ctx, owner)
		isClosed := errors.Is(err, host.ErrNotFound) || errors.Is(err, host.ErrForbidden) || errors.Is(err, host.ErrNotSignedIn)
		if isClosed && hidden.Count < len(projects)-1 {
			hidden.Count++
		} else if err != nil {
			return nil, hidden, fmt.Errorf("search %s: %w", owner, err)
		}
		all = append(all, listings...)
	}
	return all, hidden, nil
}

func (c *client) involvedIn(ctx context.Context, owner string) ([]model.Listing, error) {
	o, project, err := c.connectTo(ctx, owner)
	if err != nil {
		return nil, err
	}
	var nodes []git.GitPullRequest
	for _, criteria := range []git.GitPullRequestSearchCriteria{{ReviewerId: &o.viewer.id}, {CreatorId: &o.viewer.id}} {
		found, err := o.search(ctx, *project, "", criteria)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, found...)
	}
	slices.SortFunc(nodes, func(a, b git.GitPullRequest) int { return cmp.Compare(value(b.PullRequestId), value(a.PullRequestId)) })
	nodes = slices.CompactFunc(nodes, func(a, b git.GitPullRequest) bool { return value(a.PullRequestId) == value(b.PullRequestId) })

	listings := make([]model.Listing, len(nodes))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readsAtOnce)
	for i, node := range nodes {
		group.Go(func() (err error) {
			listings[i], err = c.targetOf(o, node).listing(ctx, node)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return listings, nil
}

func (t target) listing(ctx context.Context, node git.GitPullRequest) (model.Listing, error) {
	pr, err := t.describe(ctx, node)
	if err != nil {
		return model.Listing{}, err
	}
	pr.Checks, _, err = t.checks(ctx, pr)
	if err != nil && !errors.Is(err, host.ErrForbidden) {
		return model.Listing{}, err
	}
	known, _ := t.iterations.Load(t.id)
	talk := conversation{t, &pr, known.(history)}
	l := pr.Listing()
	l.UpdatedAt = talk.history.last().at
	talk.noteComments(&l)
	talk.noteReviews(&l)
	for _, check := range pr.Checks {
		if check.State == model.CheckFailed {
			l.FailedChecks = append(l.FailedChecks, check.Name)
		}
	}
	// Whoever has only commented stays a reviewer without a vote, and has answered the request.
	for _, reviewer := range value(node.Reviewers) {
		if t.o.isViewer(reviewer.Id) && !value(reviewer.HasDeclined) {
			l.Requested = value(reviewer.IsFlagged) || (l.Review.ID == "" && !l.Mine)
		}
	}
	return l, nil
}

func advance(last *time.Time, to time.Time) {
	if to.After(*last) {
		*last = to
	}
}

// noteComments dates what each side last said. A bot's general comments, which come
// with every push, do not count.
func (c conversation) noteComments(l *model.Listing) {
	note := func(comment model.Comment, feedback *time.Time) {
		advance(&l.UpdatedAt, comment.CreatedAt)
		if comment.Author == l.Author {
			advance(&l.AnsweredAt, comment.CreatedAt)
		}
		if l.Mine && !comment.Mine {
			advance(feedback, comment.CreatedAt)
		}
		if comment.Mine && comment.CreatedAt.After(l.Review.SubmittedAt) {
			l.Review = c.review(comment, "COMMENTED", "")
		}
	}
	for _, thread := range c.pr.Threads {
		note(thread.Comments[0], &l.CommentedAt)
		for _, reply := range thread.Comments[1:] {
			note(reply, &l.RepliedAt)
		}
	}
	for _, comment := range c.pr.Comments {
		if !comment.Bot {
			note(comment, &l.CommentedAt)
		}
	}
}

func (c conversation) noteReviews(l *model.Listing) {
	for _, review := range c.pr.Reviews {
		advance(&l.UpdatedAt, review.SubmittedAt)
		switch {
		case review.Mine:
			if !review.SubmittedAt.Before(l.Review.SubmittedAt) {
				l.Review = review
			}
		case !l.Mine:
		case review.State == "APPROVED":
			advance(&l.ApprovedAt, review.SubmittedAt)
		case review.State == "CHANGES_REQUESTED":
			l.Objections = append(l.Objections, review.ID)
		default:
			advance(&l.CommentedAt, review.SubmittedAt)
		}
	}
	l.Approved = !l.ApprovedAt.IsZero() && len(l.Objections) == 0
}
