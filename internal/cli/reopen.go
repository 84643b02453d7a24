package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

func newReopenCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "reopen ID",
		Short:   "Queue the reopening of a finding's thread",
		Example: "  gh grippy reopen k3x9pq",
	}
	addThreadAction(e, cmd, model.Reopen, func(ctx context.Context, s *app.Session, id string) (record.Undo, error) {
		return s.Record.SetResolved(ctx, id, false)
	})
	return cmd
}
