package github

import (
	"context"
	"fmt"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// searchPageSize is small because searches of fifty have been seen to time out.
const searchPageSize = 25

type listingNode struct {
	pullRequestNode
	Number     int
	Repository repositoryNode
	UpdatedAt  time.Time

	Stack   stackNode
	BaseRef struct {
		Repository             neighboursNode
		AssociatedPullRequests page[stackEntryNode]
	}

	Commits                  lastCommit
	ViewerLatestReview       reviewNode
	LatestOpinionatedReviews page[reviewNode]
}

// Involved lists the open pull requests that the user wrote, reviewed or is
// asked to review. That takes one request unless a kind has more than 25.
func (c *Client) Involved(ctx context.Context) ([]model.Listing, host.Hidden, error) {
	var hidden host.Hidden
	// Two searches may hide the same pull request, so each is counted apart.
	hiddenFrom := map[string]int{}
	vars := variables{"requested": true, "reviewed": true, "mine": true, "size": searchPageSize}
	var listings []model.Listing
	seen := map[model.PullRequestRef]int{}
	more := true
	for pages := 0; more && pages < maxPages; pages++ {
		var reply struct{ Requested, Reviewed, Mine page[listingNode] }
		header, err := c.queryWhatItHas(ctx, document("involved"), vars, &reply)
		if err := unlessHidden(err, "nodes"); err != nil {
			return nil, host.Hidden{}, fmt.Errorf("list your pull requests: %w", err)
		}
		c.noteSignOn(&hidden, header)
		more = false
		for _, search := range []struct {
			name string
			page[listingNode]
		}{{"mine", reply.Mine}, {"requested", reply.Requested}, {"reviewed", reply.Reviewed}} {
			open, nulls := openNodes(search.Nodes)
			hiddenFrom[search.name] += nulls
			hidden.Count = max(hidden.Count, hiddenFrom[search.name])
			for _, n := range open {
				listing := c.listing(n)
				if _, ok := seen[listing.Ref]; !ok {
					seen[listing.Ref] = len(listings)
					listings = append(listings, listing)
				}
				if search.name == "requested" {
					listings[seen[listing.Ref]].Requested = true
				}
			}
			vars[search.name] = search.PageInfo.HasNextPage
			vars[search.name+"After"] = search.PageInfo.EndCursor
			more = more || search.PageInfo.HasNextPage
		}
	}
	return listings, hidden, nil
}

// openNodes sifts a search, whose index can be behind, and in which a hidden result is null.
func openNodes(nodes []listingNode) (open []listingNode, nulls int) {
	for _, n := range nodes {
		switch n.State {
		case "OPEN":
			open = append(open, n)
		case "":
			nulls++
		}
	}
	return open, nulls
}

func (c *Client) listing(n listingNode) model.Listing {
	l := model.Listing{
		Ref: model.PullRequestRef{Repository: c.repository(n.Repository), Number: n.Number},
		URL: n.URL, Title: n.Title, Author: n.Author.Login, Mine: n.ViewerDidAuthor, Draft: n.IsDraft,
		Head: n.HeadRefOid, HeadBranch: n.HeadRefName, Stack: n.stack(),
		ChangedFiles: n.ChangedFiles, Additions: n.Additions, Deletions: n.Deletions, UpdatedAt: n.UpdatedAt,
		Review: n.lastOwnReview(), AnsweredAt: n.lastAnswer(),
	}
	if n.HeadRepository != nil {
		l.HeadRepository = new(c.repository(*n.HeadRepository))
	}
	l.Checks, l.FailedChecks = n.Commits.rollup(n.HeadRefOid).outcome()
	if l.Mine {
		n.noteFeedback(&l)
	}
	for _, opinion := range n.LatestOpinionatedReviews.Nodes {
		if opinion.State == "CHANGES_REQUESTED" {
			l.Objections = append(l.Objections, opinion.ID)
		}
		l.Approved = len(l.Objections) == 0 && (l.Approved || opinion.State == "APPROVED")
	}
	return l
}

// lastOwnReview looks past viewerLatestReview, which may be a pending one.
func (n listingNode) lastOwnReview() (last model.Review) {
	for _, r := range append(n.Reviews.Nodes, n.ViewerLatestReview) {
		if r.ViewerDidAuthor && !r.SubmittedAt.IsZero() && !r.SubmittedAt.Before(last.SubmittedAt) {
			last = r.review()
		}
	}
	return last
}

// lastAnswer relies on every reply in a thread coming with a review of its own.
func (n listingNode) lastAnswer() (last time.Time) {
	note := func(who actor, at time.Time) {
		if who.Login == n.Author.Login && at.After(last) {
			last = at
		}
	}
	for _, r := range n.Reviews.Nodes {
		note(r.Author, r.SubmittedAt)
	}
	for _, comment := range n.Comments.Nodes {
		note(comment.Author, comment.CreatedAt)
	}
	return last
}

// noteFeedback dates what others last said. A bot's general comments, which come
// with every push, do not count.
func (n listingNode) noteFeedback(l *model.Listing) {
	note := func(last *time.Time, at time.Time) {
		if at.After(*last) {
			*last = at
		}
	}
	for _, r := range n.Reviews.Nodes {
		isReply := len(r.Comments.Nodes) > 0 && r.Comments.Nodes[0].ReplyTo.ID != ""
		switch {
		case r.ViewerDidAuthor:
		case r.State == "APPROVED":
			note(&l.ApprovedAt, r.SubmittedAt)
		case r.State == "COMMENTED" && isReply:
			note(&l.RepliedAt, r.SubmittedAt)
		case r.State == "COMMENTED":
			note(&l.CommentedAt, r.SubmittedAt)
		}
	}
	for _, comment := range n.Comments.Nodes {
		if !comment.ViewerDidAuthor && !comment.Author.isBot() {
			note(&l.CommentedAt, comment.CreatedAt)
		}
	}
}
