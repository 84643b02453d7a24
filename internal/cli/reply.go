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
		Short: "Reply on a finding, to its thread or to your agent",
		Long: `Queue a reply for the next submit. Without --body, accept the reply that the plan proposes.

A reply stays on this machine, and goes into the next brief, if the finding has
no thread, if an agent writes it, or with --local.`,
		Example: `  gh grippy reply k3x9pq --body "Fair enough."
  gh grippy reply k3x9pq --local --body "Use the helper in pay/send.go."
  gh grippy reply k3x9pq --cancel`,
	}
	body := cmd.Flags().String("body", "", "the reply's `text`, in Markdown")
	local := cmd.Flags().Bool("local", false, "say it to your agent, and never on the thread")
	addThreadAction(e, cmd, model.Reply, func(ctx context.Context, s *app.Session, id string) (record.Undo, error) {
		if *local {
			return s.Record.ReplyLocally(ctx, id, *body)
		}
		return s.Record.Reply(ctx, id, *body)
	})
	cmd.MarkFlagsMutuallyExclusive("body", "cancel")
	cmd.MarkFlagsMutuallyExclusive("local", "cancel")
	return cmd
}
