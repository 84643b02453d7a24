package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/report"
)

func newRequestReviewCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "request-review [TARGET]",
		Short: "Queue a request for earlier reviewers to review again",
		Long: `Ask again, with the next submit, everyone who has reviewed and not approved, or
those named by --reviewer. Without TARGET it means this branch's pull request.`,
		Example: `  gh grippy request-review && gh grippy submit
  gh grippy request-review 482 --reviewer octocat
  gh grippy request-review --cancel`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	names := cmd.Flags().StringSlice("reviewer", nil, "ask only this `login`; may be repeated")
	cancel := cmd.Flags().Bool("cancel", false, "take the requests out of the pending review")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return target.onPullRequest(cmd.Context(), func(ctx context.Context, s *app.Session) (err error) {
			if *cancel {
				err = s.Record.CancelRequests(ctx, *names...)
			} else {
				err = queueRequests(ctx, s, *names)
			}
			if err != nil {
				return err
			}
			state, err := s.Record.State(ctx)
			if err != nil {
				return err
			}
			queued := report.NewReviewRequests(state.Requests)
			if len(queued.Reviewers) == 0 {
				e.tell("The next submit asks nobody for a review.")
			} else {
				e.tell("The next `gh grippy submit` asks %s to review again.", strings.Join(queued.Reviewers, ", "))
			}
			return out.print(queued, nil)
		})
	}
	return cmd
}

// queueRequests goes by the reviews that are there now or, offline, by those last read.
func queueRequests(ctx context.Context, s *app.Session, names []string) error {
	fresh, err := s.Reopen(ctx)
	if err == nil {
		defer fresh.Close()
		_, err = fresh.Sync(ctx)
	}
	if err != nil && !hosts.Unreachable(err) {
		return err
	}
	_, err = s.Record.RequestReviews(ctx, names...)
	return err
}
