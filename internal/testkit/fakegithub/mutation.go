package fakegithub

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

const maxBody = 65536

func unprocessable(message string) problem { return problem{Type: "UNPROCESSABLE", Message: message} }

func (c *call) forbidden() problem {
	if c.login == ActionsBot {
		return problem{Type: "FORBIDDEN", Message: "Resource not accessible by integration"}
	}
	return problem{Type: "FORBIDDEN", Message: "Resource not accessible by personal access token"}
}

func (c *call) mutationRoot() object {
	return object{
		"addPullRequestReview":            c.mutation(CanReview, c.addReview),
		"addPullRequestReviewThread":      c.mutation(CanReview, c.addThread),
		"addPullRequestReviewThreadReply": c.mutation(CanReview, c.addReply),
		"submitPullRequestReview":         c.mutation(CanReview, c.submitReview),
		"updatePullRequestReview":         c.mutation(CanReview, c.updateReview),
		"deletePullRequestReview":         c.mutation(CanReview, c.deleteReview),
		"updatePullRequestReviewComment":  c.mutation(CanReview, c.updateReviewComment),
		"deletePullRequestReviewComment":  c.mutation(CanReview, c.deleteReviewComment),
		"resolveReviewThread":             c.mutation(CanResolve, c.setResolved(c.login)),
		"unresolveReviewThread":           c.mutation(CanResolve, c.setResolved("")),
		"requestReviews":                  c.mutation(CanResolve, c.requestReviews),
		"addComment":                      c.mutation(CanComment, c.addComment),
		"updateIssueComment":              c.mutation(CanComment, c.updateComment),
		"deleteIssueComment":              c.mutation(CanComment, c.deleteComment),
		"addReaction":                     c.mutation(CanComment, c.react(true)),
		"removeReaction":                  c.mutation(CanComment, c.react(false)),
		"mergePullRequest":                c.mutation(CanResolve, c.merge((*PullRequest).mergeNow)),
		"enqueuePullRequest":              c.mutation(CanResolve, c.merge((*PullRequest).enqueue)),
		"enablePullRequestAutoMerge":      c.mutation(CanResolve, c.merge((*PullRequest).mergeLater)),
	}
}

// mutation applies the rules that all mutations share.
func (c *call) mutation(needs Access, apply resolver) resolver {
	return func(args arguments) any {
		input := arguments(args["input"].(map[string]any))
		if c.access < needs {
			return c.forbidden()
		}
		if tooLong(input) {
			return unprocessable("Body is too long (maximum is 65536 characters)")
		}
		tidy(input)
		c.mutations++
		if over := c.mutations - c.rules.MutationsPerRequest; over > 0 {
			if over == 1 {
				apply(input)
			}
			return problem{Type: "RESOURCE_LIMITS_EXCEEDED", Message: "Resource limits for this query exceeded."}
		}
		result := apply(input)
		if payload, ok := result.(object); ok {
			payload["clientMutationId"] = input["clientMutationId"]
		}
		return result
	}
}

// tidy drops the space that ends a body, which GitHub need not keep.
func tidy(input arguments) {
	for _, thread := range input.list("threads") {
		tidy(thread.(map[string]any))
	}
	input["body"] = strings.TrimRight(input.text("body"), " \t\r\n")
}

func tooLong(input arguments) bool {
	for _, thread := range input.list("threads") {
		if tooLong(thread.(map[string]any)) {
			return true
		}
	}
	return utf8.RuneCountInString(input.text("body")) > maxBody
}

func blank(input arguments) bool { return strings.TrimSpace(input.text("body")) == "" }

var blankBody = unprocessable("Body can't be blank")

func placeOf(input arguments) Place {
	return Place{input.text("path"), input.text("side"), input.number("startLine"), input.number("line")}
}

