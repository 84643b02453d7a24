package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
)

func newStatusCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [TARGET]",
		Short: "Say where a pull request stands",
		Long: `Print what blocks the merge, the checks, each reviewer's verdict, the labels, the
linked issues and the stack. Without TARGET it means this branch's pull request.
It reads no code, so it does not count as seeing a new head.`,
		Example: `  gh grippy status 482
  gh grippy status --jq '.blockers[]'`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	cmd.RunE = target.runOnRef(func(ctx context.Context, a *app.App, ref model.PullRequestRef) error {
		pr, err := standing.Read(ctx, a, ref)
		if hosts.Unreachable(err) {
			pr, err = e.storedStanding(ctx, a, ref, err)
		}
		if err != nil {
			return err
		}
		if pr.ChecksProblem != "" {
			e.tell("%s", pr.ChecksProblem)
		}
		return out.print(report.NewStatus(pr), func() error { return e.printText(describeStatus(pr)) })
	})
	return cmd
}

// runOnRef returns the RunE of a command that works on a pull request without opening it.
func (t *target) runOnRef(work func(context.Context, *app.App, model.PullRequestRef) error) func(*cobra.Command, []string) error {
	return t.env.run(func(ctx context.Context, a *app.App, _ []string) error {
		ref, err := a.PullRequestRef(ctx, t.request)
		if err != nil {
			return adviseOutsideClone(err)
		}
		return work(ctx, a, ref)
	})
}

func (e *env) storedStanding(ctx context.Context, a *app.App, ref model.PullRequestRef, cause error) (model.PullRequest, error) {
	pr, err := standing.Stored(ctx, a, ref)
	if err != nil {
		return pr, cause
	}
	e.tell("This is %s as it was %s (%v).", ref, text.RelativeTimeAgo(time.Now(), pr.FetchedAt), cause)
	return pr, nil
}

func describeStatus(pr model.PullRequest) string {
	lines := []string{
		fmt.Sprintf("%s  %s", pr.Ref, pr.Title),
		fmt.Sprintf("%s · %s → %s · %.7s", strings.ToLower(pr.State), pr.HeadBranch, pr.BaseBranch, pr.Head),
		"",
	}
	for _, section := range standing.Describe(pr) {
		heading := section.Heading
		for _, line := range section.Lines {
			lines = append(lines, fmt.Sprintf("%-11s%s", heading, line.Text))
			heading = ""
		}
	}
	return strings.Join(each(lines, safetext.Line), "\n") + "\n"
}
