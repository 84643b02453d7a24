package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/cli/go-gh/v2/pkg/text"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

type reviewOptions struct {
	env    *env
	target *target
	out    *output

	failOn   model.Severity
	overview bool
}

func newReviewCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review [TARGET]",
		Short: "Run the checks and the model, and print what they found",
		Long: `Run the built-in checks, have the model read the change, and re-check earlier
findings whose code changed. What the model has read before costs no call.

A file that the model could not read is listed, and the verdict is INCOMPLETE.`,
		Example: `  gh grippy review 482
  gh grippy review --staged --no-model --fail-on high
  gh grippy review --effort deep --jq '.findings[].title'`,
	}
	o := addReview(e, cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context()) }
	return cmd
}

// addReview adds review's flags. The root command shares them.
func addReview(e *env, cmd *cobra.Command) *reviewOptions {
	addModelFlags(e, cmd)
	o := &reviewOptions{env: e, target: addTarget(e, cmd), out: addOutput(e, cmd)}
	cmd.Flags().Func("fail-on", "exit with 3 if an open finding has this `severity` or a higher one", func(value string) (err error) {
		o.failOn, err = app.ParseSeverity(value)
		return err
	})
	cmd.Flags().BoolVar(&o.overview, "overview", false, "also have the model sum up and rate the change")
	return o
}

// unattended reports whether the flags ask for something other than the workbench.
func (o *reviewOptions) unattended() bool { return o.out.wantsJSON() || o.failOn != "" || o.overview }

func (o *reviewOptions) run(ctx context.Context) error {
	return o.target.with(ctx, (*app.App).OpenSynced, o.review)
}

func (o *reviewOptions) review(ctx context.Context, s *app.Session) error {
	result, err := s.Review(ctx, app.ReviewOptions{Progress: o.env.reviewProgress()})
	if err != nil {
		return err
	}
	report := reviewReport{result: result, head: s.Change().Head}
	if o.overview {
		if overview, err := s.Overview(ctx); err != nil {
			o.env.tell("There is no overview: %v", err)
		} else {
			report.overview = &overview
		}
	}
	if report.state, err = s.State(ctx); err != nil {
		return err
	}
	if err := report.print(o.out); err != nil {
		return err
	}
	// No model at hand is a state of affairs. A key that fails is a mistake.
	if errors.Is(result.Unavailable, llm.ErrBadKey) {
		return result.Unavailable
	}
	return o.checkFailOn(report.state.Findings)
}

func (o *reviewOptions) checkFailOn(findings []model.Finding) error {
	count := 0
	for _, f := range findings {
		if o.failOn != "" && f.Open() && f.Severity.Rank() >= o.failOn.Rank() {
			count++
		}
	}
	if count == 0 {
		return nil
	}
	return fmt.Errorf("%w: %s at %s or above", errFailOn, text.Pluralize(count, "open finding"), o.failOn)
}
