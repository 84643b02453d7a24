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
		Short: "Print a whole review as Markdown or JSON, or its suggestions as a patch",
		Long: `Print every finding, queued action and draft of a review, from the store alone.

With --format patch, print the accepted suggestions for git apply, against the
code as it is now. One that no longer fits is named and left out.`,
		Example: `  gh grippy export 482 > review.md
  gh grippy export --format json
  gh grippy export --format patch | git apply`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	asPatch := false
	cmd.Flags().Func("format", "the `format`: markdown (default), json or patch", func(value string) error {
		asPatch = strings.EqualFold(value, "patch")
		out.json = strings.EqualFold(value, "json")
		if !out.json && !asPatch && !strings.EqualFold(value, "markdown") {
			return errors.New("use markdown, json or patch")
		}
		return nil
	})
	exportReview := target.run(app.Stored, func(ctx context.Context, s *app.Session) error {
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
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !asPatch {
			return exportReview(cmd, args)
		}
		if out.wantsJSON() {
			return errors.New("a patch is not JSON; leave out --json and --jq")
		}
		target.request.StoredIfSilent = true
		return target.with(cmd.Context(), app.Unshown, e.exportPatch)
	}
	return cmd
}

func (e *env) exportPatch(ctx context.Context, s *app.Session) error {
	patch, err := s.Record.SuggestionPatch(ctx)
	if err != nil {
		return err
	}
	for _, f := range patch.LeftOut {
		e.tell("Left out %s (%s): %s.", f.ID, safetext.Line(where(f.Finding)), f.Why)
	}
	if patch.Taken+len(patch.LeftOut) == 0 {
		e.tell("No accepted finding has a suggestion. `gh grippy accept ID` takes one, a colleague's too.")
	}
	return printPatch(e, model.Change{Files: patch.Files})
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
	for _, m := range state.Messages {
		blocks = append(blocks, "## Pending "+m.ID(), safetext.CloseFence(m.Text()))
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
