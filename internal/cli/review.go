package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/cli/go-gh/v2/pkg/text"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
	"github.com/gh-grippy/gh-grippy/model"
)

type reviewOptions struct {
	env    *env
	target *target
	out    *output

	failOn   model.Severity
	overview bool
	submit   bool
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
	o.target.takePaths(cmd)
	o.target.feedback = feedbackIfAny
	cmd.Flags().Func("fail-on", "exit with 3 if an open finding has this `severity` or a higher one", func(value string) (err error) {
		o.failOn, err = record.ParseSeverity(value)
		return err
	})
	cmd.Flags().BoolVar(&o.overview, "overview", false, "also have the model sum up and rate the change")
	cmd.Flags().BoolVar(&o.submit, "submit", false, "accept the surest findings and post them, without asking; never approves")
	return o
}

// unattended reports whether the flags ask for something other than the workbench.
func (o *reviewOptions) unattended() bool {
	forScript := o.out.wantsJSON() || o.failOn != ""
	return forScript || o.overview || o.submit
}

func (o *reviewOptions) run(ctx context.Context) error {
	if o.submit && o.env.actor.IsAgent() {
		return o.env.actor.MustBeUser() // before the model's time is spent
	}
	err := o.target.with(ctx, app.Synced, o.review)
	if err != nil && o.submit {
		return o.env.reportConfigError(ctx, o.target.request, err)
	}
	return err
}

func (o *reviewOptions) review(ctx context.Context, s *app.Session) error {
	if o.submit && s.Target().Kind != app.PullRequest {
		return fmt.Errorf("--submit needs a pull request, and %s is not one; give its number", s.Target().Label)
	}
	if o.submit && s.Paths() != nil {
		return errors.New("--submit reviews the whole pull request; leave out the paths, or list what to skip under ignore in " + config.RepositoryFile)
	}
	notes, err := s.ApplyWaivers(ctx)
	if err != nil {
		return err
	}
	o.env.tellList(notes, shortList)
	result, err := analysis.Review(ctx, s, analysis.ReviewOptions{Progress: o.env.reviewProgress()})
	if err != nil {
		return err
	}
	if result.Caveat != "" {
		o.env.tell("%s.", result.Caveat)
	}
	outcome := reviewOutcome{result: result, head: s.Source.Change().Head}
	if o.overview {
		if overview, err := analysis.Summarise(ctx, s, func(llm.Info) {}); err != nil {
			o.env.tell("There is no overview: %v", err)
		} else {
			outcome.overview = &overview
		}
	}
	setupErr := o.setupError(result)
	if o.submit && setupErr == nil {
		setupErr = o.env.submitUnattended(ctx, s, outcome.overview)
	}
	outcome.state, err = s.Record.State(ctx)
	if err != nil {
		return err
	}
	outcome.state.Findings = s.Paths().Findings(outcome.state.Findings)
	if err := outcome.print(o.out); err != nil {
		return err
	}
	o.env.tellList(s.WaiverHints(outcome.state.Findings), shortList)
	return cmp.Or(setupErr, o.checkFailOn(outcome.state.Findings))
}

// setupError picks out what the user set up wrongly. At a terminal, having no
// model is no error, and the verdict shows it. A config.Error may be posted, so
// it says nothing that a server said.
func (o *reviewOptions) setupError(result analysis.ReviewResult) error {
	_, brokenRules := errors.AsType[*config.Error](result.BrokenRules)
	switch {
	case errors.Is(result.Unavailable, llm.ErrBadKey) && o.env.opened.Settings.Provider == provider.Agent:
		return &config.Error{Name: "provider", Problem: "the agent is signed out, or out of quota"}
	case errors.Is(result.Unavailable, llm.ErrBadKey):
		return &config.Error{Name: "provider", Problem: "its key is missing or was refused"}
	case o.submit && errors.Is(result.Unavailable, llm.ErrNoModel):
		return &config.Error{Name: "model", Problem: "the provider has no such model; name one that it has, or none"}
	case o.submit && brokenRules:
		return result.BrokenRules
	}
	return nil
}

func (o *reviewOptions) checkFailOn(findings []model.Finding) error {
	count := 0
	for _, f := range findings {
		counts := f.Open() && f.Source != model.FromThread
		if o.failOn != "" && counts && f.Severity.Rank() >= o.failOn.Rank() {
			count++
		}
	}
	if count == 0 {
		return nil
	}
	return fmt.Errorf("%w: %s at %s or above", errFailOn, text.Pluralize(count, "open finding"), o.failOn)
}
