package fakegithub

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

const pending = "PENDING"

// A Comment is a message of any kind. An empty Author is a deleted account.
type Comment struct {
	ID, Author, Body string
	Editor           string
	// ReviewID and Pending are for comments on threads.
	ReviewID string
	Pending  bool

	url             string
	created, edited time.Time
}

// A Review is pending or submitted.
type Review struct {
	Comment
	State, Commit string
	submitted     time.Time
}

// A Place is where a thread is. Side defaults to RIGHT; Line 0 is a whole file.
type Place struct {
	Path, Side      string
	StartLine, Line int
}

// A Thread is a copy of a review thread.
type Thread struct {
	ID string
	Place
	Outdated, Resolved bool
	Comments           []Comment
}

type thread struct {
	ID string
	Place
	Outdated       bool
	resolvedBy     string
	comments       []*Comment
	original       Place
	originalCommit string
	diffHunk       string
}

// Reviews returns everyone's reviews, pending ones too.
func (p *PullRequest) Reviews() []Review {
	defer p.s.lock()()
	return copies(p.reviews)
}

// Comments returns the comments that are on no line or file.
func (p *PullRequest) Comments() []Comment {
	defer p.s.lock()()
	return copies(p.comments)
}

// Threads returns everyone's threads, pending ones too.
func (p *PullRequest) Threads() []Thread {
	defer p.s.lock()()
	var threads []Thread
	for _, t := range p.threads {
		threads = append(threads, Thread{t.ID, t.Place, t.Outdated, t.resolvedBy != "", copies(t.comments)})
	}
	return threads
}

func copies[T any](items []*T) []T {
	var values []T
	for _, item := range items {
		values = append(values, *item)
	}
	return values
}

// StartThread publishes a comment as someone would in the browser, and returns
// the thread's id.
func (p *PullRequest) StartThread(login string, at Place, body string) string {
	defer p.s.lock()()
	review := p.addReview(login, "", p.head)
	defer p.submit(review, "COMMENTED")
	return p.mustAddThread(review, at, body)
}

// DraftInBrowser adds a comment to someone's pending review, beginning one if
// need be, and returns the thread's id.
func (p *PullRequest) DraftInBrowser(login string, at Place, body string) string {
	defer p.s.lock()()
	review := p.pendingReview(login)
	if review == nil {
		review = p.addReview(login, "", p.head)
	}
	return p.mustAddThread(review, at, body)
}

// Review submits someone's pending review, or else one without comments. The
// state is COMMENTED, APPROVED or CHANGES_REQUESTED.
func (p *PullRequest) Review(login, state, body string) {
	defer p.s.lock()()
	review := p.pendingReview(login)
	if review == nil {
		review = p.addReview(login, "", p.head)
	}
	review.Body = cmp.Or(body, review.Body)
	p.submit(review, state)
}

// Reply publishes an answer in a thread, and returns the comment's id.
func (p *PullRequest) Reply(login, threadID, body string) string {
	defer p.s.lock()()
	review := p.addReview(login, "", p.head)
	defer p.submit(review, "COMMENTED")
	return p.addReply(review, p.thread(threadID), body).ID
}

// Resolve resolves a thread.
func (p *PullRequest) Resolve(login, threadID string) {
	defer p.s.lock()()
	p.thread(threadID).resolvedBy = login
}

// Reopen undoes Resolve.
func (p *PullRequest) Reopen(threadID string) { p.Resolve("", threadID) }

// Comment adds a comment on no line or file, and returns its id.
func (p *PullRequest) Comment(login, body string) string {
	defer p.s.lock()()
	return p.addComment(login, body).ID
}

// Edit rewrites a comment of any kind, or a review's body.
func (p *PullRequest) Edit(login, commentID, body string) {
	defer p.s.lock()()
	all := slices.Clone(p.comments)
	for _, t := range p.threads {
		all = append(all, t.comments...)
	}
	for _, review := range p.reviews {
		all = append(all, &review.Comment)
	}
	p.s.edit(byID(all, commentID), login, body)
}

// Delete removes a comment of any kind.
func (p *PullRequest) Delete(commentID string) {
	defer p.s.lock()()
	p.removeComments(func(c *Comment) bool { return c.ID == commentID })
}

// Age moves the times of all reviews and their comments into the past.
func (p *PullRequest) Age(by time.Duration) {
	defer p.s.lock()()
	for _, review := range p.reviews {
		review.created = review.created.Add(-by)
	}
	for _, t := range p.threads {
		for _, c := range t.comments {
			c.created = c.created.Add(-by)
		}
	}
}

