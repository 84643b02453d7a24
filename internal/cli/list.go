package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/model"
)

func newListCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [TARGET]",
		Short: "List every stored finding, rejected and closed ones too",
		Long:  "List every finding as of the last sync or review. It reads the store alone.",
		Example: `  gh grippy list 482 --open
  gh grippy list --jq '.[] | select(.decision == "proposed") | .id'`,
	}
	target := addTarget(e, cmd)
	target.takePaths(cmd)
	out := addOutput(e, cmd)
	open := cmd.Flags().Bool("open", false, "leave out the rejected and the closed")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var findings []model.Finding
		err := target.with(cmd.Context(), app.Stored, func(ctx context.Context, s *app.Session) error {
			state, err := s.Record.State(ctx)
			if err != nil {
				return err
			}
			findings = slices.DeleteFunc(s.Paths().Findings(state.Findings), func(f model.Finding) bool { return *open && !f.Open() })
			return s.Record.Focus(ctx)
		})
		if errors.Is(err, app.ErrNothingStored) {
			e.tell("No findings: %v. `gh grippy review` on it looks for some.", err)
		} else if err != nil {
			return err
		}
		return out.print(report.NewFindings(findings), func() error { return e.printFindings(findings) })
	}
	return cmd
}
