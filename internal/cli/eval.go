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
		Long: `Run the review engine over labelled changes and print precision, recall, F1, the
share of valid anchors, tokens and time. The built-in cases are model-labelled.`,
		Example: `  gh grippy eval --model qwen3.5:9b --baseline
  gh grippy eval --only python/
  gh grippy eval --labels labels.jsonl --clones ~/src`,
		Args: cobra.NoArgs,
	}
	var o analysis.EvalOptions
	addModelFlags(e, cmd)
	out := addOutput(e, cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.Labels, "labels", "", "use the labelled pull requests in this JSON Lines `file`")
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
		out.env.tell("%d cases with %d labelled defects. Guessing one added line in each would give an F1 of %.2f.", r.Cases, r.Engine.Labels, value.ChanceF1)
		return out.env.printTable([]string{"", "PRECISION", "RECALL", "F1", "ANCHORS", "EXPLAINED", "UNREAD", "TOKENS", "TIME"}, rows)
	})
}

func scoreRow(name string, s eval.Score) []string {
	share := func(value float64) string { return fmt.Sprintf("%.2f", value) }
	return []string{
		name, share(s.Precision()), share(s.Recall()), share(s.F1()), share(s.ValidAnchors()),
		fmt.Sprintf("%d/%d", s.Explained, s.Hits), strconv.Itoa(s.Unread),
		strconv.Itoa(s.Cost.Usage.InputTokens + s.Cost.Usage.OutputTokens), s.Took.Round(time.Second).String(),
	}
}
