package github

import "github.com/gh-grippy/gh-grippy/forge/internal/host"

// A mutation is a write as GraphQL takes it.
type mutation struct {
	name string
	// resultField is the field of the reply that holds what the mutation created.
	resultField string
	input       variables
}

// commentEdge is the one such field that wraps its node in an edge.
const commentEdge = "commentEdge"

// mutationFor is zero for a write that GitHub has no use for.
func mutationFor(w host.Write) mutation {
	switch w.Op {
	case host.StartReview:
		input := variables{"pullRequestId": w.Target, "commitOID": w.Commit, "body": w.Body}
		if len(w.Threads) > 0 {
			input["threads"] = host.Convert(w.Threads, threadInput)
		}
		return mutation{"addPullRequestReview", "pullRequestReview", input}
	case host.AddThread:
		input := threadInput(w.Threads[0])
		input["pullRequestReviewId"] = w.Target
		return mutation{"addPullRequestReviewThread", "thread", input}
	case host.AddReply:
		input := variables{"pullRequestReviewId": w.Target, "pullRequestReviewThreadId": w.Thread, "body": w.Body}
		return mutation{"addPullRequestReviewThreadReply", "comment", input}
	case host.SubmitReview:
		input := variables{"pullRequestReviewId": w.Target, "event": w.Event, "body": w.Body}
		return mutation{"submitPullRequestReview", "pullRequestReview", input}
	case host.AddComment:
		return mutation{"addComment", commentEdge, variables{"subjectId": w.Target, "body": w.Body}}
	}
	name, input := changeFor(w)
	return mutation{name: name, input: input}
}

// changeFor is mutationFor of the writes that create nothing.
func changeFor(w host.Write) (name string, input variables) {
	switch w.Op {
	case host.EditReview:
		return "updatePullRequestReview", variables{"pullRequestReviewId": w.Target, "body": w.Body}
	case host.DiscardReview:
		return "deletePullRequestReview", variables{"pullRequestReviewId": w.Target}
	case host.EditReviewComment:
		return "updatePullRequestReviewComment", variables{"pullRequestReviewCommentId": w.Target, "body": w.Body}
	case host.DeleteReviewComment:
		return "deletePullRequestReviewComment", variables{"id": w.Target}
	case host.EditComment:
		return "updateIssueComment", variables{"id": w.Target, "body": w.Body}
	case host.DeleteComment:
		return "deleteIssueComment", variables{"id": w.Target}
	case host.RequestReview:
		return "requestReviews", variables{"pullRequestId": w.Target, "userIds": []string{w.Reviewer}, "union": true}
	case host.SetResolved:
		names := map[bool]string{true: "resolveReviewThread", false: "unresolveReviewThread"}
		return names[w.On], variables{"threadId": w.Target}
	case host.SetReaction:
		names := map[bool]string{true: "addReaction", false: "removeReaction"}
		return names[w.On], variables{"subjectId": w.Target, "content": reactionContent(w.Reaction)}
	}
	return "", nil
}

func threadInput(t host.NewThread) variables {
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
