package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
)

type mergeOptions struct {
	forge.MergeOptions
	env *env
	out *output
	yes bool
}

func newMergeCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge [TARGET] (--merge | --squash | --rebase)",
		Short: "Merge the pull request as you last saw it",
		Long: `Merge the head that you last saw into the branch that you saw, or add it to that
branch's merge queue. It names what blocks, and asks first. After a push or a
change of base it refuses until you have looked again. Without TARGET it means
this branch's pull request.`,
		Example: `  gh grippy merge 482 --squash
  gh grippy merge 482 --rebase --auto --yes`,
	}
	target := addTarget(e, cmd)
	o := &mergeOptions{env: e, out: addOutput(e, cmd)}
	flags := cmd.Flags()
	methods := map[model.MergeMethod]*bool{
		model.MergeCommit: flags.Bool("merge", false, "make a merge commit"),
		model.MergeSquash: flags.Bool("squash", false, "squash the commits into one"),
		model.MergeRebase: flags.Bool("rebase", false, "rebase the commits on to the base"),
	}
	cmd.MarkFlagsMutuallyExclusive("merge", "squash", "rebase")
	flags.BoolVar(&o.Auto, "auto", false, "have the host merge once nothing blocks")
	flags.BoolVarP(&o.yes, "yes", "y", false, "do not ask first")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		for method, chosen := range methods {
			if *chosen {
				o.Method = method
				return nil
			}
		}
		return errors.New("say how to merge: --merge, --squash or --rebase")
	}
	cmd.RunE = target.runOnRef(o.run)
	return cmd
}

func (o *mergeOptions) run(ctx context.Context, a *app.App, ref model.PullRequestRef) error {
	prospect, err := standing.Survey(ctx, a, ref)
	if err != nil {
		return fmt.Errorf("not merged: %w", err)
	}
	plan := prospect.Plan(o.MergeOptions)
	if plan.Done == "" && plan.PullRequest.Open() {
		for _, blocker := range standing.Blockers(plan.PullRequest) {
			o.env.tell("Blocked: %s", safetext.Line(blocker))
		}
		for _, note := range plan.Notes {
			o.env.tell("Note: %s", safetext.Line(note))
		}
	}
	if sends := plan.Refusal == nil && plan.Done == ""; sends && !o.yes {
		if err := o.env.confirm(ctx, plan.Question); err != nil {
			return err
		}
	}
	outcome, err := standing.Merge(ctx, a, plan)
	switch {
	case err != nil && ctx.Err() != nil:
		return fmt.Errorf("%w; it may have been merged all the same, which `gh grippy status %s` tells", app.ErrCancelled, hosts.Argument(ref))
	case errors.Is(err, standing.ErrNotSeen):
		return fmt.Errorf("%w\nRead it with `gh grippy %s` or `gh grippy diff %[2]s`, then merge again", err, hosts.Argument(ref))
	case errors.Is(err, standing.ErrCanWait):
		return fmt.Errorf("%w\nWith --auto it merges once nothing blocks it", err)
	case err != nil:
		return err
	}
	o.env.tell("%s", plan.Report(outcome))
	return o.out.print(report.NewMerge(plan, outcome), nil)
}
