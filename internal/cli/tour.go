package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

func newTourCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tour [TARGET]",
		Short: "Print the tour of a change",
		Long: `Print the author's tour, from ` + brief.TourFile + ` or the pull request's description.
A tour that you load or generate stands in for it until the author writes a new one.`,
		Example: `  gh grippy tour 482
  gh grippy tour --generate`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	addModelFlags(e, cmd)
	generate := cmd.Flags().Bool("generate", false, "have the model make a tour")
	file := cmd.Flags().String("file", "", "load the tour from a `file`, or - for standard input")
	cmd.MarkFlagsMutuallyExclusive("generate", "file")
	target.request.StoredIfSilent = true
	cmd.RunE = target.run(app.Synced, func(ctx context.Context, s *app.Session) (err error) {
		var tour agent.Tour
		switch {
		case *generate:
			tour, err = agent.GenerateTour(ctx, s)
		case *file != "":
			tour, err = loadTour(ctx, e, s, *file)
		default:
			tour, err = agent.CurrentTour(ctx, s)
		}
		if err != nil {
			return err
		}
		if len(tour.Stops) == 0 {
			e.tell("%s has no tour. `gh grippy tour --generate` has the model make one.", s.Target().Label)
		}
		return out.print(report.NewTour(tour), func() error { return e.printText(tourText(tour)) })
	})
	return cmd
}

func loadTour(ctx context.Context, e *env, s *app.Session, file string) (agent.Tour, error) {
	input, name, err := app.OpenInput(e.input(ctx), file)
	if err != nil {
		return agent.Tour{}, err
	}
	defer input.Close()
	return agent.LoadTour(ctx, s, name, input)
}

func tourText(tour agent.Tour) string {
	if len(tour.Stops) == 0 {
		return ""
	}
	var out strings.Builder
	fmt.Fprintln(&out, tour.Credit())
	for i, stop := range tour.Stops {
		at := stop.Anchor
		at.Path = stop.Path
		fmt.Fprintf(&out, "\n%s\n", strings.TrimSpace(fmt.Sprintf("%d. %s  %s", i+1, at.Where(), stop.Title)))
		for _, part := range [][2]string{{"Why", stop.Why}, {"Risk", stop.Risk}, {"Not placed", stop.Problem}} {
			if part[1] != "" {
				fmt.Fprintf(&out, "   %s: %s\n", part[0], strings.ReplaceAll(strings.TrimSpace(part[1]), "\n", "\n   "))
			}
		}
	}
	return safetext.Block(out.String())
}
