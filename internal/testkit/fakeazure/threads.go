package fakeazure

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

const (
	maxCommentLength = 150_000
	maxThreadLength  = 500
)

// A Thread is public from the moment that it is made.
type Thread struct {
	ID int
	// Status is active, pending, fixed, wontFix, byDesign or closed.
	Status string
	// Place is zero for a thread on the whole pull request.
	Place Place
	// Comments is filled by Threads, and has none that was deleted.
	Comments []Comment

	comments   []*Comment
	context    *threadContext
	iteration  int
	properties object
	system     bool
}

// A Comment has an ID that counts from 1 in each thread.
type Comment struct {
	ID           int
	Author, Body string

	deleted           bool
	likes             []string
	published, edited time.Time
}

// Threads returns those that people see, oldest first.
func (pr *PullRequest) Threads() []Thread {
	defer pr.s.lock()()
	var threads []Thread
	for _, t := range pr.threads {
		shown := *t
		for _, m := range t.standing() {
			shown.Comments = append(shown.Comments, *m)
		}
		if !t.system && len(shown.Comments) > 0 {
			threads = append(threads, shown)
		}
	}
	return threads
}

// StartThread comments as the browser does, and returns the thread's id.
func (pr *PullRequest) StartThread(login string, at Place, body string) int {
	defer pr.s.lock()()
	t := pr.addThread(&Thread{Status: "active", Place: at, context: pr.contextAt(at), iteration: len(pr.iterations)})
	pr.addComment(t, login, body)
	return t.ID
}

// Reply adds a comment to a thread.
func (pr *PullRequest) Reply(login string, thread int, body string) {
	defer pr.s.lock()()
	pr.addComment(pr.thread(thread), login, body)
}

// SetStatus resolves or reopens a thread.
func (pr *PullRequest) SetStatus(thread int, status string) {
	defer pr.s.lock()()
	pr.thread(thread).Status = status
}

// Like likes a thread's first comment.
func (pr *PullRequest) Like(login string, thread int) {
	defer pr.s.lock()()
	first := pr.thread(thread).comments[0]
	first.likes = append(first.likes, login)
}

// Delete deletes a comment.
func (pr *PullRequest) Delete(thread, comment int) {
	defer pr.s.lock()()
	pr.thread(thread).comments[comment-1].deleted = true
}

func (pr *PullRequest) thread(id int) *Thread {
	return find(pr.threads, func(t *Thread) bool { return t.ID == id })
}

func (t *Thread) standing() []*Comment {
	return fakehost.Filter(t.comments, func(m *Comment) bool { return !m.deleted })
}

func (pr *PullRequest) addThread(t *Thread) *Thread {
	t.ID = pr.s.newID()
	pr.threads = append(pr.threads, t)
	return t
}

func (pr *PullRequest) addComment(t *Thread, login, body string) *Comment {
	now := pr.s.now()
	m := &Comment{ID: len(t.comments) + 1, Author: login, Body: pr.s.stored(body), published: now, edited: now}
	t.comments = append(t.comments, m)
	return m
}

func (s *Server) stored(body string) string {
	if s.rules.StripsHTMLComments {
		return regexp.MustCompile(`(?s)<!--.*?-->`).ReplaceAllString(body, "")
	}
	return body
}

// announce adds one of the service's own threads.
func (pr *PullRequest) announce(text string, properties object) {
	pr.addComment(pr.addThread(&Thread{system: true, properties: properties}), "Microsoft.VisualStudio.Services.TFS", text)
}

func (c *call) commentNode(t *Thread, m *Comment) object {
	node := object{
		"id": m.ID, "parentCommentId": min(m.ID-1, 1), "author": c.identity(m.Author), "content": m.Body, "commentType": "text",
		"publishedDate": m.published, "lastUpdatedDate": m.edited, "lastContentUpdatedDate": m.edited, "usersLiked": fakehost.Objects(m.likes, c.identity),
	}
	if t.system {
		node["commentType"] = "system"
	}
	if m.deleted {
		node["isDeleted"] = true
		delete(node, "content")
	}
	return node
}

