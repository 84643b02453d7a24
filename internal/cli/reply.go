package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

func newReplyCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reply ID --body T",
		Short: "Queue a reply on a finding's thread",
		Long:  "Queue a reply for the next submit. Without --body, accept the reply that the plan proposes.",
		Example: `  gh grippy reply k3x9pq --body "Fair enough."
  gh grippy reply k3x9pq --cancel`,
	}
	body := cmd.Flags().String("body", "", "the reply's `text`, in Markdown")
	addThreadAction(e, cmd, model.Reply, func(ctx context.Context, s *app.Session, id string) (record.Undo, error) {
		return s.Record.Reply(ctx, id, *body)
	})
	cmd.MarkFlagsMutuallyExclusive("body", "cancel")
	return cmd
}
