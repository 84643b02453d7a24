package azure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"
	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/webapi"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

type threadNode = git.GitPullRequestCommentThread

// The votes.
const (
	voteApproved         = 10
	voteWaitingForAuthor = -5
)

// A conversation fills in what people said on a pull request.
type conversation struct {
	target
	pr      *model.PullRequest
	history history
}

func (c conversation) addThreads(nodes []threadNode) {
	slices.SortFunc(nodes, func(a, b threadNode) int { return cmp.Compare(value(a.Id), value(b.Id)) })
	for _, node := range nodes {
		comments := c.comments(node)
		switch {
		case len(comments) == 0 || value(node.IsDeleted):
		case value(value(node.ThreadContext).FilePath) != "":
			c.pr.Threads = append(c.pr.Threads, c.lineThread(node, comments))
		case host.IsReviewBody(comments[0].Body):
			c.pr.Reviews = append(c.pr.Reviews, c.review(comments[0], "COMMENTED", value(value(value(node.Comments)[0].Author).Id)))
			c.pr.Comments = append(c.pr.Comments, comments[1:]...)
		default:
			c.pr.Comments = append(c.pr.Comments, comments...)
		}
	}
	slices.SortStableFunc(c.pr.Comments, func(a, b model.Comment) int { return a.CreatedAt.Compare(b.CreatedAt) })
}

// comments leaves out the service's own, and the deleted.
func (c conversation) comments(thread threadNode) (comments []model.Comment) {
	for _, node := range value(thread.Comments) {
		if value(node.IsDeleted) || value(node.CommentType) == git.CommentTypeValues.System {
			continue
		}
		comment := c.by(value(node.Author))
		comment.ID = c.at(value(thread.Id), value(node.Id)).String()
		comment.URL = fmt.Sprintf("%s?discussionId=%d", c.pr.URL, value(thread.Id))
		comment.Body = value(node.Content)
		comment.CreatedAt = value(node.PublishedDate).Time
		if edited := value(node.LastContentUpdatedDate).Time; edited.After(comment.CreatedAt) {
			comment.EditedAt = edited
			comment.Editor = comment.Author // nobody else may
		} else if value(node.Id) == 1 {
			comment.Body = withMarkers(comment.Body, thread)
		}
		c.addLikes(comment.ID, value(node.UsersLiked))
		comments = append(comments, comment)
	}
	return comments
}

func (c conversation) addLikes(commentID string, users []webapi.IdentityRef) {
	if len(users) == 0 {
		return
	}
	if c.pr.Reactions == nil {
		c.pr.Reactions = map[string][]model.Reaction{}
	}
	mine := slices.ContainsFunc(users, func(user webapi.IdentityRef) bool { return c.o.isViewer(user.Id) })
	c.pr.Reactions[commentID] = []model.Reaction{{Kind: model.ReactThumbsUp, Mine: mine}}
}

func (c conversation) lineThread(node threadNode, comments []model.Comment) model.Thread {
	thread := locate(node, c.history)
	thread.ID = c.at(value(node.Id), 0).String()
	thread.URL = comments[0].URL
	thread.Comments = comments
	status := value(node.Status)
	thread.Declined = status == "wontFix" || status == "byDesign"
	thread.Resolved = thread.Declined || status == "fixed" || status == "closed"
	return thread
}

func (c conversation) review(comment model.Comment, state, reviewerID string) model.Review {
	review := model.Review{Comment: comment, State: state, SubmittedAt: comment.CreatedAt, Commit: c.history.headAt(comment.CreatedAt)}
	if !comment.Bot {
		review.ReviewerID = reviewerID
	}
	return review
}

// addVotes takes each vote's time from the service's own thread about it. A team's
// vote only repeats that of a member.
func (c conversation) addVotes(reviewers []git.IdentityRefWithVote, threads []threadNode) {
	for _, reviewer := range reviewers {
		comment := c.by(reshape[webapi.IdentityRef](reviewer))
		vote := value(reviewer.Vote)
		isAsked := vote == 0 || value(reviewer.IsFlagged)
		if isAsked && !value(reviewer.HasDeclined) {
			c.pr.Requested = append(c.pr.Requested, comment.Author)
		}
		if vote == 0 || value(reviewer.IsContainer) {
			continue
		}
		announced := announcement(threads, value(reviewer.Id))
		comment.ID = fmt.Sprintf("%s:vote:%s", c.at(value(announced.Id), 0), value(reviewer.Id))
		comment.URL = c.pr.URL
		comment.CreatedAt = cmp.Or(value(announced.PublishedDate).Time, c.history[0].at)
		state := "APPROVED"
		if vote < 0 {
			state = "CHANGES_REQUESTED"
		}
		c.pr.Reviews = append(c.pr.Reviews, c.review(comment, state, value(reviewer.Id)))
	}
}

// announcement finds the thread about someone's last vote. Newer servers name the
// voter through the thread's list of identities.
func announcement(threads []threadNode, voterID string) threadNode {
	for _, thread := range slices.Backward(threads) {
		listed := value(thread.Identities)[property(thread.Properties, "CodeReviewVotedByIdentity")]
		voter := cmp.Or(value(listed.Id), property(thread.Properties, "CodeReviewVotedByTfId"))
		if property(thread.Properties, "CodeReviewThreadType") == "VoteUpdate" && strings.EqualFold(voter, voterID) {
			return thread
		}
	}
	return threadNode{}
}

func (t target) by(author webapi.IdentityRef) model.Comment {
	return model.Comment{Author: login(author), Mine: t.o.isViewer(author.Id), Bot: isService(author)}
}

func (o *organisation) isViewer(identity *string) bool {
	return strings.EqualFold(value(identity), o.viewer.id.String())
}

// isService knows a pipeline's account and a service principal.
func isService(who webapi.IdentityRef) bool {
	kind, _, _ := strings.Cut(value(who.Descriptor), ".")
	return kind == "svc" || kind == "aadsp"
}

// login is a person's account, since two people can share a display name.
func login(who webapi.IdentityRef) string {
	if isService(who) || value(who.IsContainer) {
		return value(who.DisplayName)
	}
	return cmp.Or(value(who.UniqueName), value(who.DisplayName))
}