func byID(comments []*Comment, id string) *Comment {
	for _, c := range comments {
		if c.ID == id {
			return c
		}
	}
	return nil
}

func (s *Server) edit(c *Comment, login, body string) {
	c.Body = body
	c.Editor = login
	c.edited = s.now()
}

func (p *PullRequest) thread(id string) *thread {
	for _, t := range p.threads {
		if t.ID == id {
			return t
		}
	}
	return nil
}

func (p *PullRequest) pendingReview(login string) *Review {
	for _, review := range p.reviews {
		if review.Author == login && review.State == pending {
			return review
		}
	}
	return nil
}

func (p *PullRequest) newComment(kind, fragment, login, body string) Comment {
	id := p.s.newID(kind)
	return Comment{ID: id, Author: login, Body: body, created: p.s.now(), url: fmt.Sprintf("%s#%s%d", p.URL(), fragment, p.s.lastID)}
}

func (p *PullRequest) addComment(login, body string) *Comment {
	c := new(p.newComment("IC", "issuecomment-", login, body))
	p.comments = append(p.comments, c)
	p.updated = c.created
	return c
}

func (p *PullRequest) addReview(login, body, commit string) *Review {
	review := &Review{Comment: p.newComment("PRR", "pullrequestreview-", login, body), State: pending, Commit: commit}
	p.reviews = append(p.reviews, review)
	return review
}

func (p *PullRequest) submit(review *Review, state string) {
	review.State = state
	review.submitted = p.s.now()
	p.updated = review.submitted
	p.requested = fakehost.Filter(p.requested, func(login string) bool { return login != review.Author })
	for _, c := range p.commentsOf(review) {
		c.Pending = false
	}
}

func (p *PullRequest) commentsOf(review *Review) []*Comment {
	var comments []*Comment
	for _, t := range p.threads {
		comments = append(comments, fakehost.Filter(t.comments, func(c *Comment) bool { return c.ReviewID == review.ID })...)
	}
	return comments
}

func (p *PullRequest) addReply(review *Review, t *thread, body string) *Comment {
	c := new(p.newComment("PRRC", "discussion_r", review.Author, body))
	c.ReviewID = review.ID
	c.Pending = true
	t.comments = append(t.comments, c)
	return c
}

func (p *PullRequest) mustAddThread(review *Review, at Place, body string) string {
	t := p.place(at, at.Side, body)
	if t == nil {
		p.s.check(fmt.Errorf("%+v is not in the diff", at))
		return ""
	}
	p.addThread(review, t, body)
	return t.ID
}

// place makes a thread at the current head, whichever commit its review is of.
// It returns nil unless the lines are in order and inside one hunk.
func (p *PullRequest) place(at Place, startSide, body string) *thread {
	at.Side = cmp.Or(at.Side, "RIGHT")
	file, changed := barerepo.FileAt(p.files(), at.Path)
	if !changed {
		return nil
	}
	if refuse := p.s.rules.Refuse; refuse != nil && refuse(at.Path, at.Line, body) {
		return nil
	}
	t := &thread{ID: p.s.newID("PRRT"), Place: at, original: at, originalCommit: p.head}
	if at.Line == 0 {
		return t
	}
	end := file.Find(at.Side, at.Line)
	start := end
	if at.StartLine != 0 {
		start = file.Find(cmp.Or(startSide, "RIGHT"), at.StartLine)
	}
	if start < 0 || start > end || file.Rows[start].Hunk != file.Rows[end].Hunk {
		return nil
	}
	t.diffHunk = file.HunkThrough(end)
	return t
}

func (p *PullRequest) addThread(review *Review, t *thread, body string) {
	p.addReply(review, t, body)
	p.threads = append(p.threads, t)
}

func (p *PullRequest) removeComments(gone func(*Comment) bool) {
	p.comments = slices.DeleteFunc(p.comments, gone)
	p.threads = slices.DeleteFunc(p.threads, func(t *thread) bool {
		t.comments = slices.DeleteFunc(t.comments, gone)
		return len(t.comments) == 0
	})
}

func (p *PullRequest) removeReview(review *Review) {
	p.removeComments(func(c *Comment) bool { return c.ReviewID == review.ID })
	p.reviews = fakehost.Filter(p.reviews, func(other *Review) bool { return other != review })
}
