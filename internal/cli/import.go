package cli

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/cli/go-gh/v2/pkg/text"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/report"
)

func newImportCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import [TARGET] --file FILE",
		Short: "Add a linter's findings from SARIF, rdjson or rdjsonl",
		Long: `Add another tool's results to the findings, to be accepted or rejected like any
others. Importing twice adds nothing. A finding that the same tool no longer
reports is marked addressed.`,
		Example: `  gh grippy import 482 --file results.sarif
  ruff check --output-format sarif | gh grippy import --file -
  ruff check --output-format rdjson one.py | gh grippy import --partial --file -`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	var o analysis.ImportOptions
	flags := cmd.Flags()
	flags.StringVarP(&o.File, "file", "f", "", "the report's `file`, or - for standard input")
	flags.StringVar(&o.Tool, "tool", "", "the tool's `name`, in place of the one in the report")
	flags.BoolVar(&o.All, "all", false, "also take the results outside the change")
	flags.BoolVar(&o.Partial, "partial", false, "the tool read only some files, so mark nothing addressed")
	flags.BoolVar(&o.AllowEmpty, "allow-empty", false, "take empty input for a clean run of --tool, and not for a crash")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case o.File == "":
			return errors.New("name the report with --file FILE, or --file - for standard input")
		case o.File == "-" && target.request.Patch == "-":
			return errors.New("the patch and the report cannot both be on standard input; put one in a file")
		}
		return target.with(cmd.Context(), app.Synced, func(ctx context.Context, s *app.Session) error {
			results, err := analysis.Import(ctx, s, o)
			if err != nil {
				return err
			}
			e.explainImport(results, o)
			return out.print(report.NewImport(results), func() error { return e.printImport(results) })
		})
	}
	return cmd
}

func (e *env) printImport(results []analysis.ImportResult) error {
	header := []string{"TOOL", "ADDED", "KNOWN", "ADDRESSED", "OUTSIDE", "UNPLACED"}
	return e.printTable(header, each(results, func(r analysis.ImportResult) []string {
		return append([]string{cmp.Or(r.Tool, "-")}, each([]int{r.Added, r.Known, r.Addressed, r.Outside, r.Unplaced}, strconv.Itoa)...)
	}))
}

// explainImport says why results were left out, or closed nothing.
func (e *env) explainImport(results []analysis.ImportResult, o analysis.ImportOptions) {
	if len(results) == 0 {
		e.tell("The report is empty. If that means a tool found nothing, pass --tool NAME --allow-empty.")
	}
	for _, r := range results {
		tool := cmp.Or(r.Tool, "the report")
		e.tell("Imported %s from %s.", text.Pluralize(r.Added, "new finding"), tool)
		if r.Outside > 0 {
			e.tell("Left out %s outside the change; --all takes those too.", text.Pluralize(r.Outside, "result"))
		}
		if r.Unplaced > 0 {
			e.tell("Left out %s on a file or line that is not here (%s). Was the report made from this code?",
				text.Pluralize(r.Unplaced, "result"), cmp.Or(r.Example, "no file is named"))
		}
		switch {
		case r.Tool == "":
			e.tell("The report names no tool. With --tool NAME, later imports can mark its findings addressed.")
		case !r.Partial || o.Partial:
		case r.Blank:
			e.tell("Nothing was marked addressed, since a crash also leaves an empty report. If %s ran and found nothing, pass --allow-empty.", tool)
		default:
			e.tell("Nothing was marked addressed, since %s could not read all the code.", tool)
		}
	}
}
