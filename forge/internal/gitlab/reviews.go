package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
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
		if login := reviewer.User.Username; past.awaitsReview(login, reviewer.State, reviewedAt[login]) {
			pr.Requested = append(pr.Requested, login)
		}
	}
	pr.Reviews = append(pr.Reviews, r.groupComments(pr.Threads, past)...)
	slices.SortStableFunc(pr.Reviews, func(a, b model.Review) int { return a.SubmittedAt.Compare(b.SubmittedAt) })

	for _, reviewer := range r.reviewers {
		if reviewer.State == "requested_changes" {
			pr.Reviews = append(pr.Reviews, r.verdict(reviewer.User, changesRequested, past))
		}
	}
	for _, approver := range r.approvers {
		pr.Reviews = append(pr.Reviews, r.verdict(approver, approved, past))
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

func (r *reading) verdict(by user, state string, past history) model.Review {
	given := past.verdict(by.Username, state)
	return past.review(model.Comment{
		ID: r.id(kindReview, fmt.Sprint(by.Username, "-", given.number)), URL: r.mr.WebURL,
		Author: by.Username, Mine: by.ID == r.viewer.ID, CreatedAt: cmp.Or(given.at, r.mr.CreatedAt),
	}, state)
}

func (c *client) reviewers(ctx context.Context, id address) ([]reviewer, error) {
	return get[[]reviewer](ctx, c, id.route("reviewers"))
}

// reviewer is nil for someone who is not among them.
func (c *client) reviewer(ctx context.Context, id address, login string) (*reviewer, error) {
	reviewers, err := c.reviewers(ctx, id)
	if at := slices.IndexFunc(reviewers, func(r reviewer) bool { return r.User.Username == login }); at >= 0 {
		return &reviewers[at], nil
	}
	return nil, err
}

// approvers does not read the field "approved", which is true wherever none is required.
func (c *client) approvers(ctx context.Context, id address) ([]user, error) {
	type approval struct{ User user }
	var reply struct {
		ApprovedBy []approval `json:"approved_by"`
	}
	_, err := c.api.Get(ctx, id.route("approvals"), &reply)
	return host.Convert(reply.ApprovedBy, func(a approval) user { return a.User }), err
}
