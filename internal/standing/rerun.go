package standing

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/model"
)

// FailedJobs lists the failed checks that can be run again.
func FailedJobs(pr model.PullRequest) []model.Check {
	return slices.DeleteFunc(slices.Clone(pr.Checks), func(c model.Check) bool { return c.State != model.CheckFailed || c.Job == "" })
}

// Rerun starts a failed job again. It asks the host once, and after a lost reply
// looks whether the job has been replaced.
func Rerun(ctx context.Context, a *app.App, pr model.PullRequest, check model.Check) error {
	if err := a.Actor.MustBeUser(); err != nil {
		return err
	}
	client, err := a.Hosts.Client(pr.Ref.Repository.Host)
	if err != nil {
		return err
	}
	failure := client.Rerun(ctx, pr.Ref.Repository, check)
	if failure == nil {
		return nil
	}
	if errors.Is(failure, forge.ErrOutcomeUnknown) {
		now, err := client.Checks(ctx, pr)
		if err == nil && slices.ContainsFunc(now, func(c model.Check) bool { return c.Name == check.Name && c.Job != check.Job }) {
			return nil
		}
	}
	return fmt.Errorf("run %s again: %w", check.Name, failure)
}
