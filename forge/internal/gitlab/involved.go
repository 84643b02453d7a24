package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

type projectNode struct{ FullPath string }

type listingNode struct {
	IID, WebURL, Title        string
	Draft                     bool
	UpdatedAt                 time.Time
	DiffHeadSha, SourceBranch string
	Author                    graphQLUser
	Project                   projectNode
	SourceProject             *projectNode
	DiffStatsSummary          diffSize
	HeadPipeline              pipelineNode
	ApprovedBy                connection[graphQLUser]
	Reviewers                 connection[struct {
		Username                string
		MergeRequestInteraction struct{ ReviewState string }
	}]
	Notes connection[noteNode]
}

type pipelineNode struct {
	Sha, Status, MergeRequestEventType string
	Jobs                               connection[struct {
		Name         string
		AllowFailure bool
	}]
}

type noteNode struct {
	ID, Body   string
	System     bool
	CreatedAt  time.Time
	Author     graphQLUser
	Discussion struct{ CreatedAt time.Time }
}

// Involved lists what the user wrote or is a reviewer of. GitLab cannot search for
// what they only commented on.
func (c *client) Involved(ctx context.Context) ([]model.Listing, host.Hidden, error) {
	var listings []model.Listing
	seen := map[model.PullRequestRef]bool{}
	for _, search := range []string{"authored", "reviewing"} {
		found, err := c.search(ctx, search)
		if err != nil {
			return nil, host.Hidden{}, fmt.Errorf("list your merge requests: %w", err)
		}
		for _, l := range found {
			if !seen[l.Ref] {
				seen[l.Ref] = true
				listings = append(listings, l)
			}
		}
	}
	return listings, host.Hidden{}, nil
}

func (c *client) search(ctx context.Context, name string) ([]model.Listing, error) {
	var listings []model.Listing
	vars := object{}
	for range maxPages {
		var data struct {
			CurrentUser struct {
				Username string
				Page     connection[listingNode]
			}
		}
		err := c.graphQL(ctx, c.api.Read, name, vars, &data)
		viewer := data.CurrentUser
		// An error beside the list is about a field that the user may not see.
		if err != nil && viewer.Page.Nodes == nil {
			return nil, err
		}
		// GraphQL can take a bad token for none, and REST says which it is.
		if viewer.Username == "" {
			c.viewer.Store(nil)
			_, err := c.user(ctx)
			return nil, cmp.Or(err, fmt.Errorf("%w: this token belongs to no user", host.ErrForbidden))
		}
		for _, n := range viewer.Page.Nodes {
			if n.IID != "" {
				listings = append(listings, c.listing(n, viewer.Username))
			}
		}
		if !viewer.Page.PageInfo.HasNextPage {
			return listings, nil
		}
		vars["after"] = viewer.Page.PageInfo.EndCursor
	}
	return nil, errTooLong
}

func (c *client) listing(n listingNode, viewer string) model.Listing {
	number, _ := strconv.Atoi(n.IID)
	size := n.DiffStatsSummary
	l := model.Listing{
		Ref: model.PullRequestRef{Repository: c.repository(n.Project.FullPath), Number: number},
		URL: n.WebURL, Title: n.Title, Author: n.Author.Username, Mine: n.Author.Username == viewer, Draft: n.Draft,
		Head: n.DiffHeadSha, HeadBranch: n.SourceBranch,
		ChangedFiles: size.FileCount, Additions: size.Additions, Deletions: size.Deletions, UpdatedAt: n.UpdatedAt,
	}
	if n.SourceProject != nil {
		l.HeadRepository = new(c.repository(n.SourceProject.FullPath))
	}
	l.Checks, l.FailedChecks = n.HeadPipeline.outcome(l.Head)
	past := n.noteActivity(&l, viewer)
	for _, reviewer := range n.Reviewers.Nodes {
		state := reviewer.MergeRequestInteraction.ReviewState
		if reviewer.Username == viewer {
			l.Requested = past.awaitsReview(viewer, state, n.lastReviewBody(viewer))
		} else if state == "REQUESTED_CHANGES" {
			// Its note tells it from an earlier one, but can drop out of those that are read.
			l.Objections = append(l.Objections, reviewer.Username)
			if given := past.verdict(reviewer.Username, changesRequested); given.number != 0 {
				l.Objections = append(l.Objections, fmt.Sprint(given.number))
			}
		}
	}
	l.Approved = len(n.ApprovedBy.Nodes) > 0 && len(l.Objections) == 0
	return l
}

// lastReviewBody is when someone last submitted a review with this program.
func (n listingNode) lastReviewBody(login string) (last time.Time) {
	for _, note := range n.Notes.Nodes {
		if note.Author.Username == login && note.CreatedAt.After(last) && host.IsReviewBody(note.Body) {
			last = note.CreatedAt
		}
	}
	return last
}

// outcome is empty for the pipeline of an earlier head.
func (p pipelineNode) outcome(head string) (state model.CheckState, failed []string) {
	ofMergedResult := p.MergeRequestEventType == "MERGED_RESULT" || p.MergeRequestEventType == "MERGE_TRAIN"
	if p.Status == "" || (p.Sha != head && !ofMergedResult) {
		return "", nil
	}
	for _, job := range p.Jobs.Nodes {
		if !job.AllowFailure {
			failed = append(failed, job.Name)
		}
	}
	return checkState(p.Status), failed
}

// noteActivity dates what each side last said. A bot's comments, which come with
// every push, do not count.
func (n listingNode) noteActivity(l *model.Listing, viewer string) history {
	past := history{head: n.DiffHeadSha}
	notes := slices.SortedStableFunc(slices.Values(n.Notes.Nodes), func(a, b noteNode) int { return a.CreatedAt.Compare(b.CreatedAt) })
	var own model.Comment
	for _, note := range notes {
		login := note.Author.Username
		approves := note.System && note.Body == "approved this merge request"
		if note.System {
			past.events = append(past.events, event{noteNumber(note.ID), login, note.Body, note.CreatedAt})
		}
		switch {
		case note.System && !approves, note.Author.Bot && login != viewer:
		case login == viewer:
			own = model.Comment{ID: note.ID, Author: login, Mine: true, CreatedAt: note.CreatedAt}
		case !l.Mine:
			if login == l.Author {
				l.AnsweredAt = note.CreatedAt
			}
		case approves:
			l.ApprovedAt = note.CreatedAt
		case note.CreatedAt.After(note.Discussion.CreatedAt):
			l.RepliedAt = note.CreatedAt
		default:
			l.CommentedAt = note.CreatedAt
		}
	}
	if own.ID != "" {
		l.Review = past.review(own, commented)
	}
	return past
}