func (c *call) threadNode(t *Thread) object {
	properties := object{}
	for name, value := range t.properties {
		properties[name] = typed(value)
	}
	node := object{
		"id": t.ID, "publishedDate": t.comments[0].published, "properties": properties, "isDeleted": len(t.standing()) == 0,
		"comments":      fakehost.Objects(t.comments, func(m *Comment) object { return c.commentNode(t, m) }),
		"threadContext": nil, "pullRequestThreadContext": nil,
	}
	if t.Status != "" {
		node["status"] = t.Status
	}
	if t.context != nil {
		node["threadContext"], node["pullRequestThreadContext"] = c.pr.track(t, c.number("$iteration"))
	}
	return node
}

func (c *call) listThreads() { c.replyList(fakehost.Objects(c.pr.threads, c.threadNode)) }

type newComment struct {
	Content, CommentType string
	ParentCommentID      int
}

func length(text string) int { return len(utf16.Encode([]rune(text))) }

// admits answers for a text that cannot be a comment.
func (c *call) admits(content string) bool {
	ok := strings.TrimSpace(content) != "" && length(content) <= maxCommentLength
	if !ok {
		c.refuse(http.StatusBadRequest, "A discussion comment cannot be empty or longer than %d characters.", maxCommentLength)
	}
	return ok
}

func (c *call) checkStatus(status string) {
	c.forbid(!slices.Contains([]string{"active", "pending", "fixed", "wontFix", "byDesign", "closed"}, status), "%q is no status of a thread", status)
}

func (c *call) createThread() {
	var made struct {
		Comments                 []newComment
		Status                   string
		Properties               object
		ThreadContext            *threadContext
		PullRequestThreadContext changeContext
	}
	c.decode(&made)
	c.checkStatus(made.Status)
	if len(made.Comments) != 1 {
		c.refuse(http.StatusBadRequest, "A thread begins with one comment.")
		return
	}
	body := made.Comments[0].Content
	t := &Thread{Status: made.Status, properties: made.Properties, context: made.ThreadContext}
	if t.context != nil {
		t.iteration = made.PullRequestThreadContext.IterationContext.SecondComparingIteration
		t.Place = c.checkPlace(*t.context, made.PullRequestThreadContext)
		if c.rules.Refuse != nil && c.rules.Refuse(t.Place.Path, t.Place.Line, body) {
			c.refuse(http.StatusBadRequest, "The thread context is not valid.")
			return
		}
	}
	if c.admits(body) {
		c.pr.addComment(c.pr.addThread(t), c.login, body)
		c.reply(c.threadNode(t))
	}
}

func (c *call) updateThread() {
	var update struct{ Status string }
	c.decode(&update)
	c.checkStatus(update.Status)
	c.thread.Status = cmp.Or(update.Status, c.thread.Status)
	c.reply(c.threadNode(c.thread))
}

func (c *call) createComment() {
	var made newComment
	c.decode(&made)
	c.forbid(made.ParentCommentID < 1 || made.ParentCommentID > len(c.thread.comments), "a reply names no comment of its thread")
	if len(c.thread.comments) >= maxThreadLength {
		c.refuse(http.StatusBadRequest, "A thread holds at most %d comments.", maxThreadLength)
	} else if c.admits(made.Content) {
		c.reply(c.commentNode(c.thread, c.pr.addComment(c.thread, c.login, made.Content)))
	}
}

// ownsComment answers for anyone but the author.
func (c *call) ownsComment() bool {
	if c.comment.Author != c.login {
		c.refuse(http.StatusForbidden, "Only the comment author can edit or delete a comment.")
	}
	return c.comment.Author == c.login
}

func (c *call) updateComment() {
	var update struct{ Content string }
	c.decode(&update)
	if c.ownsComment() && c.admits(update.Content) {
		c.comment.Body = c.stored(update.Content)
		c.comment.edited = c.now()
		c.reply(c.commentNode(c.thread, c.comment))
	}
}

func (c *call) deleteComment() {
	if c.ownsComment() {
		c.comment.deleted = true
	}
}
