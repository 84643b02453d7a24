package submission

import (
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// A markedComment is one of the user's own, with what its markers say.
type markedComment struct {
	model.Comment
	post.Post
}

func parseComment(c model.Comment) markedComment { return markedComment{c, post.Parse(c.Body)} }

// uid is that of the finding or the reply which the comment carries.
func (m markedComment) uid() string {
	switch {
	case len(m.Findings) > 0:
		return m.Findings[0].UID
	case m.Sent != nil:
		return m.Sent.UID
	}
	return ""
}

// intact reports whether this program wrote the comment and nobody has edited it.
func (m markedComment) intact() bool { return m.Marked && !m.Edited }

// A draft is the user's pending review on the host.
type draft struct {
	markedComment
	commit   string
	comments []markedComment
	// loose says that it is only some comments, and may have no body.
	loose bool
}

func (d *draft) bodyIntact() bool { return d.markedComment.intact() || (d.loose && d.Body == "") }

// intact reports whether every word in the draft was written by this program.
func (d *draft) intact() bool {
	return d.bodyIntact() && !slices.ContainsFunc(d.comments, func(c markedComment) bool { return !c.intact() })
}

// isAt reports whether the draft reviews a head. Its marker counts too, since a
// token may not see commits, and a force-push can re-point one.
func (d *draft) isAt(head string) bool {
	if len(d.Rounds) == 0 {
		return d.commit == head
	}
	return d.Rounds[0].Head == head && (d.commit == head || d.commit == "")
}

func (d *draft) allText() string {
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
	markedComment
	state string
}

func (r review) event() model.Event {
	switch r.state {
	case "APPROVED":
		return model.EventApprove
	case "CHANGES_REQUESTED":
		return model.EventRequestChanges
	}
	return model.EventComment
}

// A hostIndex holds what the user already has on a pull request. Markers in other
// people's comments are never read.
type hostIndex struct {
	model.PullRequest
	strategy strategy
	draft    *draft
	reviews  []review
	// verdict is the user's last, or EventComment if none stands.
	verdict model.Event
	// verdictHead is the commit that it was given on.
	verdictHead string

	postings     map[string]model.Posting // by the finding's UID
	contents     map[contentKey]bool      // of the posted findings
	replies      map[string]bool          // by the action's UID
	threads      map[string]model.Thread  // by the id of the first comment
	summaries    []markedComment
	configErrors []markedComment
	copies       map[copyKey][]publishedCopy
	// spareGeneral holds the later copies of general comments.
	spareGeneral []markedComment
	// duplicated holds the keys with more than one copy, in the order found.
	duplicated []copyKey
	// ids holds that of every review, thread and comment, whoever made it.
	ids map[string]bool
}

// Findings with one contentKey say the same in the same place.
type contentKey struct {
	head, fingerprint, body string
	side                    model.Side
	line                    int
}

func contentKeyOf(f model.Finding, head string) contentKey {
	key := contentKey{head: head, fingerprint: f.Fingerprint(), side: f.Anchor.Side, line: f.Anchor.Line}
	if f.Source == model.FromHuman { // whose first line may well be the same twice
		key.body = f.Body
	}
	return key
}

func indexHost(pr model.PullRequest) *hostIndex {
	h := &hostIndex{
		PullRequest: pr,
		strategy:    strategyOf(pr.Traits.Publishing),
		verdict:     model.EventComment,
		postings:    map[string]model.Posting{},
		contents:    map[contentKey]bool{},
		replies:     map[string]bool{},
		threads:     map[string]model.Thread{},
		copies:      map[copyKey][]publishedCopy{},
		ids:         map[string]bool{},
	}
	for _, c := range pr.Comments {
		h.ids[c.ID] = true
		if c.Mine {
			h.addComment(parseComment(c))
		}
	}
	for _, r := range pr.Reviews {
		h.ids[r.ID] = true
		if r.Mine {
			h.addReview(r)
		}
	}
	for _, t := range pr.Threads {
		h.addThread(t)
	}
	return h
}

func (h *hostIndex) addComment(c markedComment) {
	switch {
	case c.Summary:
		h.summaries = append(h.summaries, c)
		h.addFindings(c, "")
	case c.ConfigError:
		h.configErrors = append(h.configErrors, c)
	case c.Sent != nil:
		h.addGeneralComment(c)
	}
}

func (h *hostIndex) addReview(r model.Review) {
	c := parseComment(r.Comment)
	switch r.State {
	case "PENDING":
		h.draft = &draft{markedComment: c, commit: r.Commit, loose: !h.strategy.oneReview}
		return
	case "APPROVED", "CHANGES_REQUESTED", "DISMISSED":
		h.verdict = review{state: r.State}.event()
		h.verdictHead = r.Commit
	}
	if c.Submission != "" {
		h.reviews = append(h.reviews, review{c, r.State})
		h.addFindings(c, "")
	}
}

func (h *hostIndex) addThread(t model.Thread) {
	h.ids[t.ID] = true
	for i, comment := range t.Comments {
		h.ids[comment.ID] = true
		if i == 0 && !comment.Pending {
			h.threads[comment.ID] = t
		}
		if !comment.Mine {
			continue
		}
		c := parseComment(comment)
		switch {
		case c.Pending:
			if h.draft != nil {
				h.draft.comments = append(h.draft.comments, c)
			}
		case i == 0:
			h.addFindings(c, c.ID)
			h.addCopy(c, t)
		default:
			h.replies[c.uid()] = true
			h.addCopy(c, t)
		}
	}
}

func (h *hostIndex) addFindings(c markedComment, commentID string) {
	for _, f := range c.Findings {
		posting := *f.Posting
		posting.CommentID = commentID
		posting.URL = c.URL
		h.postings[f.UID] = posting
		h.contents[contentKeyOf(f, posting.Head)] = true
	}
}

func (h *hostIndex) name() string { return h.Ref.Repository.Kind.Name() }

// reviewOf finds the review that a submission made.
func (h *hostIndex) reviewOf(id string) (review, bool) {
	at := slices.IndexFunc(h.reviews, func(r review) bool { return r.Submission == id })
	if at < 0 {
		return review{}, false
	}
	return h.reviews[at], true
}

func (h *hostIndex) hasReview(submissionID string) bool {
	_, ok := h.reviewOf(submissionID)
	return ok
}

// summary is the summary comment that is kept up to date, or the zero value.
func (h *hostIndex) summary() markedComment {
	if len(h.summaries) == 0 {
		return markedComment{}
	}
	return h.summaries[0]
}

// reviewHolding finds the review whose body has a finding in it.
func (h *hostIndex) reviewHolding(f model.Finding) (review, bool) {
	at := slices.IndexFunc(h.reviews, func(r review) bool {
		return slices.ContainsFunc(r.Findings, func(held model.Finding) bool { return held.UID == f.UID })
	})
	if at < 0 {
		return review{}, false
	}
	return h.reviews[at], true
}

// threadOf finds a finding's thread as it is now, with the user's place in it.
func (h *hostIndex) threadOf(f model.Finding) (model.Thread, bool) {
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
	// Verdict is the user's last, or EventComment if none stands.
	Verdict model.Event
}

// Arrived looks for the user's writes on a pull request. Whatever sits in a
// pending review has not arrived.
func Arrived(pr model.PullRequest, submissionID string) Arrival {
	h := indexHost(pr)
	arrival := Arrival{Postings: h.postings, Replies: h.replies, Verdict: h.verdict}
	if r, ok := h.reviewOf(submissionID); ok {
		arrival.Review = &r.Post
	}
	return arrival
}
