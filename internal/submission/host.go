package submission

import (
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// A marked comment is one of the user's own, with what its markers say.
type marked struct {
	model.Comment
	post.Post
}

func mark(c model.Comment) marked { return marked{c, post.Parse(c.Body)} }

// uid is that of the finding or the reply which the comment carries.
func (m marked) uid() string {
	switch {
	case len(m.Findings) > 0:
		return m.Findings[0].UID
	case m.Sent != nil:
		return m.Sent.UID
	}
	return ""
}

func (m marked) intact() bool { return m.Marked && !m.Edited }

// A draft is the user's pending review on the host.
type draft struct {
	marked
	commit   string
	comments []marked
}

// intact reports whether every word in the draft was written by this program.
func (d *draft) intact() bool {
	return d.marked.intact() && !slices.ContainsFunc(d.comments, func(c marked) bool { return !c.intact() })
}

func (d *draft) words() string {
	texts := []string{d.Text}
	for _, c := range d.comments {
		texts = append(texts, c.Text)
	}
	return strings.TrimSpace(strings.Join(texts, "\n\n"))
}

func (d *draft) lastTouched() time.Time {
	last := d.CreatedAt
	for _, c := range d.comments {
		if c.CreatedAt.After(last) {
			last = c.CreatedAt
		}
	}
	return last
}

// A review is one that this program submitted.
type review struct {
	marked
	state string
}

// hosted indexes what the user already has on a pull request. Markers in other
// people's comments are never read.
type hosted struct {
	model.PullRequest
	draft   *draft
	reviews []review
	// changesRequested says that the user's last verdict asks for changes.
	changesRequested bool

	postings     map[string]model.Posting // by the finding's UID
	twins        map[twin]bool
	replies      map[string]bool         // by the action's UID
	threads      map[string]model.Thread // by the id of the first comment
	summaries    []marked
	configErrors []marked
	instances    map[sending][]instance
	doubled      []sending
	// ids holds that of every review, thread and comment, whoever made it.
	ids map[string]bool
}

// Two findings that are twins say the same in the same place.
type twin struct {
	head, fingerprint, body string
	side                    model.Side
	line                    int
}

func twinOf(f model.Finding, head string) twin {
	t := twin{head: head, fingerprint: f.Fingerprint(), side: f.Anchor.Side, line: f.Anchor.Line}
	if f.Source == model.FromHuman { // whose first line may well be the same twice
		t.body = f.Body
	}
	return t
}

func index(pr model.PullRequest) *hosted {
	h := &hosted{
		PullRequest: pr, postings: map[string]model.Posting{}, twins: map[twin]bool{},
		replies: map[string]bool{}, threads: map[string]model.Thread{},
		instances: map[sending][]instance{}, ids: map[string]bool{},
	}
	for _, c := range pr.Comments {
		if h.ids[c.ID] = true; c.Mine {
			h.addComment(mark(c))
		}
	}
	for _, r := range pr.Reviews {
		if h.ids[r.ID] = true; r.Mine {
			h.addReview(r)
		}
	}
	for _, t := range pr.Threads {
		h.addThread(t)
	}
	return h
}

func (h *hosted) addComment(c marked) {
	switch {
	case c.Summary:
		h.summaries = append(h.summaries, c)
		h.addFindings(c, "")
	case c.ConfigError:
		h.configErrors = append(h.configErrors, c)
	}
}

func (h *hosted) addReview(r model.Review) {
	c := mark(r.Comment)
	switch r.State {
	case "PENDING":
		h.draft = &draft{marked: c, commit: r.Commit}
		return
	case "APPROVED", "CHANGES_REQUESTED", "DISMISSED":
		h.changesRequested = r.State == "CHANGES_REQUESTED"
	}
	if c.Submission != "" {
		h.reviews = append(h.reviews, review{c, r.State})
		h.addFindings(c, "")
	}
}

func (h *hosted) addThread(t model.Thread) {
	h.ids[t.ID] = true
	for i, comment := range t.Comments {
		h.ids[comment.ID] = true
		if i == 0 && !comment.Pending {
			h.threads[comment.ID] = t
		}
		if !comment.Mine {
			continue
		}
		switch c := mark(comment); {
		case c.Pending && h.draft != nil:
			h.draft.comments = append(h.draft.comments, c)
		case c.Pending:
		case i == 0:
			h.addFindings(c, c.ID)
			h.addInstance(c, t)
		default:
			h.replies[c.uid()] = true
			h.addInstance(c, t)
		}
	}
}

func (h *hosted) addFindings(c marked, commentID string) {
	for _, f := range c.Findings {
		posting := *f.Posting
		posting.CommentID, posting.URL = commentID, c.URL
		h.postings[f.UID], h.twins[twinOf(f, posting.Head)] = posting, true
	}
}

// submitted finds the review that a submission made.
func (h *hosted) submitted(id string) (review, bool) {
	at := slices.IndexFunc(h.reviews, func(r review) bool { return r.Submission == id })
	if at < 0 {
		return review{}, false
	}
	return h.reviews[at], true
}

// reviewHolding finds the review whose body has a finding in it.
func (h *hosted) reviewHolding(f model.Finding) (review, bool) {
	at := slices.IndexFunc(h.reviews, func(r review) bool {
		return slices.ContainsFunc(r.Findings, func(held model.Finding) bool { return held.UID == f.UID })
	})
	if at < 0 {
		return review{}, false
	}
	return h.reviews[at], true
}

// threadOf finds a finding's thread as it is now, with the user's place in it.
func (h *hosted) threadOf(f model.Finding) (model.Thread, bool) {
	t, ok := h.threads[firstCommentID(f)]
	if f.Thread != nil {
		t.Read = f.Thread.Read
	}
	return t, ok
}

func firstCommentID(f model.Finding) string {
	switch {
	case f.Thread != nil && len(f.Thread.Comments) > 0:
		return f.Thread.Comments[0].ID
	case f.Posting != nil:
		return f.Posting.CommentID
	}
	return ""
}

// An Arrival is what the host shows of the user's own writes.
type Arrival struct {
	// Postings holds every posted finding, by UID.
	Postings map[string]model.Posting
	// Replies holds the UID of every posted reply.
	Replies map[string]bool
	// Review is the review of the submission asked about, if it has arrived.
	Review *post.Post
}

// Arrived looks for the user's writes on a pull request. Whatever sits in a
// pending review has not arrived.
func Arrived(pr model.PullRequest, submissionID string) Arrival {
	h := index(pr)
	arrival := Arrival{Postings: h.postings, Replies: h.replies}
	if r, ok := h.submitted(submissionID); ok {
		arrival.Review = &r.Post
	}
	return arrival
}
