package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/model"
)

func newSyncCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sync [TARGET]",
		Short: "Bring findings up to the latest push",
		Long: `Fetch the change, move every finding and draft to its code, run the built-in
checks and set each status. It calls no model and writes nothing to the host.`,
		Example: `  gh grippy sync 482
  gh grippy sync --jq '.findings[] | select(.status == "unverified") | .id'`,
	}
	target := addTarget(e, cmd)
	target.feedback = feedbackIfAny
	out := addOutput(e, cmd)
	cmd.RunE = target.run(app.Synced, func(ctx context.Context, s *app.Session) error {
		if err := s.Offline(); err != nil {
			return err
		}
		state, err := s.Record.State(ctx)
		if err != nil {
			return err
		}
		round := state.Round()
		if round.Rewritten {
			e.tell("History was rewritten. Findings were placed from the code that was kept.")
		}
		plan := slices.DeleteFunc(state.Actions, func(a model.Action) bool { return a.Occasion == "" })
		return out.print(report.NewSync(s.Source.Change().Head, state, plan), func() error {
			e.tell("%s, round %d: %s.", s.Target().Label, round.Number, record.CountStatuses(state.Findings))
			if waiting := slices.IndexFunc(plan, func(a model.Action) bool { return a.Decision == model.Proposed }); waiting >= 0 {
				e.tell("Replies or reopenings wait for your word: %s shows them, and `gh grippy %s %s` confirms the first.",
					shownBy(plan[waiting]), plan[waiting].Kind, plan[waiting].FindingID)
			}
			return e.printFindings(state.Findings)
		})
	})
	return cmd
}

func shownBy(planned model.Action) string {
	if planned.IsAnswer() {
		return "`gh grippy feedback`"
	}
	return "P in the workbench"
}
