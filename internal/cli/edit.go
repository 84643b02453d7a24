package cli

import (
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
)

func newEditCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit ID --body T",
		Short: "Rewrite a finding",
		Long: `Rewrite the parts of a finding that you name. Its decision stays as it is, and
the earlier text is kept. If it is posted, the next submit updates the comment.`,
		Example: `  gh grippy edit k3x9pq --body "Check err before deferring Close."
  gh grippy edit k3x9pq --severity low --no-suggestion`,
		Args: cobra.ExactArgs(1),
	}
	out := addOutput(e, cmd)
	remark := addRemarkFlags(cmd)
	dropSuggestion := cmd.Flags().Bool("no-suggestion", false, "drop the suggestion")
	cmd.MarkFlagsOneRequired("body", "title", "suggest", "no-suggestion", "severity", "verb")
	cmd.MarkFlagsMutuallyExclusive("suggest", "no-suggestion")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		return e.withFinding(ctx, args[0], func(s *app.Session, id string) error {
			_, _, err := s.Record.Edit(ctx, id, record.Edit{Change: func(r *record.Remark) {
				remark.apply(r)
				if *dropSuggestion {
					r.Suggestion = nil
				}
			}})
			if err != nil {
				return err
			}
			return out.printFinding(ctx, s, id)
		})
	}
	return cmd
}
