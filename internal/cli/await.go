package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
)

func newAwaitCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "await [TARGET]",
		Short: "For an agent: ask the user for a review, and print their brief",
		Long: `Wait until the user dispatches a brief, and print it. Inside tmux this opens the
workbench in a pane. The exit code is 2 if they leave without one, or time runs out.`,
		Example: "  gh grippy await --as claude --timeout 9m",
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	options := agent.AwaitOptions{Tell: func(news string) { e.tell("%s", news) }}
	cmd.Flags().DurationVar(&options.Timeout, "timeout", 0, "give up after this long, such as 90s or 10m")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case options.Timeout <= 0 && cmd.Flags().Changed("timeout"):
			return errors.New("--timeout must be above zero; leave it out to wait without a limit")
		case target.request.Patch == "-":
			return errors.New("the user's workbench cannot read this standard input; save the patch, and give --patch its file")
		}
		e.actor = cmp.Or(e.actor, agent.Unnamed)
		return target.with(cmd.Context(), app.Synced, func(ctx context.Context, s *app.Session) error {
			b, err := agent.Await(ctx, s, options)
			if err != nil {
				return err
			}
			return out.print(b, func() error { return e.printText(b.Markdown()) })
		})
	}
	return cmd
}
