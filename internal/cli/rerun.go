package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
)

func newRerunCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rerun [TARGET]",
		Short: "Run a failed job again",
		Long: `Start a failed job of the pull request's head again, after asking. Without TARGET
it means this branch's pull request.`,
		Example: `  gh grippy rerun 482
  gh grippy rerun 482 --check test --yes`,
	}
	target := addTarget(e, cmd)
	name := cmd.Flags().String("check", "", "the job's `name`, if several have failed")
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask first")
	cmd.RunE = target.runOnRef(func(ctx context.Context, a *app.App, ref model.PullRequestRef) error {
		pr, err := standing.Read(ctx, a, ref)
		if err != nil {
			return err
		}
		job, err := chooseJob(pr, *name)
		if err == nil && !*yes {
			err = e.confirm(ctx, fmt.Sprintf("%s: run %s again at %.7s?", ref, job.Name, pr.Head))
		}
		if err == nil {
			err = standing.Rerun(ctx, a, pr, job)
		}
		if err == nil {
			e.tell("%s is running again.", job.Name)
		}
		return err
	})
	return cmd
}

func chooseJob(pr model.PullRequest, name string) (model.Check, error) {
	jobs := standing.FailedJobs(pr)
	named := slices.IndexFunc(jobs, func(c model.Check) bool { return strings.EqualFold(c.Name, name) })
	switch {
	case len(jobs) == 0 && pr.ChecksProblem != "":
		return model.Check{}, fmt.Errorf("%s: %s", pr.Ref, pr.ChecksProblem)
	case len(jobs) == 0:
		return model.Check{}, fmt.Errorf("%s has no failed job that can be run again", pr.Ref)
	case named >= 0:
		return jobs[named], nil
	case name == "" && len(jobs) == 1:
		return jobs[0], nil
	}
	return model.Check{}, fmt.Errorf("name one of the failed jobs with --check: %q", each(jobs, func(c model.Check) string { return c.Name }))
}
