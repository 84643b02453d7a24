package fakegitlab

import (
	"net/http"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// An award is an emoji on a note.
type award struct {
	id          int64
	name, login string
}

// Award puts an emoji, by GitLab's name for it, on a note.
func (m *MergeRequest) Award(login string, noteID int64, name string) {
	defer m.s.lock()()
	_, n := m.note(noteID)
	n.awards = append(n.awards, award{m.s.newID(), name, login})
}

func (c *call) awardObject(a award) object {
	return object{"id": a.id, "name": a.name, "user": c.user(a.login)}
}

func (c *call) listAwards() {
	_, n := c.mr.note(c.pathID("note_id"))
	if n == nil {
		c.notFound()
		return
	}
	c.replyPage(fakehost.Objects(n.awards, c.awardObject))
}

// createAward refuses with a 404, as GitLab does.
func (c *call) createAward() {
	var input struct{ Name string }
	c.decode(&input)
	_, n := c.mr.note(c.pathID("note_id"))
	known := []string{"thumbsup", "thumbsdown", "smile", "tada", "confused", "heart", "rocket", "eyes"}
	switch {
	case n == nil:
		c.notFound()
	case !slices.Contains(known, input.Name):
		c.refuse(http.StatusNotFound, "404 Award Emoji Name is not a valid emoji name Not Found")
	case slices.ContainsFunc(n.awards, func(a award) bool { return a.name == input.Name && a.login == c.login }):
		c.refuse(http.StatusNotFound, "404 Award Emoji Name has already been taken Not Found")
	default:
		given := award{c.newID(), input.Name, c.login}
		n.awards = append(n.awards, given)
		c.reply(http.StatusCreated, c.awardObject(given))
	}
}

func (c *call) deleteAward() {
	_, n := c.mr.note(c.pathID("note_id"))
	named := func(a award) bool { return a.id == c.pathID("award_id") && a.login == c.login }
	if n == nil || !slices.ContainsFunc(n.awards, named) {
		c.notFound()
		return
	}
	n.awards = slices.DeleteFunc(n.awards, named)
	c.w.WriteHeader(http.StatusNoContent)
}
