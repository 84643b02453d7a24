package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/gh-grippy/gh-grippy/model"
)

// addReviews completes the reviews that have bodies: with one for what each person
// wrote in threads on each head, and then with the verdicts that stand.
func (r *reading) addReviews(pr *model.PullRequest, past history) {
	reviewedAt := map[string]time.Time{}
	for _, review := range pr.Reviews {
		reviewedAt[review.Author] = review.SubmittedAt
	}
	for _, reviewer := range r.reviewers {
		if login := valueOf(reviewer.User).Username; past.awaitsReview(login, reviewer.State, reviewedAt[login]) {
			pr.Requested = append(pr.Requested, login)
		}
	}
	pr.Reviews = append(pr.Reviews, r.groupComments(pr.Threads, past)...)
	slices.SortStableFunc(pr.Reviews, func(a, b model.Review) int { return a.SubmittedAt.Compare(b.SubmittedAt) })

	for _, reviewer := range r.reviewers {
		if reviewer.State == "requested_changes" {
			pr.Reviews = append(pr.Reviews, r.verdict(valueOf(reviewer.User), changesRequested, past))
		}
	}
	// The field "approved" is true with no approver wherever none is required.
	for _, approval := range r.approvals.ApprovedBy {
		pr.Reviews = append(pr.Reviews, r.verdict(valueOf(valueOf(approval).User), approved, past))
	}
}

// groupComments sets each comment's ReviewID. A review is named after its last
// comment, so that a new comment is a new review, as on GitHub.
func (r *reading) groupComments(threads []model.Thread, past history) []model.Review {
	var comments []*model.Comment
	for _, t := range threads {
		for i := range t.Comments {
			comments = append(comments, &t.Comments[i])
		}
	}
	slices.SortStableFunc(comments, func(a, b *model.Comment) int { return a.CreatedAt.Compare(b.CreatedAt) })
	var reviews []model.Review
	ids := map[[2]string]string{} // by author and head
	for _, c := range slices.Backward(comments) {
		key := [2]string{c.Author, past.headAt(c.CreatedAt)}
		if ids[key] == "" {
			ids[key] = r.id(kindReview, path.Base(c.ID))
			bodiless := model.Comment{ID: ids[key], URL: c.URL, Author: c.Author, Mine: c.Mine, Bot: c.Bot, CreatedAt: c.CreatedAt}
			reviews = append(reviews, past.review(bodiless, commented))
		}
		c.ReviewID = ids[key]
	}
	return reviews
}

func (r *reading) verdict(user sdk.BasicUser, state string, past history) model.Review {
	given := past.verdict(user.Username, state)
	return past.review(model.Comment{
		ID: r.id(kindReview, fmt.Sprint(user.Username, "-", given.number)), URL: r.mr.WebURL,
		Author: user.Username, Mine: user.ID == r.viewer.ID, CreatedAt: cmp.Or(given.at, valueOf(r.mr.CreatedAt)),
	}, state)
}

func (c *client) reviewers(ctx context.Context, id address) ([]*sdk.MergeRequestReviewer, error) {
	return list(ctx, c, func(_ sdk.ListOptions, o option) ([]*sdk.MergeRequestReviewer, *sdk.Response, error) {
		return c.sdk.MergeRequests.GetMergeRequestReviewers(id.project, id.iid, o)
	})
}

// reviewer is nil for someone who is not among them.
func (c *client) reviewer(ctx context.Context, id address, login string) (*sdk.MergeRequestReviewer, error) {
	reviewers, err := c.reviewers(ctx, id)
	for _, reviewer := range reviewers {
		if valueOf(reviewer.User).Username == login {
			return reviewer, nil
		}
	}
	return nil, err
}

func (c *client) approvals(ctx context.Context, id address) (*sdk.MergeRequestApprovals, error) {
	return get(ctx, c, func(o option) (*sdk.MergeRequestApprovals, *sdk.Response, error) {
		return c.sdk.MergeRequestApprovals.GetConfiguration(id.project, id.iid, o)
	})
}
