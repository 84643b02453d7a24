package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

func newAddCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add [TARGET] [--path P [--line N]] --body T",
		Short: "Add your own comment to the pending review",
		Long:  "Add your own comment: on lines of any file, changed or not, on a changed file, or on the whole change. On a pull request, lines count at the head that you last saw.",
		Example: `  gh grippy add 482 --path pay/retry.go --line 59 --body "resp is nil when send fails" --severity high
  gh grippy add --path pay/retry.go --start-line 58 --line 60 --body "Not needed" --suggest ""
  gh grippy add --body "This needs a line in the changelog"`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	place := addPlaceFlags(cmd)
	remark := addRemarkFlags(cmd)
	cmd.RunE = target.run(app.AsSeen, func(ctx context.Context, s *app.Session) error {
		at, err := place.resolve(ctx, s)
		if err != nil {
			return err
		}
		var comment record.Remark
		remark.apply(&comment)
		f, _, err := s.Record.Add(ctx, at, comment)
		if err != nil {
			return err
		}
		return out.printFinding(ctx, s, f.ID)
	})
	return cmd
}

// placeFlags say where a comment goes.
type placeFlags struct {
	cmd *cobra.Command
	record.Place
}

func addPlaceFlags(cmd *cobra.Command) *placeFlags {
	p := &placeFlags{cmd: cmd}
	flags := cmd.Flags()
	flags.StringVar(&p.Path, "path", "", "the `file`, from the repository's root; without it, the whole change")
	flags.IntVar(&p.Line, "line", 0, "the line, or the last of a range; without it, the whole file")
	flags.IntVar(&p.StartLine, "start-line", 0, "the first line of a range")
	flags.Func("side", "the `side`: RIGHT (default) for the new code, LEFT for the old", func(value string) error {
		p.Side = model.Side(strings.ToUpper(value))
		return nil
	})
	return p
}

func (p *placeFlags) resolve(ctx context.Context, s *app.Session) (record.Place, error) {
	flags := p.cmd.Flags()
	zeroLine := flags.Changed("line") && p.Line == 0
	zeroStartLine := flags.Changed("start-line") && p.StartLine == 0
	if zeroLine || zeroStartLine {
		return record.Place{}, errors.New("line 0 does not exist: lines count from 1; leave --line out for the whole file")
	}
	if flags.Changed("path") && p.Path == "" {
		return record.Place{}, errors.New("--path is empty; name a file, or leave it out for the whole change")
	}
	at := p.Place
	if at.Path != "" {
		at.Path = s.RepositoryPath(ctx, at.Path)
	}
	return at, nil
}

// remarkFlags holds one change for each part of a remark that was given.
type remarkFlags []func(*record.Remark)

func addRemarkFlags(cmd *cobra.Command) *remarkFlags {
	changes := &remarkFlags{}
	text := func(name, usage string, set func(*record.Remark, string)) {
		cmd.Flags().Func(name, usage, func(value string) error {
			*changes = append(*changes, func(r *record.Remark) { set(r, value) })
			return nil
		})
	}
	text("body", "the comment's `text`, in Markdown", func(r *record.Remark, v string) { r.Body = v })
	text("title", "a one-line `title`", func(r *record.Remark, v string) { r.Title = v })
	text("suggest", "`code` to replace the lines with; empty removes them", func(r *record.Remark, v string) { r.Suggestion = &v })
	text("verb", "a `verb` for the agent, such as fix or test", func(r *record.Remark, v string) { r.Verb = v })
	cmd.Flags().Func("severity", "the `severity`: critical, high, medium, low or none", func(value string) error {
		severity, err := record.ParseSeverity(value)
		*changes = append(*changes, func(r *record.Remark) { r.Severity = severity })
		return err
	})
	return changes
}

func (changes *remarkFlags) apply(remark *record.Remark) {
	for _, change := range *changes {
		change(remark)
	}
}
