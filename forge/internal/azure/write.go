package azure

import (
	"cmp"
	"context"
	"strings"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// Send makes one request for each write, and each is public at once.
func (c *client) Send(ctx context.Context, writes []host.Write) []host.Outcome {
	return host.SendEach(ctx, writes, c.send)
}

func (c *client) send(ctx context.Context, w host.Write) (string, error) {
	t, err := c.reach(ctx, cmp.Or(w.Thread, w.Target))
	if err != nil {
		return "", err
	}
	switch w.Op {
	case host.AddThread:
		return t.addThread(ctx, w.Threads[0])
	case host.AddReply:
		return t.addReply(ctx, w.Body)
	case host.AddComment:
		// An active thread would block a merge wherever threads must be resolved.
		return t.create(ctx, w.Body, threadNode{Status: &git.CommentThreadStatusValues.Closed})
	case host.EditReview, host.EditReviewComment, host.EditComment:
		return "", t.editComment(ctx, w.Body)
	case host.DeleteReviewComment, host.DeleteComment:
		return "", t.deleteComment(ctx)
	case host.SetResolved:
		return "", t.setStatus(ctx, threadStatus(w))
	case host.SetVerdict:
		return "", t.vote(ctx, map[model.Event]int{model.EventApprove: voteApproved, model.EventRequestChanges: voteWaitingForAuthor}[w.Event])
	case host.RequestReview:
		return "", t.requestReview(ctx, w.Reviewer)
	}
	return "", host.ErrUnsupported
}

func (t target) addThread(ctx context.Context, thread host.NewThread) (string, error) {
	change, err := t.changeContext(ctx, thread)
	if err != nil {
		return "", err
	}
	comment, err := t.create(ctx, thread.Body, threadNode{
		Status: &git.CommentThreadStatusValues.Active, ThreadContext: threadContext(thread), PullRequestThreadContext: change,
	})
	if err != nil {
		return "", err
	}
	made, err := parseID(comment)
	return made.at(made.thread, 0).String(), err
}

// create gives the id of the thread's first comment.
func (t target) create(ctx context.Context, body string, thread threadNode) (string, error) {
	thread.Comments = &[]git.Comment{{Content: &body, CommentType: &git.CommentTypeValues.Text}}
	thread.Properties = threadProperties(body)
	made, err := write(ctx, t.o, t.o.git.CreateThread, git.CreateThreadArgs{
		Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number, CommentThread: &thread,
	})
	if err != nil {
		return "", err
	}
	t.thread = value(made.Id)
	return t.confirm(ctx, body, append(value(made.Comments), git.Comment{})[0])
}

func (t target) addReply(ctx context.Context, body string) (string, error) {
	made, err := write(ctx, t.o, t.o.git.CreateComment, git.CreateCommentArgs{
		Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number, ThreadId: &t.thread,
		Comment: &git.Comment{Content: &body, CommentType: &git.CommentTypeValues.Text, ParentCommentId: new(1)},
	})
	if err != nil {
		return "", err
	}
	return t.confirm(ctx, body, made)
}

func (t target) editComment(ctx context.Context, body string) error {
	_, err := write(ctx, t.o, t.o.git.UpdateComment, git.UpdateCommentArgs{
		Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number, ThreadId: &t.thread, CommentId: &t.comment,
		Comment: &git.Comment{Content: &body},
	})
	return err
}

func (t target) deleteComment(ctx context.Context) error {
	return t.o.api.Write(ctx, func(ctx context.Context) error {
		return t.o.git.DeleteComment(ctx, git.DeleteCommentArgs{
			Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number, ThreadId: &t.thread, CommentId: &t.comment,
		})
	})
}

// threadStatus says fixed only of what was shown to be.
func threadStatus(w host.Write) git.CommentThreadStatus {
	switch {
	case !w.On:
		return git.CommentThreadStatusValues.Active
	case w.Status == model.Addressed:
		return git.CommentThreadStatusValues.Fixed
	}
	return git.CommentThreadStatusValues.Closed
}

func (t target) setStatus(ctx context.Context, status git.CommentThreadStatus) error {
	_, err := write(ctx, t.o, t.o.git.UpdateThread, git.UpdateThreadArgs{
		Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number, ThreadId: &t.thread, CommentThread: &threadNode{Status: &status},
	})
	return err
}

// reviewer is nil for someone who is not one.
func (t target) reviewer(ctx context.Context, identity string) (*git.IdentityRefWithVote, error) {
	node, err := t.readNode(ctx)
	for _, reviewer := range value(node.Reviewers) {
		if strings.EqualFold(value(reviewer.Id), identity) {
			return &reviewer, nil
		}
	}
	return nil, err
}

func (t target) putReviewer(ctx context.Context, identity string, entry git.IdentityRefWithVote) error {
	_, err := write(ctx, t.o, t.o.git.CreatePullRequestReviewer, git.CreatePullRequestReviewerArgs{
		Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number, ReviewerId: &identity, Reviewer: &entry,
	})
	return err
}

// vote replaces the user's whole entry, so it must say again that they are required.
func (t target) vote(ctx context.Context, vote int) error {
	me := t.o.viewer.id.String()
	before, err := t.reviewer(ctx, me)
	if err != nil {
		return err
	}
	return t.putReviewer(ctx, me, git.IdentityRefWithVote{Vote: &vote, IsRequired: value(before).IsRequired})
}

// requestReview flags a reviewer for attention, which leaves their vote alone.
func (t target) requestReview(ctx context.Context, identity string) error {
	before, err := t.reviewer(ctx, identity)
	if err != nil {
		return err
	}
	if before == nil {
		return t.putReviewer(ctx, identity, git.IdentityRefWithVote{Vote: new(0)})
	}
	_, err = write(ctx, t.o, t.o.git.UpdatePullRequestReviewer, git.UpdatePullRequestReviewerArgs{
		Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number, ReviewerId: &identity,
		Reviewer: &git.IdentityRefWithVote{IsFlagged: new(true)},
	})
	return err
}
