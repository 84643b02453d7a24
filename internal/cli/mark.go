package cli

import (
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
)

func newMarkCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mark ID STATUS",
		Short: "Say what became of a finding",
		Long: `Set a finding's status on your own word, which stands until its code changes.
STATUS is addressed (or fixed), persists, disputed, obsolete, unverified or new.
On a pull request the plan for its thread follows from it.

An agent can only claim that it is fixed. The finding is then unverified until
the evidence or you agree.`,
		Example: `  gh grippy mark k3x9pq addressed
  gh grippy mark k3x9pq fixed --as claude --body "Close now follows the check of err."`,
		Args: cobra.ExactArgs(2),
	}
	out := addOutput(e, cmd)
	body := cmd.Flags().String("body", "", "what was done, as `text` that stays on this machine")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		status, err := record.ParseStatus(args[1])
		if err != nil {
			return err
		}
		err = e.withFinding(ctx, args[0], func(s *app.Session, id string) error { return agent.Mark(ctx, s, id, status, *body) })
		if err != nil {
			return err
		}
		// Opened anew, since a claim may have moved it to the agent's edits.
		return e.withFinding(ctx, args[0], func(s *app.Session, id string) error { return out.printFinding(ctx, s, id) })
	}
	return cmd
}
