package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

type changeJSON struct {
	Base  *string    `json:"base"`
	Head  *string    `json:"head"`
	Files []fileJSON `json:"files"`
}

type fileJSON struct {
	Path      string           `json:"path"`
	OldPath   *string          `json:"old_path"`
	Status    model.FileStatus `json:"status"`
	Binary    bool             `json:"binary"`
	Additions int              `json:"additions"`
	Deletions int              `json:"deletions"`
}

func newChangeJSON(change model.Change) changeJSON {
	return changeJSON{orNull(change.Base), orNull(change.Head), each(change.Files, func(f model.File) fileJSON {
		return fileJSON{f.Path, orNull(f.OldPath), f.Status, f.Binary, f.Additions, f.Deletions}
	})}
}

func newDiffCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [TARGET]",
		Short: "Print a change as a patch, or its files as JSON",
		Example: `  gh grippy diff 482 --since-review
  gh grippy diff --staged --jq '.files[].path'`,
	}
	target, out := addTarget(e, cmd), addOutput(e, cmd)
	sinceReview := cmd.Flags().Bool("since-review", false, "only what the author changed since your last review")
	cmd.RunE = target.run((*app.App).OpenSynced, func(ctx context.Context, s *app.Session) error {
		change := s.Change()
		if *sinceReview {
			since, err := s.SinceReview(ctx)
			if err != nil {
				return err
			}
			change = since.Change
		}
		return out.print(newChangeJSON(change), func() error { return printPatch(e, change) })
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