func (c *call) addReview(input arguments) any {
	it, ok := c.find("PR", input.text("pullRequestId"))
	if !ok {
		return noNode(input.text("pullRequestId"))
	}
	pr := it.pr
	commit := cmp.Or(input.text("commitOID"), pr.head)
	if pr.pendingReview(c.login) != nil {
		return unprocessable("User can only have one pending review per pull request")
	}
	if pr.Repo.git.Tree(commit) == nil {
		return unprocessable("The commitOID is not part of the pull request")
	}
	review := pr.addReview(c.login, input.text("body"), commit)
	for _, item := range input.list("threads") {
		draft := arguments(item.(map[string]any))
		t := pr.place(placeOf(draft), draft.text("startSide"), draft.text("body"))
		switch {
		case t != nil && t.Line > 0 && !blank(draft):
			pr.addThread(review, t, draft.text("body"))
		case !c.rules.BadThreadsVanish:
			pr.removeReview(review)
			return unprocessable("Line could not be resolved")
		}
	}
	if event := input.text("event"); event != "" {
		if refusal, refused := c.conclude(pr, review, event, review.Body); refused {
			pr.removeReview(review)
			return refusal
		}
	}
	return object{"pullRequestReview": c.reviewNode(pr, review)}
}

// draftOf finds the review that a mutation means. Given only a pull request,
// that is whichever is pending, even one begun in the browser.
func (c *call) draftOf(input arguments) (found, *problem) {
	if id := input.text("pullRequestReviewId"); id != "" {
		it, ok := c.find("PRR", id)
		switch {
		case !ok:
			return it, new(noNode(id))
		case it.review.State != pending:
			return it, new(unprocessable("Pull request review must be pending"))
		}
		return it, nil
	}
	it, ok := c.find("PR", input.text("pullRequestId"))
	if !ok {
		return it, new(noNode(input.text("pullRequestId")))
	}
	it.review = it.pr.pendingReview(c.login)
	return it, nil
}

func (c *call) addThread(input arguments) any {
	it, refusal := c.draftOf(input)
	if refusal != nil {
		return *refusal
	}
	if blank(input) {
		return blankBody
	}
	// A line overrides subjectType FILE.
	t := it.pr.place(placeOf(input), input.text("startSide"), input.text("body"))
	if t == nil || (t.Line == 0 && input.text("subjectType") != "FILE") {
		return object{"thread": nil}
	}
	if it.review == nil {
		it.review = it.pr.addReview(c.login, "", it.pr.head)
	}
	it.pr.addThread(it.review, t, input.text("body"))
	return object{"thread": c.threadNode(it.pr, t)}
}

func (c *call) addReply(input arguments) any {
	it, ok := c.find("PRRT", input.text("pullRequestReviewThreadId"))
	if !ok {
		return noNode(input.text("pullRequestReviewThreadId"))
	}
	input["pullRequestId"] = it.pr.ID
	draft, refusal := c.draftOf(input)
	if refusal != nil {
		return *refusal
	}
	if blank(input) {
		return blankBody
	}
	review := draft.review
	if review == nil {
		review = it.pr.addReview(c.login, "", it.pr.head)
	}
	comment := it.pr.addReply(review, it.thread, input.text("body"))
	if draft.review == nil { // with nothing pending, it is published at once
		it.pr.submit(review, "COMMENTED")
	}
	return object{"comment": c.replyNode(it.pr, it.thread, comment)}
}

func (c *call) submitReview(input arguments) any {
	it, refusal := c.draftOf(input)
	if refusal != nil {
		return *refusal
	}
	if it.review == nil {
		return unprocessable("No pending review was found")
	}
	if refusal, refused := c.conclude(it.pr, it.review, input.text("event"), cmp.Or(input.text("body"), it.review.Body)); refused {
		return refusal
	}
	return object{"pullRequestReview": c.reviewNode(it.pr, it.review)}
}

