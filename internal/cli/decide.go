package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/model"
)

func newAcceptCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "accept ID...",
		Short: "Put findings into the pending review",
		Long: `Accept findings in the view where you last had them before you. Accepted in a
local view, they are private notes until you accept them on the pull request too.`,
		Example: "  gh grippy accept k3x9pq m2w7hd",
		Args:    cobra.MinimumNArgs(1),
	}
	out := addOutput(e, cmd)
	cmd.RunE = e.run(func(ctx context.Context, a *app.App, ids []string) error {
		return decide(ctx, a, out, model.Accepted, "", ids)
	})
	return cmd
}

func newRejectCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "reject ID...",
		Short:   "Reject findings, in this round and all later ones",
		Example: `  gh grippy reject k3x9pq --reason "the caller checks this"`,
		Args:    cobra.MinimumNArgs(1),
	}
	out := addOutput(e, cmd)
	reason := cmd.Flags().String("reason", "", "why, for your own record")
	cmd.RunE = e.run(func(ctx context.Context, a *app.App, ids []string) error {
		return decide(ctx, a, out, model.Rejected, *reason, ids)
	})
	return cmd
}

func decide(ctx context.Context, a *app.App, out *output, decision model.Decision, reason string, ids []string) error {
	findings, err := a.Decide(ctx, decision, reason, ids...)
	if err != nil {
		return err
	}
	return out.print(report.NewFindings(findings), func() error { return out.env.printFindings(findings) })
}
