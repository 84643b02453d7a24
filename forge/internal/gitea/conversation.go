package gitea

import (
	"cmp"
	"context"
	"errors"
	"slices"

	sdk "code.gitea.io/sdk/gitea"
	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// An event is an entry of the timeline.
type event struct {
	sdk.Comment
	Type     string
	ReviewID int64 `json:"review_id"`
}

// A conversation is all that was said on a pull request, as Gitea gives it.
type conversation struct {
	at pull
	me *sdk.User
	// reviews has the requests for one too. Every list is oldest first.
	reviews   []sdk.PullReview
	inReviews []*sdk.PullReviewComment
	general   []*sdk.Comment
	timeline  []event
}

// timeline comes whole when no page is asked for. Pages would be cut unevenly.
func (c *Client) timeline(ctx context.Context, at pull) (events []event, err error) {
	_, err = c.api.Get(ctx, at.path("issues")+"/timeline", &events)
	return events, err
}

// conversation lists the reviews first, so that it has all the comments of one that
// it calls submitted.
func (c *Client) conversation(ctx context.Context, at pull, me *sdk.User) (talk conversation, err error) {
	talk = conversation{at: at, me: me}
	talk.reviews, err = list[sdk.PullReview](ctx, c, at.path("pulls")+"/reviews")
	if err != nil {
		return talk, err
	}
	// An administrator is shown everyone's drafts.
	talk.reviews = slices.DeleteFunc(talk.reviews, func(r sdk.PullReview) bool {
		return r.State == sdk.ReviewStatePending && !sameUser(r.Reviewer, me)
	})
	slices.SortFunc(talk.reviews, func(a, b sdk.PullReview) int { return cmp.Compare(a.ID, b.ID) })

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	group.Go(func() (err error) {
		talk.timeline, err = c.timeline(ctx, at)
		return err
	})
	group.Go(func() (err error) {
		talk.general, err = read(ctx, c, func(s *sdk.Client) ([]*sdk.Comment, *sdk.Response, error) {
			return s.ListIssueComments(at.owner, at.name, at.number, sdk.ListIssueCommentOptions{ListOptions: sdk.ListOptions{Page: -1}})
		})
		return err
	})
	comments := make([][]*sdk.PullReviewComment, len(talk.reviews))
	for i, r := range talk.reviews {
		if r.CodeCommentsCount > 0 || r.State == sdk.ReviewStatePending {
			group.Go(func() (err error) {
				comments[i], err = c.commentsIn(ctx, at, r.ID)
				return err
			})
		}
	}
	err = group.Wait()
	talk.inReviews = slices.SortedFunc(slices.Values(slices.Concat(comments...)), func(a, b *sdk.PullReviewComment) int { return cmp.Compare(a.ID, b.ID) })
	return talk, err
}

func (c *Client) commentsIn(ctx context.Context, at pull, reviewID int64) ([]*sdk.PullReviewComment, error) {
	comments, err := read(ctx, c, func(s *sdk.Client) ([]*sdk.PullReviewComment, *sdk.Response, error) {
		return s.ListPullReviewComments(at.owner, at.name, at.number, reviewID)
	})
	if errors.Is(err, host.ErrNotFound) { // it was deleted meanwhile
		return nil, nil
	}
	return comments, err
}

func (talk conversation) fill(pr *model.PullRequest) {
	pr.Threads = talk.threads(pr.Head)
	for _, c := range talk.general {
		pr.Comments = append(pr.Comments, talk.comment(*c))
	}
	for _, r := range talk.reviews {
		asked := slices.Index(pr.Requested, login(r.Reviewer))
		if asked >= 0 && r.State != sdk.ReviewStatePending {
			pr.Requested = slices.Delete(pr.Requested, asked, asked+1)
		}
		if r.State != sdk.ReviewStateRequestReview {
			pr.Reviews = append(pr.Reviews, talk.review(r))
		} else if login(r.Reviewer) != "" {
			pr.Requested = append(pr.Requested, login(r.Reviewer))
		}
	}
}

func (talk conversation) comment(c sdk.Comment) model.Comment {
	comment := model.Comment{
		ID: talk.at.idOf(commentKind, c.ID), URL: c.HTMLURL, Body: c.Body, CreatedAt: c.Created,
		Author: cmp.Or(c.OriginalAuthor, login(c.Poster)), Bot: c.Poster != nil && c.Poster.ID == actionsUser,
		// What a migration brought is posted in the name of whoever ran it.
		Mine: sameUser(c.Poster, talk.me) && c.OriginalAuthor == "",
	}
	if c.Updated.After(c.Created) {
		comment.EditedAt = c.Updated
	}
	return comment
}

// review takes the body from the timeline, since the list of reviews misses edits.
func (talk conversation) review(r sdk.PullReview) model.Review {
	body := sdk.Comment{HTMLURL: r.HTMLURL, Poster: r.Reviewer, Body: r.Body, Created: r.Submitted}
	if at := slices.IndexFunc(talk.timeline, func(e event) bool { return e.Type == "review" && e.ReviewID == r.ID }); at >= 0 {
		body = talk.timeline[at].Comment
	}
	review := model.Review{Comment: talk.comment(body), State: talk.stateOf(r), Commit: r.CommitID}
	review.ID = talk.at.idOf(reviewKind, r.ID)
	review.Pending = r.State == sdk.ReviewStatePending
	if !review.Pending {
		review.SubmittedAt = body.Created
	}
	if !review.Bot {
		review.ReviewerID = review.Author
	}
	return review
}

// stateOf knows that an approval stops counting when its reviewer is asked again.
func (talk conversation) stateOf(r sdk.PullReview) string {
	askedAgain := slices.ContainsFunc(talk.reviews, func(later sdk.PullReview) bool {
		return later.ID > r.ID && later.State == sdk.ReviewStateRequestReview && sameUser(later.Reviewer, r.Reviewer)
	})
	switch {
	case r.State == sdk.ReviewStatePending:
		return "PENDING"
	case r.State == sdk.ReviewStateComment:
		return "COMMENTED"
	case r.Dismissed, r.State == sdk.ReviewStateApproved && askedAgain:
		return "DISMISSED"
	case r.State == sdk.ReviewStateApproved:
		return "APPROVED"
	}
	return "CHANGES_REQUESTED"
}
