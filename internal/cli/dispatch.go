package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/cli/go-gh/v2/pkg/text"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/report"
)

type dispatchOptions struct {
	agent.DispatchOptions
	brief             *agent.BriefOptions
	out               *output
	dryRun, yes, last bool
}

func newDispatchCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dispatch [TARGET]",
		Short: "Show the brief, then hand it to your coding agent",
		Long: `Hand the brief to an agent that waits for it, or else to the tmux pane
remembered for this branch, or else to the agent.command setting. A split brief
goes one group per run, and an item goes once unless there is news on it.`,
		Example: `  gh grippy dispatch --pane %3
  gh grippy dispatch 482 --threads --checks --yes`,
	}
	target := addTarget(e, cmd)
	o := &dispatchOptions{brief: addBriefFlags(cmd), out: addOutput(e, cmd)}
	target.feedback = feedbackFor(o.brief)
	flags := cmd.Flags()
	flags.StringVar(&o.Pane, "pane", "", "the tmux `pane` in which your agent runs; none goes back to agent.command")
	flags.IntVar(&o.Group, "group", 0, "the group to send, in place of the next one")
	flags.BoolVar(&o.Again, "again", false, "take in the items that have been sent")
	flags.BoolVar(&o.last, "last", false, "only show what the agent's command printed last time")
	flags.BoolVar(&o.dryRun, "dry-run", false, "show what would go where, and stop")
	flags.BoolVarP(&o.yes, "yes", "y", false, "do not ask first")
	cmd.RunE = target.run(app.Synced, func(ctx context.Context, s *app.Session) error {
		if o.last {
			return printLastOutput(ctx, s, o.out)
		}
		return runDispatch(ctx, e, s, o)
	})
	return cmd
}

func runDispatch(ctx context.Context, e *env, s *app.Session, o *dispatchOptions) error {
	b, err := agent.CompileBrief(ctx, s, *o.brief)
	if err != nil {
		return err
	}
	d, err := agent.PlanDispatch(ctx, s, b, o.DispatchOptions)
	if errors.Is(err, agent.ErrAllSent) && o.Group != 0 { // to name a group is to ask for it
		o.Again = true
		d, err = agent.PlanDispatch(ctx, s, b, o.DispatchOptions)
	}
	if errors.Is(err, agent.ErrAllSent) {
		return fmt.Errorf("there is nothing to dispatch: %w; reply on one to send it anew, or pass --again", err)
	} else if err != nil {
		return err
	}
	what := text.Pluralize(len(d.Brief.Items), "item")
	if d.Groups > 1 {
		what += fmt.Sprintf(" (group %d of %d)", d.Group, d.Groups)
	}
	streams := agent.Streams{In: e.stdin, Out: e.stdout, Err: e.stderr}
	if o.out.wantsJSON() {
		streams.Out = e.stderr
		e.tell("%s", d.Brief.Markdown())
	} else if err := e.printText(d.Brief.Markdown()); err != nil {
		return err
	}

	if d.Warning != "" {
		e.tell("Warning: %s", d.Warning)
	}
	var result agent.Outcome
	outcome := "Would hand %s to %s."
	if !o.dryRun {
		if !o.yes {
			if err := e.confirm(ctx, fmt.Sprintf("Hand %s to %s?", what, d.Agent())); err != nil {
				return err
			}
		}
		result, err = agent.Send(ctx, s, d, streams)
		if err != nil {
			return err
		}
		outcome = "Handed %s to %s. Once the code has changed, `gh grippy` shows what became of each."
	}
	if result.Warning != "" {
		e.tell("Handed %s to %s, but %s\n`gh grippy dispatch --again` tries once more.", what, d.Agent(), result.Warning)
	} else {
		e.tell(outcome, what, d.Agent())
	}
	if !o.dryRun && d.Group < d.Groups {
		e.tell("Run `gh grippy dispatch` again for the next group.")
	}
	value := report.NewDispatch(d, result)
	value.Dispatched = !o.dryRun
	return o.out.print(value, nil)
}

func printLastOutput(ctx context.Context, s *app.Session, out *output) error {
	last, err := agent.ReadOutput(ctx, s)
	if err != nil {
		return err
	}
	return out.print(report.Transcript{Text: last.Text}, func() error {
		if last.Text == "" {
			out.env.tell("No agent's command has printed anything for %s.", s.Target().Label)
			return nil
		}
		return out.env.printText(last.Text + "\n")
	})
}
