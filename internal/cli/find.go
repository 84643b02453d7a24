package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

func newFindCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find [TARGET] --name X [--path P --line N]",
		Short: "Show where a name is defined and used",
		Long: "Show where a name is defined and used at the reviewed commit, whatever is checked out. " +
			"Results go by name; give the place where you saw it, and the likeliest definition comes first.",
		Example: `  gh grippy find 482 --name send --path pay/retry.go --line 59
  gh grippy find --name Client.Close --jq '.uses[] | select(.changed | not)'`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	var query codenav.Query
	side := model.Right
	flags := cmd.Flags()
	flags.StringVar(&query.Name, "name", "", "the `name`, alone or as Type.name")
	flags.StringVar(&query.From.Path, "path", "", "the `file` in which you saw it, from the repository's root")
	flags.IntVar(&query.From.Line, "line", 0, "the line on which you saw it")
	flags.Func("side", "the `side`: RIGHT (default) for the new code, LEFT for the old", func(value string) error {
		side = model.Side(strings.ToUpper(value))
		if side != model.Left && side != model.Right {
			return errors.New("use LEFT or RIGHT")
		}
		return nil
	})
	cobra.CheckErr(cmd.MarkFlagRequired("name"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if flags.Changed("line") && query.From.Line < 1 {
			return fmt.Errorf("line %d does not exist: lines count from 1", query.From.Line)
		}
		return target.with(cmd.Context(), app.AsSeen, func(ctx context.Context, s *app.Session) error {
			found, err := s.Find(ctx, query, side)
			if err != nil {
				return err
			}
			if found.More {
				e.tell("Only the first %d uses are listed.", len(found.Uses))
			}
			return out.print(report.NewFound(found), func() error { return printFound(e, query.Name, found) })
		})
	}
	return cmd
}

func printFound(e *env, name string, found codenav.Result) error {
	var text strings.Builder
	row := func(path string, line int, code, note string) {
		fmt.Fprintf(&text, "  %s:%d: %s%s\n", safetext.Line(path), line, safetext.Line(strings.TrimSpace(code)), note)
	}
	fmt.Fprintf(&text, "Definitions (%d)\n", len(found.Definitions))
	for _, d := range found.Definitions {
		note := ""
		if d.Implements {
			note = "  (implements the first)"
		}
		row(d.Path, d.Line, d.Text, note)
	}
	fmt.Fprintf(&text, "Uses (%d)\n", len(found.Uses))
	for _, use := range found.Uses {
		note := ""
		if use.Changed {
			note = "  (changed)"
		}
		row(use.Path, use.Line, use.Text, note)
	}
	if found.Partial {
		e.tell("Partial: not every file could be searched for %s. Run this in a clone that has the commit.", name)
	}
	e.tell("Results go by name, so some may be namesakes.")
	return e.printText(text.String())
}
