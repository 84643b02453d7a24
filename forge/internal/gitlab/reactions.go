package gitlab

import (
	"cmp"
	"context"
	"slices"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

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
func (c *client) setReaction(ctx context.Context, note address, kind model.ReactionKind, on bool) error {
	user, err := c.user(ctx)
	if err != nil {
		return err
	}
	emoji := c.sdk.AwardEmoji
	awards, err := list(ctx, c, func(page sdk.ListOptions, o option) ([]*sdk.AwardEmoji, *sdk.Response, error) {
		return emoji.ListMergeRequestAwardEmojiOnNote(note.project, note.iid, note.number(), &sdk.ListAwardEmojiOptions{ListOptions: page}, o)
	})
	given := slices.IndexFunc(awards, func(a *sdk.AwardEmoji) bool { return a.Name == emojiName(kind) && a.User.ID == user.ID })
	switch {
	case err != nil:
	case on && given < 0:
		_, err = write(ctx, c, func(o option) (*sdk.AwardEmoji, *sdk.Response, error) {
			return emoji.CreateMergeRequestAwardEmojiOnNote(note.project, note.iid, note.number(), &sdk.CreateAwardEmojiOptions{Name: emojiName(kind)}, o)
		})
	case !on && given >= 0:
		err = c.do(ctx, func(o option) (*sdk.Response, error) {
			return emoji.DeleteMergeRequestAwardEmojiOnNote(note.project, note.iid, note.number(), awards[given].ID, o)
		})
	}
	return err
}
