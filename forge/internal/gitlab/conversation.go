package gitlab

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// addConversation sorts the notes into threads, reviews and general comments.
// A thread on no file has no place in the diff, so its notes are general comments.
func (r *reading) addConversation(pr *model.PullRequest) {
	past := r.history()
	for _, d := range r.discussions {
		notes := slices.DeleteFunc(slices.Clone(d.Notes), func(n note) bool { return n.System })
		if len(notes) > 0 && onFile(notes[0].Position) {
			pr.Threads = append(pr.Threads, r.thread(d.ID, notes))
			continue
		}
		for _, n := range notes {
			if comment := r.comment(n); host.IsReviewBody(n.Body) {
				pr.Reviews = append(pr.Reviews, past.review(comment, commented))
			} else {
				pr.Comments = append(pr.Comments, comment)
			}
		}
	}
	slices.SortStableFunc(pr.Comments, func(a, b model.Comment) int { return a.CreatedAt.Compare(b.CreatedAt) })
	r.addReviews(pr, past)
	r.addDrafts(pr)
	for number, details := range r.details.notes {
		if reactions := details.reactions(r.viewer.Username); len(reactions) > 0 {
			if pr.Reactions == nil {
				pr.Reactions = map[string][]model.Reaction{}
			}
			pr.Reactions[r.id(kindNote, number)] = reactions
		}
	}
}

func (r *reading) thread(discussionID string, notes []note) model.Thread {
	t := threadAt(notes[0].Position, r.mr.DiffRefs.HeadSHA)
	t.ID = r.id(kindThread, discussionID)
	t.Comments = host.Convert(notes, r.comment)
	t.URL = t.Comments[0].URL
	t.Resolved = isResolved(notes)
	if t.Resolved {
		t.ResolvedBy = notes[len(notes)-1].ResolvedBy.Username
	}
	return t
}

// isResolved goes by the notes, each of which is resolved apart.
func isResolved(notes []note) bool {
	resolved := func(n note) bool { return n.Resolved }
	open := func(n note) bool { return n.Resolvable && !n.Resolved }
	return slices.ContainsFunc(notes, resolved) && !slices.ContainsFunc(notes, open)
}

// tokenUser matches the login behind a project's or a group's access token.
var tokenUser = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(project|group)_\d+_bot`) })

func (r *reading) comment(n note) model.Comment {
	c := model.Comment{
		ID: r.id(kindNote, n.ID), URL: fmt.Sprint(r.mr.WebURL, "#note_", n.ID), Body: n.Body,
		Author: n.Author.Username, Mine: n.Author.ID == r.viewer.ID, CreatedAt: n.CreatedAt,
	}
	details, known := r.details.notes[n.ID]
	c.Bot = details.Author.Bot || tokenUser().MatchString(c.Author)
	switch {
	case details.LastEditedBy.Username != "":
		c.EditedAt = details.LastEditedAt
		c.Editor = details.LastEditedBy.Username
	case !known && n.UpdatedAt.After(c.CreatedAt):
		// Resolving moves that time too, but an edit by another must not go unseen.
		c.EditedAt = n.UpdatedAt
	}
	return c
}

// addDrafts shows the user's drafts as one pending review. A draft that answers no
// thread on a file stands as a thread of its own.
func (r *reading) addDrafts(pr *model.PullRequest) {
	if len(r.drafts) == 0 {
		return
	}
	pending := model.Comment{ID: r.id(kindReview, "pending"), URL: r.mr.WebURL, Author: r.viewer.Username, Mine: true, Pending: true}
	pr.Reviews = append(pr.Reviews, model.Review{Comment: pending, State: "PENDING", Commit: pr.Head})
	for _, d := range r.drafts {
		c := pending
		c.ID = r.id(kindDraft, d.ID)
		c.ReviewID = pending.ID
		c.Body = d.Note
		answered := slices.IndexFunc(pr.Threads, func(t model.Thread) bool { return t.ID == r.id(kindThread, d.DiscussionID) })
		if answered >= 0 {
			pr.Threads[answered].Comments = append(pr.Threads[answered].Comments, c)
			continue
		}
		t := model.Thread{Side: model.Right}
		if onFile(d.Position) {
			t = threadAt(d.Position, pr.Head)
		}
		t.ID = r.id(kindThread, c.ID)
		t.URL = c.URL
		t.Comments = []model.Comment{c}
		pr.Threads = append(pr.Threads, t)
	}
}
