package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/report"
)

func newForgetCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "forget [TARGET]",
		Short: "Remove a review and the code kept for it",
		Long: `Remove a review from this machine. A branch and its pull request share one review,
so both go. Nothing changes on the host. It asks first if anything is unsent.`,
		Example: `  gh grippy forget 482
  gh grippy forget main...feature --yes`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask first")
	cmd.RunE = e.run(func(ctx context.Context, a *app.App, _ []string) error {
		forgotten, err := a.Forget(ctx, target.request, func(unsent string) error {
			if *yes {
				return nil
			}
			return e.confirm(ctx, fmt.Sprintf("This review holds %s. Forget it all the same?", unsent))
		})
		if err != nil {
			return err
		}
		e.tell("Forgot %s.", forgotten.Label)
		return out.print(report.Forgotten{Target: forgotten.Label}, nil)
	})
	return cmd
}
