package fakegitlab

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

const maxNoteLength = 1_000_000

// A Discussion is a thread, or a note that stands alone.
type Discussion struct {
	ID       string
	Position *Position
	// Individual is set for a plain note, until someone answers it.
	Individual bool
	ResolvedBy string
	Notes      []*Note
}

// A Note is a comment, or GitLab's own account of an event.
type Note struct {
	ID           int64
	Author, Body string
	System       bool

	editor           string
	created, updated time.Time
	awards           []award
}

// Discussions returns what people have published, without GitLab's own notes.
func (m *MergeRequest) Discussions() []Discussion {
	defer m.s.lock()()
	var all []Discussion
	for _, d := range m.discussions {
		copied := *d
		copied.Notes = nil
		for _, n := range d.Notes {
			if !n.System {
				copied.Notes = append(copied.Notes, new(*n))
			}
		}
		if len(copied.Notes) > 0 {
			all = append(all, copied)
		}
	}
	return all
}

// QuickActions returns the lines that ran as commands.
func (m *MergeRequest) QuickActions() []string {
	defer m.s.lock()()
	return slices.Clone(m.quickActions)
}

// Comment writes a plain note, and returns its discussion's id.
func (m *MergeRequest) Comment(login, body string) string {
	defer m.s.lock()()
	d := m.addDiscussion(nil, login, body)
	d.Individual = true
	return d.ID
}

// StartThread comments on a place, and returns the discussion's id.
func (m *MergeRequest) StartThread(login string, at Place, body string) string {
	defer m.s.lock()()
	position := m.position(at)
	if position == nil {
		m.s.t.Errorf("fake GitLab: %+v is outside the diff", at)
	}
	return m.addDiscussion(position, login, body).ID
}

// Reply answers in a discussion.
func (m *MergeRequest) Reply(login, discussionID, body string) {
	defer m.s.lock()()
	d := m.discussion(discussionID)
	d.Individual = false
	m.addNote(d, login, body)
}

// Resolve resolves a thread, or reopens it if login is empty.
func (m *MergeRequest) Resolve(login, discussionID string) {
	defer m.s.lock()()
	m.setResolved(m.discussion(discussionID), login)
}

// Edit rewrites a note, as a maintainer may do to anyone's.
func (m *MergeRequest) Edit(login string, noteID int64, body string) {
	defer m.s.lock()()
	_, n := m.note(noteID)
	m.edit(n, login, body)
}

func (m *MergeRequest) edit(n *Note, login, body string) {
	n.Body = body
	n.editor = login
	n.updated = m.s.now()
}

// setResolved touches the notes, so their times do not show an edit.
func (m *MergeRequest) setResolved(d *Discussion, by string) {
	d.ResolvedBy = by
	for _, n := range d.Notes {
		n.updated = m.s.now()
	}
}

func (m *MergeRequest) addDiscussion(position *Position, login, body string) *Discussion {
	d := &Discussion{ID: fmt.Sprintf("%x", sha1.Sum(fmt.Append(nil, m.s.newID()))), Position: position}
	m.discussions = append(m.discussions, d)
	m.addNote(d, login, body)
	if position != nil && position.version() != m.latest() {
		m.trace(d)
	}
	return d
}

func (m *MergeRequest) addNote(d *Discussion, login, body string) *Note {
	m.updated = m.s.now()
	n := &Note{ID: m.s.newID(), Author: login, Body: body, created: m.updated, updated: m.updated}
	d.Notes = append(d.Notes, n)
	return n
}

func (m *MergeRequest) systemNote(login, body string) {
	d := m.addDiscussion(nil, login, body)
	d.Individual = true
	d.Notes[0].System = true
}

func (m *MergeRequest) discussion(id string) *Discussion {
	for _, d := range m.discussions {
		if d.ID == id {
			return d
		}
	}
	return nil
}

func (m *MergeRequest) note(id int64) (*Discussion, *Note) {
	for _, d := range m.discussions {
		for _, n := range d.Notes {
			if n.ID == id {
				return d, n
			}
		}
	}
	return nil, nil
}

