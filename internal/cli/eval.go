package cli

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/review/eval"
	"github.com/gh-grippy/gh-grippy/llm"
)

func newEvalCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval",
		Short: "Measure a model on changes with known defects",
		Long: `Run the review engine over labelled changes, each as it is and with its fix. The
paired score is the share of defects that are reported for the right reason, and
no longer once they are fixed. False findings, precision, recall, F1, tokens and
time are printed with it. The built-in cases are model-labelled.`,
		Example: `  gh grippy eval --model qwen3.5:9b --baseline
  gh grippy eval --only python/
  gh grippy eval --labels labels.jsonl --clones ~/src
  gh grippy eval --regressions regressions.json --clones ~/src`,
		Args: cobra.NoArgs,
	}
	var o analysis.EvalOptions
	addModelFlags(e, cmd)
	out := addOutput(e, cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.Labels, "labels", "", "use the labelled pull requests in this JSON Lines `file`")
	flags.StringVar(&o.Regressions, "regressions", "", "use the commits and their fixes in this JSON `file`")
	cmd.MarkFlagsMutuallyExclusive("labels", "regressions")
	flags.StringVar(&o.Clones, "clones", ".", "the `folder` that holds their clones, as OWNER/REPO or REPO")
	flags.StringVar(&o.Only, "only", "", "run only the cases with this `text` in their name")
	flags.BoolVar(&o.Baseline, "baseline", false, "also give the model each whole diff in one plain prompt")
	cmd.RunE = e.run(func(ctx context.Context, a *app.App, _ []string) error {
		o.Starting = func(info llm.Info, name string, number, total int) {
			e.tellStep(number, total, name+", read by "+modelAndPlace(info.Model, info.Host, info.Local))
		}
		result, err := analysis.Eval(ctx, a, o)
		if err != nil {
			return err
		}
		for _, reason := range result.LeftOut {
			e.tell("Left out %s", reason)
		}
		for _, reason := range result.Unpaired {
			e.tell("No pair for %s", reason)
		}
		return printEval(out, result, o.Baseline)
	})
	return cmd
}

func printEval(out *output, r analysis.EvalResult, baseline bool) error {
	value := report.NewEval(r, baseline)
	rows := [][]string{scoreRow("engine", r.Engine), scoreRow("unfolded", r.Unfolded)}
	if baseline {
		rows = append(rows, scoreRow("baseline", r.Baseline))
	}
	return out.print(value, func() error {
		out.env.tell("%d cases with %d labelled defects, %d of them paired with a fix.", r.Cases, r.Engine.Labels, r.Engine.Paired.Pairs)
		out.env.tell("Guessing one added line in each case would give a paired score of 0, and an F1 of %.2f.", value.ChanceF1)
		header := []string{"", "PAIRED", "95% INTERVAL", "FALSE/100", "PRECISION", "RECALL", "F1", "ANCHORS", "EXPLAINED", "UNREAD", "TOKENS", "TIME"}
		return out.env.printTable(header, rows)
	})
}

// scoreRow counts the fixed versions in its last three columns.
func scoreRow(name string, s eval.Score) []string {
	share := func(value float64) string { return fmt.Sprintf("%.2f", value) }
	paired := []string{name, "-", "-"}
	if s.Paired.Pairs > 0 {
		low, high := s.Paired.Interval()
		paired = []string{name, share(s.Paired.Score()), share(low) + "-" + share(high)}
	}
	usage := s.Cost.Usage.Add(s.Paired.Cost.Usage)
	return append(paired,
		fmt.Sprintf("%.1f", s.FalsePer100Lines()), share(s.Precision()), share(s.Recall()), share(s.F1()), share(s.ValidAnchors()),
		fmt.Sprintf("%d/%d", s.Explained, s.Hits), strconv.Itoa(s.Unread+s.Paired.Unread),
		strconv.Itoa(usage.InputTokens+usage.OutputTokens), (s.Took + s.Paired.Took).Round(time.Second).String(),
	)
}
