package general

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/app"
)

// basics is the dozen rows of help that a review needs.
func (f feature) basics() []topic {
	row := func(does string, actions ...string) entry {
		for i, action := range actions {
			actions[i] = f.w.Keys.Key(action)
		}
		return entry{strings.Join(actions, " "), does}
	}
	finish := row("preview your review, then submit it", "submit")
	if f.w.Session.Target().Kind != app.PullRequest {
		finish = row("send your comments to a coding agent", "brief")
	}
	return []topic{
		{"Read", []entry{
			row("move down, up", "line-down", "line-up"),
			row("next, previous file", "next-file", "previous-file"),
			row("next, previous finding or comment", "next-finding", "previous-finding"),
			row("look up a name on this line", "look-up"),
			row("mark the file as viewed", "viewed"),
			row("find any other action by name", "palette"),
		}},
		{"Review", []entry{
			row("comment on this line", "comment"),
			row("accept, edit, reject a finding", "accept", "edit", "reject"),
			row("reply to, resolve a thread", "reply", "resolve"),
			row("undo", "undo"),
			finish,
			row("quit; everything is kept", "quit"),
		}},
	}
}
