package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

func newResolveCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "resolve ID",
		Short:   "Queue the resolving of a finding's thread",
		Example: "  gh grippy resolve k3x9pq",
	}
	addThreadAction(e, cmd, model.Resolve, func(ctx context.Context, s *app.Session, id string) (record.Undo, error) {
		return s.Record.SetResolved(ctx, id, true)
	})
	return cmd
}
