package github

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// An actor is null, and so left empty, when the account was deleted.
type actor struct {
	Login string
	Kind  string `json:"__typename"`
}

func (a actor) isBot() bool { return a.Kind == "Bot" }

type commitID struct{ Oid string }

// commentNode is a comment of any kind, or the body of a review.
type commentNode struct {
	ID, URL, Body, State    string
	Author, Editor          actor
	ViewerDidAuthor         bool
	CreatedAt, LastEditedAt time.Time
	PullRequestReview       struct{ ID string }
	ReactionGroups          []reactionGroup
}

func (n commentNode) comment() model.Comment {
	return model.Comment{
		ID: n.ID, URL: n.URL, Body: n.Body,
		Author: n.Author.Login, Mine: n.ViewerDidAuthor, Bot: n.Author.isBot(),
		CreatedAt: n.CreatedAt, EditedAt: n.LastEditedAt, Editor: n.Editor.Login,
		ReviewID: n.PullRequestReview.ID, Pending: n.State == "PENDING",
	}
}

type reviewNode struct {
	commentNode
	Commit      commitID
	SubmittedAt time.Time
	Reviewer    struct{ ID string }
	Comments    page[struct{ ReplyTo struct{ ID string } }]
}

func (n reviewNode) review() model.Review {
	return model.Review{Comment: n.comment(), State: n.State, Commit: n.Commit.Oid, SubmittedAt: n.SubmittedAt, ReviewerID: n.Reviewer.ID}
}

type threadNode struct {
	ID, Path, SubjectType           string
	DiffSide, StartDiffSide         model.Side
	Line, StartLine                 int
	OriginalLine, OriginalStartLine int
	IsOutdated, IsResolved          bool
	ResolvedBy                      actor
	Comments                        page[commentNode]
	Opening                         page[struct {
		DiffHunk       string
		OriginalCommit commitID
	}]
}

func (n threadNode) thread(comments []commentNode) model.Thread {
	t := model.Thread{
		ID: n.ID, Path: n.Path, Side: cmp.Or(n.DiffSide, model.Right), Outdated: n.IsOutdated,
		Resolved: n.IsResolved, ResolvedBy: n.ResolvedBy.Login,
		Comments: host.Convert(comments, commentNode.comment),
	}
	if len(comments) > 0 {
		t.URL = comments[0].URL
	}
	for _, opening := range n.Opening.Nodes {
		lines := n.OriginalLine - cmp.Or(n.OriginalStartLine, n.OriginalLine) + 1
		t.DiffHunk = hunkEnd(opening.DiffHunk, t.Side, lines)
		t.OriginalCommit = opening.OriginalCommit.Oid
	}
	if n.SubjectType == "FILE" { // which GitHub reports as being on line 1
		return t
	}
	t.OriginalLine = n.OriginalLine
	if !n.IsOutdated {
		t.Line = n.Line
	}
	// A range that begins on the other side has no start on this one.
	if cmp.Or(n.StartDiffSide, t.Side) == t.Side {
		t.OriginalStartLine = rangeStart(n.OriginalStartLine, t.OriginalLine)
		t.StartLine = rangeStart(n.StartLine, t.Line)
	}
	return t
}

// rangeStart is 0 unless start and end make a range of several lines.
func rangeStart(start, end int) int {
	if start < end {
		return start
	}
	return 0
}

// threads reads the rest of a pull request's threads, and the rest of each.
// It gives all their comments too.
func (c *Client) threads(ctx context.Context, first page[threadNode], pullRequestID string) ([]model.Thread, []commentNode, error) {
	nodes, err := allPages(ctx, c, first, "more_threads", pullRequestID, optionalFields...)
	if err != nil {
		return nil, nil, err
	}
	var all []commentNode
	var threads []model.Thread
	for _, n := range nodes {
		comments, err := allPages(ctx, c, n.Comments, "more_thread_comments", n.ID, optionalFields...)
		if err != nil {
			return nil, nil, err
		}
		all = append(all, comments...)
		// A thread whose comments were all deleted can linger.
		if len(comments) > 0 {
			threads = append(threads, n.thread(comments))
		}
	}
	return threads, all, nil
}

// hunkEnd keeps a hunk's header, its last lines on one side and a few above them.
// In a new file GitHub repeats everything above a thread, for each thread.
func hunkEnd(hunk string, side model.Side, lines int) string {
	const above = 20
	otherSide := map[model.Side]string{model.Left: "+", model.Right: "-"}[side]
	rows := strings.Split(hunk, "\n")
	from := len(rows)
	for wanted := lines + above; from > 1 && wanted > 0; from-- {
		if !strings.HasPrefix(rows[from-1], otherSide) {
			wanted--
		}
	}
	return strings.Join(append(rows[:1], rows[from:]...), "\n")
}