// conclude submits a review, or leaves it pending. Like GitHub, it does not
// mind whether the pull request is still open.
func (c *call) conclude(pr *PullRequest, review *Review, event, body string) (problem, bool) {
	own := pr.proposal.Author == c.login
	switch {
	case event == "APPROVE" && own:
		return unprocessable("Can not approve your own pull request"), true
	case event == "REQUEST_CHANGES" && own:
		return unprocessable("Can not request changes on your own pull request"), true
	case event == "APPROVE" && c.login == ActionsBot:
		return unprocessable("GitHub Actions is not permitted to approve pull requests."), true
	case event != "APPROVE" && body == "" && len(pr.commentsOf(review)) == 0:
		return unprocessable("You need to leave a comment indicating the requested changes."), true
	}
	review.Body = body
	pr.submit(review, map[string]string{"APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED", "COMMENT": "COMMENTED"}[event])
	return problem{}, false
}

func (c *call) updateReview(input arguments) any {
	it, ok := c.find("PRR", input.text("pullRequestReviewId"))
	switch {
	case !ok:
		return noNode(input.text("pullRequestReviewId"))
	case it.review.Author != c.login:
		return c.forbidden()
	case it.review.Body == "":
		return unprocessable("Could not edit a review with a missing body")
	}
	c.edit(&it.review.Comment, c.login, input.text("body"))
	return object{"pullRequestReview": c.reviewNode(it.pr, it.review)}
}

func (c *call) deleteReview(input arguments) any {
	it, refusal := c.draftOf(input)
	if refusal != nil {
		return *refusal
	}
	it.pr.removeReview(it.review)
	return object{"pullRequestReview": c.reviewNode(it.pr, it.review)}
}

// updateReviewComment lets the viewer edit anyone's comment, as GitHub lets
// those who can push.
func (c *call) updateReviewComment(input arguments) any {
	it, ok := c.find("PRRC", input.text("pullRequestReviewCommentId"))
	switch {
	case !ok:
		return noNode(input.text("pullRequestReviewCommentId"))
	case blank(input):
		return blankBody
	}
	c.edit(it.comment, c.login, input.text("body"))
	return object{"pullRequestReviewComment": c.replyNode(it.pr, it.thread, it.comment)}
}

func (c *call) deleteReviewComment(input arguments) any {
	it, ok := c.find("PRRC", input.text("id"))
	if !ok {
		return noNode(input.text("id"))
	}
	review := it.pr.review(it.comment.ReviewID)
	it.pr.removeComments(func(other *Comment) bool { return other == it.comment })
	if review.State == pending && len(it.pr.commentsOf(review)) == 0 {
		it.pr.removeReview(review)
	}
	return object{"pullRequestReview": c.reviewNode(it.pr, review)}
}

func (c *call) setResolved(by string) resolver {
	return func(input arguments) any {
		it, ok := c.find("PRRT", input.text("threadId"))
		if !ok {
			return noNode(input.text("threadId"))
		}
		it.thread.resolvedBy = by
		return object{"thread": c.threadNode(it.pr, it.thread)}
	}
}

func (c *call) addComment(input arguments) any {
	it, ok := c.find("PR", input.text("subjectId"))
	switch {
	case !ok:
		return noNode(input.text("subjectId"))
	case blank(input):
		return blankBody
	}
	return object{"commentEdge": object{"node": c.issueCommentNode(it.pr.addComment(c.login, input.text("body")))}}
}

func (c *call) updateComment(input arguments) any {
	it, ok := c.find("IC", input.text("id"))
	switch {
	case !ok:
		return noNode(input.text("id"))
	case blank(input):
		return blankBody
	}
	c.edit(it.comment, c.login, input.text("body"))
	return object{"issueComment": c.issueCommentNode(it.comment)}
}

func (c *call) deleteComment(input arguments) any {
	it, ok := c.find("IC", input.text("id"))
	if !ok {
		return noNode(input.text("id"))
	}
	it.pr.removeComments(func(other *Comment) bool { return other == it.comment })
	return object{}
}
