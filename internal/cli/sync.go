package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/model"
)

type syncJSON struct {
	Round     int           `json:"round"`
	Head      *string       `json:"head"`
	Rewritten bool          `json:"history_rewritten"`
	Score     int           `json:"score"`
	Verdict   model.Verdict `json:"verdict"`
	Findings  []findingJSON `json:"findings"`
	Plan      []actionJSON  `json:"plan"`
	Rounds    []roundJSON   `json:"rounds"`
}

// roundJSON has no score or verdict until the round has ended.
type roundJSON struct {
	Round     int            `json:"round"`
	Head      *string        `json:"head"`
	Rewritten bool           `json:"history_rewritten"`
	Score     *int           `json:"score"`
	Verdict   *model.Verdict `json:"verdict"`
}

func newRoundJSON(r model.Round) roundJSON {
	out := roundJSON{Round: r.Number, Head: orNull(r.Head), Rewritten: r.Rewritten}
	if r.Ended() {
		out.Score, out.Verdict = &r.Score, orNull(r.Verdict)
	}
	return out
}

func newSyncCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sync [TARGET]",
		Short: "Bring findings up to the latest push",
		Long: `Fetch the change, move every finding and draft to its code, run the built-in
checks and set each status. It calls no model and writes nothing to GitHub.`,
		Example: `  gh grippy sync 482
  gh grippy sync --jq '.findings[] | select(.status == "unverified") | .id'`,
	}
	target, out := addTarget(e, cmd), addOutput(e, cmd)
	cmd.RunE = target.run((*app.App).OpenSynced, func(ctx context.Context, s *app.Session) error {
		if err := s.Offline(); err != nil {
			return err
		}
		state, err := s.State(ctx)
		if err != nil {
			return err
		}
		round := state.Round()
		if round.Rewritten {
			e.tell("History was rewritten. Findings were placed from the code that was kept.")
		}
		plan := slices.DeleteFunc(state.Actions, func(a model.Action) bool { return a.Occasion == "" })
		return out.print(syncJSON{
			Round: round.Number, Head: orNull(s.Change().Head), Rewritten: round.Rewritten,
			Score: state.Score, Verdict: state.Verdict,
			Findings: each(state.Findings, newFindingJSON), Rounds: each(state.Rounds, newRoundJSON),
			Plan: each(plan, newActionJSON),
		}, func() error {
			e.tell("%s, round %d: %s.", s.Target().Label, round.Number, app.CountStatuses(state.Findings))
			if waiting := slices.IndexFunc(plan, func(a model.Action) bool { return a.Decision == model.Proposed }); waiting >= 0 {
				e.tell("Replies or reopenings wait for your word: P in the workbench shows them, and `gh grippy %s %s` confirms the first.",
					plan[waiting].Kind, plan[waiting].FindingID)
			}
			return e.printFindings(state.Findings)
		})
	})
	return cmd
}