// notes are oldest first.
func (m *MergeRequest) notes() []*Note {
	var all []*Note
	for _, d := range m.discussions {
		all = append(all, d.Notes...)
	}
	slices.SortFunc(all, func(a, b *Note) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// runQuickActions returns the rest of a body. It knows no fences, since GitLab's
// idea of one has differed from its Markdown's.
func (c *call) runQuickActions(body string) string {
	body = regexp.MustCompile(`(?m)^/[a-zA-Z].*\n?`).ReplaceAllStringFunc(strings.ReplaceAll(body, "\r", ""), func(line string) string {
		c.mr.quickActions = append(c.mr.quickActions, strings.TrimSpace(line))
		if !c.rules.QuickActions {
			c.t.Errorf("fake GitLab: the line %q ran as a quick action", line)
		}
		return ""
	})
	return strings.TrimRight(body, " \t\n")
}

// admitBody answers if a body cannot be a note's.
func (c *call) admitBody(body string) bool {
	switch {
	case strings.TrimSpace(body) == "":
		c.refuse(http.StatusBadRequest, object{"note": []string{"can't be blank"}})
	case utf8.RuneCountInString(body) > maxNoteLength:
		c.refuse(http.StatusBadRequest, object{"note": []string{"is too long (maximum is 1000000 characters)"}})
	default:
		return true
	}
	return false
}

// admitNote answers if the rate limit is reached.
func (c *call) admitNote() bool {
	c.noted = fakehost.Filter(c.noted, func(at time.Time) bool { return time.Since(at) < time.Minute })
	if c.rules.NotesPerMinute > 0 && len(c.noted) >= c.rules.NotesPerMinute {
		c.w.Header().Set("Retry-After", "60")
		c.refuse(http.StatusTooManyRequests, object{"error": "This endpoint has been requested too many times. Try again later."})
		return false
	}
	c.noted = append(c.noted, time.Now())
	return true
}

func (c *call) noteObject(n *Note) object {
	d, _ := c.mr.note(n.ID)
	resolvable := !d.Individual && !n.System
	note := object{
		"id": n.ID, "type": nil, "body": n.Body, "author": c.user(n.Author), "system": n.System, "resolvable": resolvable,
		"created_at": n.created, "updated_at": n.updated, "internal": false,
		"noteable_id": c.mr.id, "noteable_iid": c.mr.Number, "noteable_type": "MergeRequest", "project_id": c.project.ID,
	}
	if resolvable {
		note["type"] = "DiscussionNote"
		note["resolved"] = d.ResolvedBy != ""
		note["resolved_by"] = c.user(d.ResolvedBy)
	}
	if d.Position != nil {
		note["type"] = "DiffNote"
		note["position"] = d.Position
	}
	return note
}

func (c *call) discussionObject(d *Discussion) object {
	return object{"id": d.ID, "individual_note": d.Individual, "notes": fakehost.Objects(d.Notes, c.noteObject)}
}

func (c *call) listDiscussions() { c.replyPage(fakehost.Objects(c.mr.discussions, c.discussionObject)) }

func (c *call) getDiscussion() {
	d := c.mr.discussion(c.request.PathValue("discussion_id"))
	if d == nil {
		c.notFound()
		return
	}
	c.reply(http.StatusOK, c.discussionObject(d))
}

func (c *call) listNotes() {
	notes := fakehost.Objects(c.mr.notes(), c.noteObject)
	if c.query("sort") != "asc" {
		slices.Reverse(notes)
	}
	c.replyPage(notes)
}

// createDiscussion makes a plain note too.
func (c *call) createDiscussion() {
	var input struct {
		Body     string
		Position *Position
	}
	c.decode(&input)
	switch {
	case input.Position.malformed() != "":
		c.reply(http.StatusBadRequest, object{"error": input.Position.malformed()})
	case input.Position != nil && !c.mr.inDiff(input.Position, input.Body):
		c.refuse(http.StatusBadRequest, `400 Bad request - Note {:line_code=>["can't be blank", "must be a valid line code"]}`)
	case !c.admitBody(input.Body), !c.admitNote():
	case strings.HasSuffix(c.request.URL.Path, "/notes"):
		d := c.mr.addDiscussion(nil, c.login, c.runQuickActions(input.Body))
		d.Individual = true
		c.reply(http.StatusCreated, c.noteObject(d.Notes[0]))
	default:
		c.reply(http.StatusCreated, c.discussionObject(c.mr.addDiscussion(input.Position, c.login, c.runQuickActions(input.Body))))
	}
}

func (c *call) mayResolve(d *Discussion) bool {
	return c.access == Developer || c.login == c.mr.proposal.Author || c.login == d.Notes[0].Author
}

func (c *call) resolveDiscussion() {
	var input struct{ Resolved *bool }
	c.decode(&input)
	d := c.mr.discussion(c.request.PathValue("discussion_id"))
	switch {
	case input.Resolved == nil:
		c.reply(http.StatusBadRequest, object{"error": "resolved is missing"})
	case d == nil:
		c.notFound()
	case d.Individual, !c.mayResolve(d):
		c.forbidden()
	case *input.Resolved:
		c.mr.setResolved(d, c.login)
		c.reply(http.StatusOK, c.discussionObject(d))
	default:
		c.mr.setResolved(d, "")
		c.reply(http.StatusOK, c.discussionObject(d))
	}
}

// ownNote is nil once it has answered.
func (c *call) ownNote() (*Discussion, *Note) {
	d, n := c.mr.note(c.pathID("note_id"))
	switch {
	case n == nil:
		c.notFound()
	case n.System || n.Author != c.login:
		c.forbidden()
	default:
		return d, n
	}
	return nil, nil
}

// updateNote runs quick actions too.
func (c *call) updateNote() {
	var input struct{ Body string }
	c.decode(&input)
	if _, n := c.ownNote(); n != nil && c.admitBody(input.Body) {
		c.mr.edit(n, c.login, c.runQuickActions(input.Body))
		c.reply(http.StatusOK, c.noteObject(n))
	}
}

func (c *call) deleteNote() {
	d, n := c.ownNote()
	if n == nil {
		return
	}
	d.Notes = fakehost.Filter(d.Notes, func(other *Note) bool { return other != n })
	c.mr.discussions = fakehost.Filter(c.mr.discussions, func(d *Discussion) bool { return len(d.Notes) > 0 })
	c.w.WriteHeader(http.StatusNoContent)
}
