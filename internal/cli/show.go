package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

func newShowCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show ID",
		Short: "Show one finding with its code and its replies",
		Example: `  gh grippy show k3x9pq
  gh grippy show k3x9pq --jq '.replies[-1].body'`,
		Args: cobra.ExactArgs(1),
	}
	out := addOutput(e, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		return e.withFinding(ctx, args[0], func(s *app.Session, id string) error {
			shown, err := agent.Show(ctx, s, id)
			if err != nil {
				return err
			}
			return out.print(report.NewShown(shown), func() error { return e.printText(shownText(shown)) })
		})
	}
	return cmd
}

func shownText(shown agent.Shown) string {
	f := shown.Finding
	value := report.NewShown(shown)
	var text strings.Builder
	// Indented, nobody's words can pass for a heading and so for someone else's.
	block := func(heading, body string) {
		fmt.Fprintf(&text, "\n%s\n", safetext.Line(heading))
		for line := range strings.Lines(body) {
			fmt.Fprintf(&text, "    %s\n", strings.TrimRight(line, "\r\n"))
		}
	}
	fmt.Fprintf(&text, "%s  %s  %s, %s, %s\n", f.ID, cmp.Or(f.Severity, "-"), safetext.Line(where(f)), decisionLabel(f), f.Status)
	if f.Evidence != "" {
		fmt.Fprintln(&text, safetext.Line(f.Evidence))
	}
	author := cmp.Or(f.Origin, string(f.Source))
	if f.Source == model.FromHuman {
		author = "the user"
	}
	block("From "+author+":", strings.TrimSpace(f.Title+"\n\n"+f.Body))
	if shown.Withheld != "" {
		block("The code is not shown: "+shown.Withheld+".", "")
	}
	for _, part := range []struct {
		heading string
		text    *string
	}{{"Code:", value.Code}, {"Suggested in its place:", f.Suggestion}, {"Changed since:", value.Changes}} {
		if part.text != nil {
			block(part.heading, cmp.Or(*part.text, "(nothing)"))
		}
	}
	for _, reply := range value.Replies {
		if !reply.Local {
			block(*cmp.Or(reply.Author, new(model.DeletedAccount))+" replied on the thread:", reply.Body)
		}
	}
	for _, reply := range f.LocalReplies {
		if reply.Claim {
			block(reply.Agent+" says that it is fixed:", reply.Body)
		} else {
			block(cmp.Or(reply.Agent, "The user")+" replied:", reply.Body)
		}
	}
	return safetext.Block(text.String())
}
