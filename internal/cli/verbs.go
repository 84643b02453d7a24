package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/report"
)

func newVerbsCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verbs [TARGET]",
		Short: "List the verbs that a comment can have",
		Long:  "List the bundled verbs, with your own and those of the target's repository.",
		Example: `  gh grippy verbs
  gh grippy add --path pay/retry.go --line 59 --verb test`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	target.request.StoredIfSilent = true
	cmd.RunE = target.run(app.Listed, func(_ context.Context, s *app.Session) error {
		pack, err := s.Verbs()
		if err != nil {
			return err
		}
		verbs := report.NewVerbs(pack.Verbs, pack.Workflows)
		return out.print(verbs, func() error {
			return e.printTable([]string{"", "TAG", "LABEL", "INSTRUCTION"}, each(verbs, func(v report.Verb) []string {
				return []string{v.Emoji, "#" + v.Tag, v.Label, v.Instruction}
			}))
		})
	})
	return cmd
}
