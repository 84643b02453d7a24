package fakegithub

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

func actor(login string) any {
	if name, isBot := strings.CutSuffix(login, "[bot]"); isBot {
		return object{"__typename": "Bot", "login": name}
	}
	if login == "" {
		return nil
	}
	return object{"__typename": "User", "id": userPrefix + login, "login": login}
}

// text has the fields that every kind of comment shares, and more.
func (c *call) text(typeName string, comment *Comment, more object) object {
	node := object{
		"__typename": typeName, "id": comment.ID, "url": comment.url, "body": comment.Body,
		"author": actor(comment.Author), "editor": actor(comment.Editor), "viewerDidAuthor": comment.Author == c.login,
		"createdAt": comment.created, "updatedAt": cmp.Or(comment.edited, comment.created), "lastEditedAt": orNull(comment.edited),
		"reactionGroups": lazy(func() []any { return c.reactionGroups(comment) }),
	}
	maps.Copy(node, more)
	return node
}

func (c *call) sees(comment *Comment) bool { return !comment.Pending || comment.Author == c.login }

func (c *call) visibleReviews(p *PullRequest) []*Review {
	return fakehost.Filter(p.reviews, func(r *Review) bool { return r.State != pending || r.Author == c.login })
}

func (c *call) pullRequestNode(p *PullRequest) object {
	var headRepository any = object{"nameWithOwner": cmp.Or(p.proposal.Fork, p.Repo.Name)}
	if p.forkGone {
		headRepository = nil
	}
	total := func(count func(barerepo.ChangedFile) int) resolver {
		return lazy(func() (sum int) {
			for _, f := range p.files() {
				sum += count(f)
			}
			return sum
		})
	}
	review := func(r *Review) object { return c.reviewNode(p, r) }
	description := &Comment{ID: p.ID, Author: p.proposal.Author, Body: p.proposal.Body, url: p.URL(), created: p.created}
	node := c.text("PullRequest", description, object{
		"number": p.Number, "title": p.proposal.Title, "state": p.state, "isDraft": p.proposal.Draft, "updatedAt": p.updated,
		"baseRefName": p.proposal.Base, "baseRefOid": p.base, "headRefName": p.Branch, "headRefOid": p.head,
		"headRepository": headRepository, "isCrossRepository": p.proposal.Fork != "",
		"repository":        lazy(func() object { return c.repositoryNode(p.Repo) }),
		"changedFiles":      total(func(barerepo.ChangedFile) int { return 1 }),
		"additions":         total(func(f barerepo.ChangedFile) int { return f.Additions }),
		"deletions":         total(func(f barerepo.ChangedFile) int { return f.Deletions }),
		"statusCheckRollup": lazy(func() any { return c.rollupNode(p, p.head) }),
		"commits":           resolver(func(args arguments) any { return c.commits(p)(args) }),
		"reviewRequests":    connection(p.requested, func(login string) object { return object{"requestedReviewer": actor(login)} }),
		"comments":          connection(p.comments, c.issueCommentNode),
		"reviewThreads": resolver(func(args arguments) any {
			visible := fakehost.Filter(p.threads, func(t *thread) bool { return c.sees(t.comments[0]) })
			return connection(visible, func(t *thread) object { return c.threadNode(p, t) })(args)
		}),
		"reviews": resolver(func(args arguments) any {
			return connection(fakehost.Filter(c.visibleReviews(p), func(r *Review) bool { return args.allows("states", r.State) }), review)(args)
		}),
		"latestOpinionatedReviews": resolver(func(args arguments) any { return connection(p.opinions(), review)(args) }),
		"viewerLatestReview": lazy(func() any {
			for _, r := range slices.Backward(p.reviews) {
				if r.Author == c.login {
					return review(r)
				}
			}
			return nil
		}),
	})
	maps.Copy(node, c.standingFields(p))
	return node
}

// opinions are each reviewer's last approval or request for changes.
func (p *PullRequest) opinions() []*Review {
	var latest []*Review
	for _, r := range p.reviews {
		if r.State == "APPROVED" || r.State == "CHANGES_REQUESTED" {
			latest = append(fakehost.Filter(latest, func(earlier *Review) bool { return earlier.Author != r.Author }), r)
		}
	}
	return latest
}

func (c *call) commits(p *PullRequest) resolver {
	log := p.Repo.git.Ask("log", "--reverse", "-z", "--format=%H%n%an%n%aI%n%B", p.base+".."+p.head)
	records := strings.FieldsFunc(log, func(r rune) bool { return r == 0 })
	return connection(records, func(record string) object {
		fields := strings.SplitN(record, "\n", 4)
		return object{"commit": object{
			"oid": fields[0], "author": object{"name": fields[1]}, "authoredDate": fields[2], "message": strings.TrimSpace(fields[3]),
			"statusCheckRollup": lazy(func() any { return c.rollupNode(p, fields[0]) }),
		}}
	})
}

func (c *call) issueCommentNode(comment *Comment) object { return c.text("IssueComment", comment, nil) }

func (c *call) reviewNode(p *PullRequest, r *Review) object {
	return c.text("PullRequestReview", &r.Comment, object{
		"state": r.State, "submittedAt": orNull(r.submitted), "commit": object{"oid": r.Commit},
		"pullRequest": lazy(func() object { return c.pullRequestNode(p) }),
		"comments": resolver(func(args arguments) any {
			return connection(p.commentsOf(r), func(comment *Comment) object { return c.node(comment.ID).(object) })(args)
		}),
	})
}

func (c *call) threadNode(p *PullRequest, t *thread) object {
	node := object{
		"__typename": "PullRequestReviewThread", "id": t.ID, "path": t.Path, "subjectType": "LINE",
		"diffSide": t.Side, "startDiffSide": nil, "line": orNull(t.Line), "startLine": orNull(t.StartLine),
		"originalLine": t.original.Line, "originalStartLine": orNull(t.original.StartLine),
		"isOutdated": t.Outdated, "isResolved": t.resolvedBy != "", "resolvedBy": actor(t.resolvedBy),
		// These describe the user, whatever the token may do.
		"viewerCanReply": true, "viewerCanResolve": t.resolvedBy == "", "viewerCanUnresolve": t.resolvedBy != "",
		"pullRequest": lazy(func() object { return c.pullRequestNode(p) }),
		"comments":    connection(fakehost.Filter(t.comments, c.sees), func(comment *Comment) object { return c.replyNode(p, t, comment) }),
	}
	if t.original.StartLine > 0 {
		node["startDiffSide"] = t.Side
	}
	if t.original.Line == 0 {
		node["subjectType"] = "FILE"
		node["line"] = 1
		node["originalLine"] = 1
	}
	return node
}

func (c *call) replyNode(p *PullRequest, t *thread, comment *Comment) object {
	state := "SUBMITTED"
	if comment.Pending {
		state = pending
	}
	return c.text("PullRequestReviewComment", comment, object{
		"state": state, "path": t.Path, "diffHunk": t.diffHunk, "originalCommit": object{"oid": t.originalCommit},
		"pullRequest":       lazy(func() object { return c.pullRequestNode(p) }),
		"pullRequestReview": lazy(func() object { return c.reviewNode(p, p.review(comment.ReviewID)) }),
		"replyTo": lazy(func() any {
			if comment == t.comments[0] {
				return nil
			}
			return c.replyNode(p, t, t.comments[0])
		}),
	})
}

func (p *PullRequest) review(id string) *Review {
	return p.reviews[slices.IndexFunc(p.reviews, func(r *Review) bool { return r.ID == id })]
}
