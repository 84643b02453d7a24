package fakegithub

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// A Reaction is one person's emoji on a comment. Content is as GitHub's THUMBS_UP.
type Reaction struct{ Login, Content string }

// React puts a reaction on a comment of any kind, or on a review.
func (p *PullRequest) React(login, commentID, content string) {
	defer p.s.lock()()
	p.s.setReaction(commentID, Reaction{login, content}, true)
}

// Reactions returns those on a comment, oldest first.
func (p *PullRequest) Reactions(commentID string) []Reaction {
	defer p.s.lock()()
	return slices.Clone(p.s.reactions[commentID])
}

func (s *Server) setReaction(id string, reaction Reaction, on bool) {
	s.reactions[id] = fakehost.Filter(s.reactions[id], func(other Reaction) bool { return other != reaction })
	if on {
		s.reactions[id] = append(s.reactions[id], reaction)
	}
}

func (c *call) react(on bool) resolver {
	return func(input arguments) any {
		id := input.text("subjectId")
		kind, _, _ := strings.Cut(id, "_")
		if _, ok := c.find(kind, id); !ok || kind == "PRRT" {
			return noNode(id)
		}
		c.setReaction(id, Reaction{c.login, input.text("content")}, on)
		return object{}
	}
}

// reactionGroups lists every kind, used or not.
func (c *call) reactionGroups(comment *Comment) []any {
	var groups []any
	for _, content := range served().Types["ReactionContent"].EnumValues {
		given := fakehost.Filter(c.reactions[comment.ID], func(r Reaction) bool { return r.Content == content.Name })
		group := object{"content": content.Name, "createdAt": nil, "viewerHasReacted": slices.Contains(given, Reaction{c.login, content.Name})}
		if len(given) > 0 {
			group["createdAt"] = comment.created
		}
		groups = append(groups, group)
	}
	return groups
}
