package gitea

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// Send makes each write in a request of its own.
func (c *Client) Send(ctx context.Context, writes []host.Write) []host.Outcome {
	return host.SendEach(ctx, writes, c.send)
}

func (c *Client) send(ctx context.Context, w host.Write) (string, error) {
	t, err := c.locate(ctx, w.Target)
	if err != nil {
		return "", err
	}
	switch w.Op {
	case host.PublishReview:
		return c.publish(ctx, t, w)
	case host.AddComment:
		made, err := write(ctx, c, func(s *sdk.Client) (*sdk.Comment, *sdk.Response, error) {
			return s.CreateIssueComment(t.owner, t.name, t.number, sdk.CreateIssueCommentOption{Body: w.Body})
		})
		return t.idOf(commentKind, orZero(made).ID), err
	case host.EditComment, host.EditReviewComment, host.EditReview:
		return "", c.edit(ctx, t, w.Body)
	case host.DeleteComment, host.DeleteReviewComment:
		return "", c.remove(ctx, t)
	case host.DiscardReview:
		return "", c.discard(ctx, t)
	case host.SetResolved:
		return "", c.setResolved(ctx, t, w.On)
	case host.SetReaction:
		return "", c.react(ctx, t, w)
	case host.RequestReview:
		return "", c.ask(ctx, t, w.Reviewer)
	case host.SetVerdict:
		if w.Event == model.EventComment {
			return "", c.withdraw(ctx, t)
		}
	}
	// A review that is sent as pending is shown to everyone.
	return "", host.ErrUnsupported
}

func (c *Client) publish(ctx context.Context, t target, w host.Write) (string, error) {
	state, known := map[model.Event]sdk.ReviewStateType{
		model.EventComment: sdk.ReviewStateComment, model.EventApprove: sdk.ReviewStateApproved,
		model.EventRequestChanges: sdk.ReviewStateRequestChanges,
	}[w.Event]
	// Gitea would take an unknown event for a draft, and show line 0 all over the diff.
	if !known || slices.ContainsFunc(w.Threads, func(thread host.NewThread) bool { return thread.Line < 1 }) {
		return "", host.ErrUnsupported
	}
	review := sdk.CreatePullReviewOptions{State: state, Body: w.Body, CommitID: w.Commit, Comments: host.Convert(w.Threads, newComment)}
	made, err := write(ctx, c, func(s *sdk.Client) (*sdk.PullReview, *sdk.Response, error) {
		return s.CreatePullReview(t.owner, t.name, t.number, review)
	})
	return t.idOf(reviewKind, orZero(made).ID), err
}

func newComment(thread host.NewThread) sdk.CreatePullReviewComment {
	if thread.Side == model.Left {
		return sdk.CreatePullReviewComment{Path: thread.Path, Body: thread.Body, OldLineNum: int64(thread.Line)}
	}
	return sdk.CreatePullReviewComment{Path: thread.Path, Body: thread.Body, NewLineNum: int64(thread.Line)}
}

// commentOf is a comment's own number, or that of a review's entry in the timeline.
func (c *Client) commentOf(ctx context.Context, t target) (int64, error) {
	if t.kind != reviewKind {
		return t.item, nil
	}
	timeline, err := c.timeline(ctx, t.pull)
	for _, e := range timeline {
		if e.Type == "review" && e.ReviewID == t.item {
			return e.ID, nil
		}
	}
	return 0, cmp.Or(err, fmt.Errorf("%w: that review has no text of its own", host.ErrRefused))
}

func (c *Client) edit(ctx context.Context, t target, body string) error {
	id, err := c.commentOf(ctx, t)
	if err != nil {
		return err
	}
	_, err = write(ctx, c, func(s *sdk.Client) (*sdk.Comment, *sdk.Response, error) {
		return s.EditIssueComment(t.owner, t.name, id, sdk.EditIssueCommentOption{Body: body})
	})
	return err
}

func (c *Client) remove(ctx context.Context, t target) error {
	return c.change(ctx, func(s *sdk.Client) (*sdk.Response, error) {
		if t.kind == reviewKind {
			return s.DeletePullReview(t.owner, t.name, t.number, t.item)
		}
		return s.DeleteIssueComment(t.owner, t.name, t.item)
	})
}

// discard looks first, since the same call would delete a review that has just been submitted.
func (c *Client) discard(ctx context.Context, t target) error {
	review, err := read(ctx, c, func(s *sdk.Client) (*sdk.PullReview, *sdk.Response, error) {
		return s.GetPullReview(t.owner, t.name, t.number, t.item)
	})
	if err != nil || review.State != sdk.ReviewStatePending {
		return err
	}
	return c.remove(ctx, t)
}

func (c *Client) setResolved(ctx context.Context, t target, resolved bool) error {
	return c.change(ctx, func(s *sdk.Client) (*sdk.Response, error) {
		if resolved {
			return s.ResolvePullReviewComment(t.owner, t.name, t.item)
		}
		return s.UnresolvePullReviewComment(t.owner, t.name, t.item)
	})
}

func (c *Client) react(ctx context.Context, t target, w host.Write) error {
	id, err := c.commentOf(ctx, t)
	if err != nil {
		return err
	}
	return c.change(ctx, func(s *sdk.Client) (*sdk.Response, error) {
		if !w.On {
			return s.DeleteIssueCommentReaction(t.owner, t.name, id, string(w.Reaction))
		}
		_, response, err := s.PostIssueCommentReaction(t.owner, t.name, id, string(w.Reaction))
		return response, err
	})
}

// ask takes back first a request that a mere comment left standing, which would
// otherwise keep the reviewer from hearing of the new one.
func (c *Client) ask(ctx context.Context, t target, reviewer string) error {
	who := sdk.PullReviewRequestOptions{Reviewers: []string{reviewer}}
	_ = c.change(ctx, func(s *sdk.Client) (*sdk.Response, error) {
		return s.DeleteReviewRequests(t.owner, t.name, t.number, who)
	})
	return c.change(ctx, func(s *sdk.Client) (*sdk.Response, error) {
		return s.CreateReviewRequests(t.owner, t.name, t.number, who)
	})
}

// withdraw asks the user for a review again, which ends their approval. Dismissing it
// would take an administrator.
func (c *Client) withdraw(ctx context.Context, t target) error {
	me, err := c.me(ctx)
	if err != nil {
		return err
	}
	who := sdk.PullReviewRequestOptions{Reviewers: []string{me.UserName}}
	return c.change(ctx, func(s *sdk.Client) (*sdk.Response, error) {
		return s.CreateReviewRequests(t.owner, t.name, t.number, who)
	})
}
