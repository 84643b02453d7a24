package fakegitlab

import (
	"net/http"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// A Draft is a note that only its author sees.
type Draft struct {
	ID           int64     `json:"-"`
	Author       string    `json:"-"`
	Body         string    `json:"note"`
	Position     *Position `json:"position"`
	DiscussionID string    `json:"in_reply_to_discussion_id"`
	Resolves     bool      `json:"resolve_discussion"`
}

// Drafts returns everyone's.
func (m *MergeRequest) Drafts() []Draft {
	defer m.s.lock()()
	var all []Draft
	for _, d := range m.drafts {
		all = append(all, *d)
	}
	return all
}

// StartDraft writes one in the browser. The zero Place is the merge request as a whole.
func (m *MergeRequest) StartDraft(login string, at Place, body string) {
	defer m.s.lock()()
	m.drafts = append(m.drafts, &Draft{ID: m.s.newID(), Author: login, Body: body, Position: m.position(at)})
}

func (c *call) ownDrafts() []*Draft {
	return fakehost.Filter(c.mr.drafts, func(d *Draft) bool { return d.Author == c.login })
}

// draftObject gives a draft without a position one that is all null, as GitLab does.
func (c *call) draftObject(d *Draft) object {
	var position any = d.Position
	if d.Position == nil {
		position = object{"base_sha": nil, "start_sha": nil, "head_sha": nil, "old_path": nil, "new_path": nil, "position_type": "text"}
	}
	return object{
		"id": d.ID, "author_id": c.userID(d.Author), "merge_request_id": c.mr.id, "note": d.Body, "position": position,
		"discussion_id": orNull(d.DiscussionID), "resolve_discussion": d.Resolves, "commit_id": nil,
	}
}

// listDrafts has no pages.
func (c *call) listDrafts() { c.reply(http.StatusOK, fakehost.Objects(c.ownDrafts(), c.draftObject)) }

// createDraft does not look at the diff.
func (c *call) createDraft() {
	draft := &Draft{ID: c.newID(), Author: c.login}
	c.decode(draft)
	thread := c.mr.discussion(draft.DiscussionID)
	answered := slices.ContainsFunc(c.ownDrafts(), func(d *Draft) bool { return d.DiscussionID == draft.DiscussionID })
	switch {
	case draft.Position.malformed() != "":
		c.reply(http.StatusBadRequest, object{"error": draft.Position.malformed()})
	case draft.DiscussionID != "" && thread == nil:
		c.refuse(http.StatusBadRequest, object{"base": []string{"Thread to reply to cannot be found"}})
	case draft.DiscussionID != "" && answered:
		c.refuse(http.StatusBadRequest, object{"author_id": []string{"has already been taken"}})
	case draft.Resolves && (thread == nil || !c.mayResolve(thread)):
		c.refuse(http.StatusBadRequest, object{"base": []string{"User is not allowed to resolve thread"}})
	case c.admitBody(draft.Body):
		c.mr.drafts = append(c.mr.drafts, draft)
		c.mr.noteReviewState(c.login, "review_started")
		c.reply(http.StatusCreated, c.draftObject(draft))
	}
}

// ownDraft is nil once it has answered.
func (c *call) ownDraft() *Draft {
	for _, d := range c.ownDrafts() {
		if d.ID == c.pathID("draft_note_id") {
			return d
		}
	}
	c.notFound()
	return nil
}

// updateDraft erases the position unless it is sent again.
func (c *call) updateDraft() {
	var input Draft
	c.decode(&input)
	if d := c.ownDraft(); d != nil && c.admitBody(input.Body) {
		d.Body = input.Body
		d.Position = input.Position
		c.reply(http.StatusOK, c.draftObject(d))
	}
}

func (c *call) deleteDraft() {
	if d := c.ownDraft(); d != nil {
		c.mr.drafts = fakehost.Filter(c.mr.drafts, func(other *Draft) bool { return other != d })
		c.w.WriteHeader(http.StatusNoContent)
	}
}

// publishDrafts takes all the user's, one by one, and deletes them only at the end.
func (c *call) publishDrafts() {
	var done []*Draft
	for _, d := range c.ownDrafts() {
		if c.rules.Poison != nil && c.rules.Poison(d.Body) {
			c.refuse(http.StatusInternalServerError, "500 Internal Server Error")
			return
		}
		if published := c.publish(d); published || !c.rules.KeepsBadDrafts {
			done = append(done, d)
		}
	}
	c.mr.drafts = fakehost.Filter(c.mr.drafts, func(d *Draft) bool { return !slices.Contains(done, d) })
	if len(done) > 0 {
		c.mr.noteReviewState(c.login, "reviewed")
	}
	c.w.WriteHeader(http.StatusNoContent)
}

func (c *call) publish(d *Draft) bool {
	thread := c.mr.discussion(d.DiscussionID)
	switch {
	case d.Position != nil && !c.mr.inDiff(d.Position, d.Body), d.DiscussionID != "" && thread == nil:
		return false
	case thread == nil:
		c.mr.addDiscussion(d.Position, c.login, c.runQuickActions(d.Body))
	default:
		thread.Individual = false
		c.mr.addNote(thread, c.login, c.runQuickActions(d.Body))
		if !d.Resolves { // which reopens it
			thread.ResolvedBy = ""
		} else if thread.ResolvedBy == "" {
			thread.ResolvedBy = c.login
		}
	}
	c.noted = append(c.noted, time.Now())
	return true
}
