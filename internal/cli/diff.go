package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/model"
)

func newDiffCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [TARGET]",
		Short: "Print a change as a patch, or its files as JSON",
		Example: `  gh grippy diff 482 --since-review
  gh grippy diff --staged --jq '.files[].path'`,
	}
	target := addTarget(e, cmd)
	target.takePaths(cmd)
	out := addOutput(e, cmd)
	sinceReview := cmd.Flags().Bool("since-review", false, "only what the author changed since your last review")
	target.request.StoredIfSilent = true
	cmd.RunE = target.run(app.Synced, func(ctx context.Context, s *app.Session) error {
		read := s.Source.Excerpt
		if *sinceReview {
			read = s.Record.SinceReview
		}
		part, err := read(ctx)
		if err != nil {
			return err
		}
		shown := part.Change
		shown.Files = s.Paths().Files(shown.Files)
		if !out.wantsJSON() {
			return printPatch(e, shown)
		}
		folded, err := s.FoldsAroundFindings(ctx, part)
		if err != nil {
			return err
		}
		return out.print(report.NewChange(shown, folded, s.ReadingOrder(shown.Files)), nil)
	})
	return cmd
}

func printPatch(e *env, change model.Change) error {
	for _, file := range change.Files {
		if file.Unavailable != "" {
			e.tell("The change to %s is not shown: %s", file.Path, file.Unavailable)
		}
		if err := e.printText(string(diff.Format(file))); err != nil {
			return fmt.Errorf("print the patch: %w", err)
		}
	}
	return nil
}
