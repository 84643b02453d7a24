package record

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// shortID is longer than a finding's id, so that the two are never the same.
func shortID(long string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(long))) }

// CommentID is what the user calls a comment on the host.
func CommentID(c model.Comment) string { return shortID(c.ID) }

// GeneralComments lists the comments on no line, and the reviews' bodies, oldest first.
func GeneralComments(pr model.PullRequest) []model.Comment {
	comments := slices.Clone(pr.Comments)
	for _, r := range pr.Reviews {
		if !r.Pending && strings.TrimSpace(post.Visible(r.Body)) != "" {
			r.CreatedAt = cmp.Or(r.SubmittedAt, r.CreatedAt)
			comments = append(comments, r.Comment)
		}
	}
	slices.SortStableFunc(comments, func(a, b model.Comment) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return comments
}

// Comment finds a published comment by its CommentID or its address. A finding's
// id means the last that someone else wrote on its thread.
func (s State) Comment(name string) (model.Comment, error) {
	name = strings.TrimSpace(name)
	var comments []model.Comment
	if s.PullRequest != nil {
		comments = GeneralComments(*s.PullRequest)
	}
	for _, f := range s.Findings {
		if strings.EqualFold(f.ID, name) {
			return LastComment(f)
		}
		if f.Thread != nil {
			comments = append(comments, f.Thread.Comments...)
		}
	}
	for _, c := range comments {
		named := strings.EqualFold(CommentID(c), name) || (c.URL != "" && c.URL == name)
		if named && !c.Pending {
			return c, nil
		}
	}
	return model.Comment{}, fmt.Errorf("there is no comment %q here; `gh grippy comments` and `gh grippy list` show the ids", name)
}

// LastComment is the last that someone else wrote on a finding's thread, or else the first.
func LastComment(f model.Finding) (model.Comment, error) {
	if err := needThread(f); err != nil {
		return model.Comment{}, err
	}
	for _, c := range slices.Backward(f.Thread.Comments) {
		if !c.Mine {
			return c, nil
		}
	}
	return f.Thread.Comments[0], nil
}

// Quote begins an answer to a general comment, which has no thread to join. The
// quoted line notifies nobody and links to nothing.
func Quote(c model.Comment) string {
	const longest = 200
	for line := range strings.Lines(post.Visible(c.Body)) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, ">") && !strings.HasPrefix(line, "<") {
			return "> " + safetext.MarkdownLine(safetext.Shorten(line, longest)) + "\n\n"
		}
	}
	return ""
}
