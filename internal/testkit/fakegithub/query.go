package fakegithub

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

const (
	pageSize    = 100
	maxBlobText = 512_000
)

func notFound(format string, args ...any) problem {
	return problem{Type: "NOT_FOUND", Message: "Could not resolve to " + fmt.Sprintf(format, args...) + "."}
}

func noNode(id string) problem { return notFound("a node with the global id of '%s'", id) }

func (c *call) queryRoot() object {
	return object{
		"viewer": object{"login": c.login},
		"search": resolver(c.search),
		"node":   resolver(func(args arguments) any { return c.node(args.text("id")) }),
		"repository": resolver(func(args arguments) any {
			name := args.text("owner") + "/" + args.text("name")
			repo := c.repository(name)
			switch {
			case repo == nil:
				return notFound("a Repository with the name '%s'", name)
			case c.behindSAML(repo):
				return c.askForSignOn()
			}
			return c.repositoryNode(repo)
		}),
	}
}

// A found is what an id names, with all that holds it.
type found struct {
	pr      *PullRequest
	review  *Review
	thread  *thread
	comment *Comment
}

// find sees what the viewer sees, and only what is of the kind asked for.
func (c *call) find(kind, id string) (found, bool) {
	if !strings.HasPrefix(id, kind+"_") {
		return found{}, false
	}
	for _, pr := range c.pullRequests() {
		if comment := byID(pr.comments, id); comment != nil || pr.ID == id {
			return found{pr: pr, comment: comment}, true
		}
		for _, review := range c.visibleReviews(pr) {
			if review.ID == id {
				return found{pr: pr, review: review}, true
			}
		}
		for _, t := range pr.threads {
			if comment := byID(t.comments, id); comment != nil || t.ID == id {
				return found{pr: pr, thread: t, comment: comment}, c.sees(cmp.Or(comment, t.comments[0]))
			}
		}
	}
	return found{}, false
}

func (c *call) node(id string) any {
	kind, _, _ := strings.Cut(id, "_")
	if kind == "CHECKS" {
		return c.checksByID(id)
	}
	it, ok := c.find(kind, id)
	switch {
	case !ok:
		return noNode(id)
	case kind == "PRR":
		return c.reviewNode(it.pr, it.review)
	case kind == "PRRT":
		return c.threadNode(it.pr, it.thread)
	case kind == "PRRC":
		return c.replyNode(it.pr, it.thread, it.comment)
	case kind == "IC":
		return c.issueCommentNode(it.comment)
	}
	return c.pullRequestNode(it.pr)
}

func (c *call) repositoryNode(r *Repository) object {
	node := object{
		"nameWithOwner": r.Name,
		"pullRequest": resolver(func(args arguments) any {
			if n := args.number("number"); n >= 1 && n <= len(r.pulls) {
				return c.pullRequestNode(r.pulls[n-1])
			}
			return notFound("a PullRequest with the number of %d", args.number("number"))
		}),
		"pullRequests": resolver(func(args arguments) any {
			return connection(fakehost.Filter(r.pulls, func(p *PullRequest) bool {
				return args.allows("states", p.state) && args.allows("headRefName", p.Branch) && args.allows("baseRefName", p.proposal.Base)
			}), c.pullRequestNode)(args)
		}),
		"object": resolver(func(args arguments) any {
			commit, path, _ := strings.Cut(args.text("expression"), ":")
			if file := r.git.Tree(commit)[path]; file.Kind == "blob" {
				content, _ := r.git.Blob(file.ID)
				return blobNode(file.ID, content)
			}
			return nil
		}),
	}
	maps.Copy(node, r.settingsFields())
	return node
}

// looksBinary goes by a file's first bytes before it looks for a NUL, unlike git.
func looksBinary(content string) bool {
	isUTF16 := strings.HasPrefix(content, "\xff\xfe")
	return strings.HasPrefix(content, "%PDF-") || (strings.Contains(content, "\x00") && !isUTF16)
}

// blobNode gives text that need not be the blob's bytes, as GitHub does.
func blobNode(id, content string) object {
	blob := object{"__typename": "Blob", "oid": id, "byteSize": len(content), "text": nil}
	blob["isBinary"] = looksBinary(content)
	blob["isTruncated"] = len(content) > maxBlobText
	if blob["isBinary"] == false {
		blob["text"] = strings.ToValidUTF8(content[:min(len(content), maxBlobText)], string(utf8.RuneError))
	}
	return blob
}

func (c *call) search(args arguments) any {
	matches := c.pullRequests()
	for term := range strings.FieldsSeq(args.text("query")) {
		qualifier, negated := strings.CutPrefix(term, "-")
		matches = fakehost.Filter(matches, func(p *PullRequest) bool { return c.matches(p, qualifier) != negated })
	}
	slices.SortFunc(matches, func(a, b *PullRequest) int { return b.updated.Compare(a.updated) })
	return connection(matches, func(p *PullRequest) any {
		if c.behindSAML(p.Repo) {
			return c.askForSignOn()
		}
		return c.pullRequestNode(p)
	})(args)
}

func (c *call) matches(p *PullRequest, qualifier string) bool {
	switch qualifier {
	case "is:pr", "archived:false", "sort:updated-desc":
		return true
	case "state:open":
		return p.state == "OPEN"
	case "author:@me":
		return p.proposal.Author == c.login
	case "review-requested:@me":
		return slices.Contains(p.requested, c.login)
	case "reviewed-by:@me":
		return slices.ContainsFunc(p.reviews, func(r *Review) bool { return r.Author == c.login && r.State != pending })
	}
	c.check(fmt.Errorf("search qualifier %q is not modelled", qualifier))
	return false
}
