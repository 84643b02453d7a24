package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

func emojiName(kind model.ReactionKind) string {
	names := map[model.ReactionKind]string{
		model.ReactThumbsUp: "thumbsup", model.ReactThumbsDown: "thumbsdown", model.ReactLaugh: "smile", model.ReactHooray: "tada",
	}
	return cmp.Or(names[kind], string(kind))
}

// reactions leaves out the emoji that are no ReactionKind.
func (n noteDetails) reactions(viewer string) []model.Reaction {
	var reactions []model.Reaction
	for _, kind := range model.ReactionKinds() {
		var givers []string
		for _, award := range n.AwardEmoji.Nodes {
			if award.Name == emojiName(kind) {
				givers = append(givers, award.User.Username)
			}
		}
		if len(givers) > 0 {
			reactions = append(reactions, model.Reaction{Kind: kind, Mine: slices.Contains(givers, viewer)})
		}
	}
	return reactions
}

// setReaction looks first, since GitLab refuses a second one and takes one off only by its id.
func (c *client) setReaction(ctx context.Context, id address, kind model.ReactionKind, on bool) error {
	viewer, err := c.user(ctx)
	if err != nil {
		return err
	}
	type award struct {
		ID   int64
		Name string
		User user
	}
	route := id.ownRoute() + "/award_emoji"
	awards, err := list[award](ctx, c, route, nil)
	given := slices.IndexFunc(awards, func(a award) bool { return a.Name == emojiName(kind) && a.User.ID == viewer.ID })
	switch {
	case err == nil && on && given < 0:
		return c.api.Send(ctx, http.MethodPost, route, object{"name": emojiName(kind)}, nil)
	case !on && given >= 0:
		return c.api.Send(ctx, http.MethodDelete, fmt.Sprint(route, "/", awards[given].ID), nil, nil)
	}
	return err
}
