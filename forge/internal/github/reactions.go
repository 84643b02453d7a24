package github

import (
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

// A reactionGroup is listed for every kind, and has a time only if someone reacted.
// Counts are not read: each is a connection, and those cost quota.
type reactionGroup struct {
	Content          string
	CreatedAt        time.Time
	ViewerHasReacted bool
}

func reactionContent(kind model.ReactionKind) string {
	switch kind {
	case model.ReactThumbsUp:
		return "THUMBS_UP"
	case model.ReactThumbsDown:
		return "THUMBS_DOWN"
	}
	return strings.ToUpper(string(kind))
}

// reactionsOn is nil when no comment has any.
func reactionsOn(comments []commentNode) map[string][]model.Reaction {
	var all map[string][]model.Reaction
	for _, comment := range comments {
		if reactions := comment.reactions(); len(reactions) > 0 {
			if all == nil {
				all = map[string][]model.Reaction{}
			}
			all[comment.ID] = reactions
		}
	}
	return all
}

func (n commentNode) reactions() []model.Reaction {
	var reactions []model.Reaction
	for _, kind := range model.ReactionKinds() {
		for _, group := range n.ReactionGroups {
			used := group.ViewerHasReacted || !group.CreatedAt.IsZero()
			if used && group.Content == reactionContent(kind) {
				reactions = append(reactions, model.Reaction{Kind: kind, Mine: group.ViewerHasReacted})
			}
		}
	}
	return reactions
}
