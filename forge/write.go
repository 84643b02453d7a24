package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// A Write is one change to make on the host. Client.Send makes it.
type Write struct {
	mutation string
	// resultField is the field of the reply that holds what the mutation created.
	resultField string
	input       variables
}

// commentEdge is the one such field that wraps its node in an edge.
const commentEdge = "commentEdge"

// A NewThread is a comment that opens a thread.
type NewThread struct {
	Body string
	Path string
	Side model.Side
	// Line is 0 for a comment on the whole file, and StartLine is 0 unless the
	// comment is on several lines.
	StartLine, Line int
}

func (t NewThread) input() variables {
	input := variables{"body": t.Body, "path": t.Path}
	if t.Line == 0 { // a line would override the subject type
		input["subjectType"] = "FILE"
		return input
	}
	input["line"] = t.Line
	input["side"] = t.Side
	if t.StartLine != 0 {
		input["startLine"] = t.StartLine
		input["startSide"] = t.Side
	}
	return input
}

// StartReview begins a pending review of a commit. Its threads must be on lines.
func StartReview(pullRequestID, commit, body string, threads []NewThread) Write {
	input := variables{"pullRequestId": pullRequestID, "commitOID": commit, "body": body}
	if len(threads) > 0 {
		input["threads"] = convert(threads, NewThread.input)
	}
	return Write{"addPullRequestReview", "pullRequestReview", input}
}

// AddThread adds a thread to a pending review. The host reads its lines at the
// current head, whichever commit the review is of.
func AddThread(reviewID string, thread NewThread) Write {
	input := thread.input()
	input["pullRequestReviewId"] = reviewID
	return Write{"addPullRequestReviewThread", "thread", input}
}

// AddReply adds a reply to a pending review.
func AddReply(reviewID, threadID, body string) Write {
	return Write{"addPullRequestReviewThreadReply", "comment",
		variables{"pullRequestReviewId": reviewID, "pullRequestReviewThreadId": threadID, "body": body}}
}

// SubmitReview publishes a pending review, with a body that replaces its own.
func SubmitReview(reviewID string, event model.Event, body string) Write {
	return Write{"submitPullRequestReview", "pullRequestReview",
		variables{"pullRequestReviewId": reviewID, "event": event, "body": body}}
}

// EditReview replaces the body of a submitted review.
func EditReview(id, body string) Write {
	return Write{mutation: "updatePullRequestReview", input: variables{"pullRequestReviewId": id, "body": body}}
}

// DiscardReview deletes a pending review with its comments.
func DiscardReview(reviewID string) Write {
	return Write{mutation: "deletePullRequestReview", input: variables{"pullRequestReviewId": reviewID}}
}

// EditReviewComment replaces the body of a comment in a thread.
func EditReviewComment(id, body string) Write {
	return Write{mutation: "updatePullRequestReviewComment", input: variables{"pullRequestReviewCommentId": id, "body": body}}
}

// DeleteReviewComment deletes a comment in a thread. A pending review goes with
// its last comment.
func DeleteReviewComment(id string) Write {
	return Write{mutation: "deletePullRequestReviewComment", input: variables{"id": id}}
}

// SetResolved resolves a thread or reopens it.
func SetResolved(threadID string, resolved bool) Write {
	if resolved {
		return Write{mutation: "resolveReviewThread", input: variables{"threadId": threadID}}
	}
	return Write{mutation: "unresolveReviewThread", input: variables{"threadId": threadID}}
}

// AddComment comments on a pull request as a whole.
func AddComment(pullRequestID, body string) Write {
	return Write{"addComment", commentEdge, variables{"subjectId": pullRequestID, "body": body}}
}

// EditComment replaces the body of a comment on a pull request as a whole.
func EditComment(id, body string) Write {
	return Write{mutation: "updateIssueComment", input: variables{"id": id, "body": body}}
}

// DeleteComment deletes a comment on a pull request as a whole.
func DeleteComment(id string) Write {
	return Write{mutation: "deleteIssueComment", input: variables{"id": id}}
}

// An Outcome is what became of one Write.
type Outcome struct {
	// ID is that of the review, thread, reply or comment that was made.
	ID  string
	Err error
}

// Send makes some writes in order, in one request, and returns an outcome for
// each. GitHub starts to fail at about fifteen in a request.
func (c *Client) Send(ctx context.Context, writes ...Write) []Outcome {
	text, vars := batch(writes)
	var reply map[string]payload
	err := c.mutate(ctx, text, vars, &reply)
	outcomes := make([]Outcome, len(writes))
	for i, w := range writes {
		outcomes[i] = w.outcome(alias(i), reply[alias(i)], err)
	}
	return outcomes
}

// A payload is one mutation's reply. It is nil when the mutation failed.
type payload map[string]*struct {
	ID   string
	Node struct{ ID string }
}

func alias(i int) string { return fmt.Sprintf("write%d", i) }

func batch(writes []Write) (string, variables) {
	var parameters, fields []string
	vars := variables{}
	for i, w := range writes {
		name := alias(i)
		selection := w.resultField + " { id }"
		switch w.resultField {
		case "":
			selection = "clientMutationId"
		case commentEdge:
			selection = w.resultField + " { node { id } }"
		}
		parameters = append(parameters, fmt.Sprintf("$%s: %s%sInput!", name, strings.ToUpper(w.mutation[:1]), w.mutation[1:]))
		fields = append(fields, fmt.Sprintf("%[1]s: %s(input: $%[1]s) { %[3]s }", name, w.mutation, selection))
		vars[name] = w.input
	}
	return fmt.Sprintf("mutation Write(%s) {\n%s\n}", strings.Join(parameters, ", "), strings.Join(fields, "\n")), vars
}

func (w Write) outcome(alias string, got payload, err error) Outcome {
	if created := got[w.resultField]; created != nil {
		return Outcome{ID: cmp.Or(created.ID, created.Node.ID)}
	}
	if got != nil && w.resultField == "" {
		return Outcome{}
	}
	partial, isPartial := errors.AsType[*PartialError](err)
	_, rateLimited := errors.AsType[*RateLimitError](err)
	wholeRequestFailed := err != nil && !isPartial
	if rateLimited || wholeRequestFailed {
		return Outcome{Err: err}
	}
	if isPartial {
		if err := partial.forAlias(alias); err != nil {
			return Outcome{Err: err}
		}
	}
	if got == nil {
		return Outcome{Err: fmt.Errorf("%w: GitHub's reply does not mention the write", ErrOutcomeUnknown)}
	}
	// This is how GitHub declines a line outside the diff.
	return Outcome{Err: fmt.Errorf("%w: GitHub made nothing and gave no reason", ErrRefused)}
}
