package gitea

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	sdk "code.gitea.io/sdk/gitea"
	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// A found is all that a search says of a pull request.
type found struct {
	Number     int
	Repository struct{ Owner, Name string }
}

// Involved reads each pull request that three searches find, since they tell little.
func (c *Client) Involved(ctx context.Context) ([]model.Listing, host.Hidden, error) {
	me, err := c.me(ctx)
	if err != nil {
		return nil, host.Hidden{}, fmt.Errorf("list your pull requests: %w", err)
	}
	var all []found
	requested := map[found]bool{}
	for _, search := range []string{"created", "review_requested", "reviewed"} {
		results, err := list[found](ctx, c, "repos/issues/search?type=pulls&state=open&"+search+"=true")
		if err != nil {
			return nil, host.Hidden{}, fmt.Errorf("list your pull requests: %w", err)
		}
		for _, f := range results {
			if _, seen := requested[f]; !seen {
				all = append(all, f)
			}
			requested[f] = requested[f] || search == "review_requested"
		}
	}
	listings := make([]model.Listing, len(all))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for i, f := range all {
		ref := model.PullRequestRef{Repository: c.site.Repository(f.Repository.Owner, f.Repository.Name), Number: f.Number}
		group.Go(func() (err error) {
			listings[i], err = c.listing(ctx, ref, me, requested[f])
			if errors.Is(err, host.ErrNotFound) || errors.Is(err, host.ErrForbidden) {
				return nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, host.Hidden{}, fmt.Errorf("list your pull requests: %w", err)
	}
	listings = slices.DeleteFunc(listings, func(l model.Listing) bool { return l.Head == "" })
	return listings, host.Hidden{Count: len(all) - len(listings)}, nil
}

func (c *Client) listing(ctx context.Context, ref model.PullRequestRef, me *sdk.User, requested bool) (model.Listing, error) {
	p, err := c.pullOf(ctx, ref)
	if err != nil {
		return model.Listing{}, err
	}
	talk, err := c.settledConversation(ctx, p, me)
	if err != nil {
		return model.Listing{}, err
	}
	pr := c.bare(ref, p, me)
	talk.fill(&pr)
	pr.Checks, err = c.Checks(ctx, pr)
	if err != nil && rest.Status(err) == 0 {
		return model.Listing{}, err
	}
	l := pr.Listing()
	l.UpdatedAt = orZero(p.Updated)
	l.Requested = requested && talk.stillAsked()
	noteReviews(&l, pr)
	noteComments(&l, pr)
	for _, check := range pr.Checks {
		if check.State == model.CheckFailed {
			l.FailedChecks = append(l.FailedChecks, check.Name)
		}
	}
	return l, nil
}

type settledKey struct {
	id      string
	updated int64
}

// settledConversation spares a watch the reading of what has long been quiet. Only
// resolving leaves the time of the last update alone, and no listing tells of that.
func (c *Client) settledConversation(ctx context.Context, p pullReply, me *sdk.User) (conversation, error) {
	updated := orZero(p.Updated)
	key := settledKey{p.at.id(), updated.Unix()}
	if known, ok := c.settled.Load(key); ok {
		return known.(conversation), nil
	}
	talk, err := c.conversation(ctx, p.at, me)
	if err == nil && time.Since(updated) > 10*time.Minute {
		c.settled.Store(key, talk)
	}
	return talk, err
}

// stillAsked is false once the user has reviewed, although a mere comment leaves the
// request standing.
func (talk conversation) stillAsked() bool {
	for _, r := range slices.Backward(talk.reviews) {
		mine := sameUser(r.Reviewer, talk.me)
		if r.State == sdk.ReviewStateRequestReview && (mine || r.ReviewerTeam != nil) {
			return true
		} else if mine && r.State != sdk.ReviewStatePending {
			return false
		}
	}
	return true
}

func keepLater(last *time.Time, at time.Time) {
	if at.After(*last) {
		*last = at
	}
}

func noteReviews(l *model.Listing, pr model.PullRequest) {
	for _, r := range pr.Reviews {
		switch {
		case r.Pending:
		case r.Mine:
			l.Review = r
			l.Review.Body = ""
		case r.Author == pr.Author:
			keepLater(&l.AnsweredAt, r.SubmittedAt)
		case r.State == "APPROVED":
			keepLater(&l.ApprovedAt, r.SubmittedAt)
		case r.State == "COMMENTED" && !onlyReplies(r, pr.Threads):
			keepLater(&l.CommentedAt, r.SubmittedAt)
		}
	}
	standing := verdicts(pr.Reviews)
	for _, r := range standing {
		if objects(r) {
			l.Objections = append(l.Objections, r.ID)
		}
	}
	l.Approved = len(standing) > 0 && len(l.Objections) == 0
	if !pr.Mine {
		l.ApprovedAt = time.Time{}
		l.CommentedAt = time.Time{}
	}
}

func onlyReplies(r model.Review, threads []model.Thread) bool {
	opens := func(t model.Thread) bool { return t.Comments[0].ReviewID == r.ID }
	return post.Visible(r.Body) == "" && !slices.ContainsFunc(threads, opens)
}

// noteComments leaves out a bot's general comments, which come with every push.
func noteComments(l *model.Listing, pr model.PullRequest) {
	note := func(c model.Comment, feedback *time.Time) {
		if c.Author == pr.Author && !c.Pending {
			keepLater(&l.AnsweredAt, c.CreatedAt)
		} else if pr.Mine && !c.Mine {
			keepLater(feedback, c.CreatedAt)
		}
	}
	for _, c := range pr.Comments {
		if !c.Bot {
			note(c, &l.CommentedAt)
		}
	}
	for _, thread := range pr.Threads {
		for _, reply := range thread.Comments[1:] {
			note(reply, &l.RepliedAt)
		}
	}
}
