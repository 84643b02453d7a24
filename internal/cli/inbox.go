package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/inbox"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/standing"
)

func newInboxCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inbox",
		Short: "List your pull requests by whose turn it is",
		Long: `List the open pull requests that you wrote, reviewed or are asked to review,
on every host that you use. In a terminal the list appears at once from the
store, and Enter opens one. Anywhere else, and with --json or a filter, it waits
for the hosts. If one does not answer, the rest are listed and the command fails.`,
		Example: `  gh grippy inbox
  gh grippy inbox -R acme/shop --search retry
  gh grippy inbox --prefetch
  gh grippy inbox --jq '.[] | select(.group == "review_requested") | .url'`,
		Args: cobra.NoArgs,
	}
	out := addOutput(e, cmd)
	addModelFlags(e, cmd)
	prefetch := cmd.Flags().Bool("prefetch", false, "sync and review all that waits for you, for use offline")
	var filter inbox.Filter
	cmd.Flags().StringVarP(&filter.Repo, "repo", "R", "", "list only those of this repository, as `[OWNER/]REPO`")
	cmd.Flags().StringVarP(&filter.Text, "search", "S", "", "list only those with these `words` in the title, author, branch or name")
	cmd.RunE = e.run(func(ctx context.Context, a *app.App, _ []string) error {
		printsList := out.wantsJSON() || *prefetch || filter != inbox.Filter{}
		if e.terminal.IsTerminalOutput() && !printsList {
			return e.Inbox(ctx, a)
		}
		listed, err := inbox.Fresh(ctx, a, nil)
		if err != nil {
			return err
		}
		if listed.Hidden != "" {
			e.tell("%s", listed.Hidden)
		}
		failures := listed.Failures
		if *prefetch {
			failures = errors.Join(failures, e.prefetch(ctx, a, listed.Filtered(filter)))
			listed, err = inbox.Stored(ctx, a)
			if err != nil {
				return err
			}
		}
		all := len(listed.Entries)
		listed = listed.Filtered(filter)
		if len(listed.Entries) == 0 && all > 0 && !out.wantsJSON() {
			e.tell("None of the %d in your inbox matches.", all)
			return failures
		}
		return errors.Join(failures, out.print(report.NewInbox(listed), func() error { return e.printInbox(listed) }))
	})
	return cmd
}

func (e *env) prefetch(ctx context.Context, a *app.App, listed inbox.Inbox) error {
	var reviewing func(analysis.ReviewProgress)
	result, err := inbox.Prefetch(ctx, a, listed, inbox.PrefetchOptions{
		Step: func(step inbox.PrefetchStep) {
			reviewing = e.reviewProgress()
			e.tellStep(step.Position, step.Total, step.Doing)
		},
		Review: func(p analysis.ReviewProgress) { reviewing(p) },
	})
	e.tell("%s", result.Summary())
	return err
}

func (e *env) printInbox(listed inbox.Inbox) error {
	if len(listed.Entries) == 0 && listed.Hidden == "" && listed.Failures == nil {
		e.tell("Nothing is waiting for you.")
	}
	header := []string{"TURN", "PULL REQUEST", "TITLE", "SIZE", "CHECKS", "UPDATED", "OPEN"}
	return e.printTable(header, each(listed.Entries, func(entry inbox.Entry) []string {
		open := ""
		if entry.Stored {
			open = strconv.Itoa(entry.OpenFindings)
		}
		title := entry.Title
		if place := standing.Place(entry.Stack, entry.Ref.Number); place != "" && e.terminal.IsTerminalOutput() {
			title = "(" + place + ") " + title
		}
		size := fmt.Sprintf("+%d -%d", entry.Additions, entry.Deletions)
		if !entry.CountsLines() {
			size = text.Pluralize(entry.ChangedFiles, "file")
		}
		return []string{
			string(entry.Group), inbox.Name(entry.Ref), title, size,
			string(entry.Checks), text.RelativeTimeAgo(time.Now(), entry.UpdatedAt), open,
		}
	}))
}
