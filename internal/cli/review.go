package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
)

type reviewOptions struct {
	env    *env
	target *target
	out    *output
}

func newReviewCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{Use: "review [TARGET]", Short: "Run the checks and the model"}
	o := addReview(e, cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context()) }
	return cmd
}

// addReview adds review's flags. The root command shares them.
func addReview(e *env, cmd *cobra.Command) *reviewOptions {
	addModelFlags(e, cmd)
	return &reviewOptions{env: e, target: addTarget(e, cmd), out: addOutput(e, cmd)}
}

// unattended reports whether the flags ask for something other than the workbench.
func (o *reviewOptions) unattended() bool { return o.out.wantsJSON() }

func (o *reviewOptions) run(ctx context.Context) error {
	return o.target.with(ctx, (*app.App).OpenSynced, func(context.Context, *app.Session) error { return nil })
}
