package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

func newExportCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [TARGET]",
		Short: "Print a whole review as Markdown or JSON",
		Long:  "Print every finding, queued action and draft of a review, from the store alone.",
		Example: `  gh grippy export 482 > review.md
  gh grippy export --format json`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	cmd.Flags().Func("format", "the `format`: markdown (default) or json", func(value string) error {
		out.json = strings.EqualFold(value, "json")
		if !out.json && !strings.EqualFold(value, "markdown") {
			return errors.New("use markdown or json")
		}
		return nil
	})
	cmd.RunE = target.run(app.Stored, func(ctx context.Context, s *app.Session) error {
		state, err := s.Record.State(ctx)
		if err != nil {
			return err
		}
		body, err := s.Outbox.Body(ctx)
		if err != nil {
			return err
		}
		value := report.NewExport(s.Target().Label, s.Source.Change(), state, body)
		return out.print(value, func() error { return e.printText(exportMarkdown(s.Target(), state, body)) })
	})
	return cmd
}

func exportMarkdown(target app.Target, state record.State, body string) string {
	blocks := []string{
		"# Review of " + safetext.CodeSpan(target.Label),
		fmt.Sprintf("Round %d, score %d, %s.", state.Round().Number, state.Score, state.Verdict),
	}
	if body != "" {
		blocks = append(blocks, safetext.CloseFence(body))
	}
	for _, f := range state.Findings {
		blocks = append(blocks, exportFinding(f)...)
		for _, action := range state.Actions {
			if action.FindingID == f.ID && action.Decision != model.Rejected {
				blocks = append(blocks, strings.TrimSpace(fmt.Sprintf("Queued %s (%s). %s", action.Kind, action.Decision, safetext.Markdown(action.Body))))
			}
		}
	}
	for _, d := range state.Drafts {
		heading := fmt.Sprintf("## Draft %s", d.Kind)
		if on := cmp.Or(d.FindingID, d.Anchor.Path); on != "" {
			heading += " on " + safetext.CodeSpan(on)
		}
		blocks = append(append(blocks, heading), exportWording(d.Wording, safetext.CloseFence)...)
	}
	return safetext.Block(strings.Join(blocks, "\n\n") + "\n")
}

func exportFinding(f model.Finding) []string {
	facts := []string{string(cmp.Or(f.Severity, "comment")), string(f.Source), string(f.Decision), string(f.Status)}
	if f.Verb != "" {
		facts = append(facts, "verb "+safetext.MarkdownLine(f.Verb))
	}
	if f.Posted() {
		facts = append(facts, "posted "+f.URL())
	}
	blocks := []string{fmt.Sprintf("## %s %s", f.ID, safetext.CodeSpan(where(f))), strings.Join(facts, " · ")}
	// The user's own Markdown stays as they wrote it.
	clean := safetext.Markdown
	if f.Source == model.FromHuman {
		clean = safetext.CloseFence
	}
	blocks = append(blocks, exportWording(f.Wording, clean)...)
	for _, note := range [][2]string{{"Rejected: ", f.Reason}, {"Evidence: ", f.Evidence}} {
		if note[1] != "" {
			blocks = append(blocks, note[0]+safetext.MarkdownLine(note[1]))
		}
	}
	for _, reply := range report.NewFinding(f).Replies {
		author := safetext.CodeSpan(*cmp.Or(reply.Author, new(model.DeletedAccount)))
		blocks = append(blocks, "Reply from "+author+":", safetext.Markdown(reply.Body))
	}
	return blocks
}

func exportWording(w model.Wording, clean func(string) string) []string {
	var blocks []string
	if w.Title != "" {
		blocks = append(blocks, "### "+safetext.MarkdownLine(w.Title))
	}
	if w.Body != "" {
		blocks = append(blocks, clean(w.Body))
	}
	if w.Suggestion != nil {
		blocks = append(blocks, safetext.Fenced("suggestion", *w.Suggestion))
	}
	return blocks
}
