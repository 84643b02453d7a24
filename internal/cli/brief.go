package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/brief"
)

func newBriefCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "brief [TARGET]",
		Short: "Compile the pending review into work for a coding agent",
		Example: `  gh grippy brief
  gh grippy brief 482 --threads --checks --json
  gh grippy brief --split && gh grippy brief --move k3x9pq=2`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	options := addBriefFlags(cmd)
	target.feedback = feedbackFor(options)
	addModelFlags(e, cmd)
	flags := cmd.Flags()
	split := flags.Bool("split", false, "have the model propose groups, and keep them")
	join := flags.Bool("join", false, "make the brief one group again")
	moves := flags.StringArray("move", nil, "put an item into a group, as `ID=N`; one past the last starts a new group")
	branches := flags.StringArray("group-branch", nil, "give a group a branch of its own, as `N=NAME`; no name takes it away")
	cmd.MarkFlagsMutuallyExclusive("split", "join")
	target.request.StoredIfSilent = true
	cmd.RunE = target.run(app.Synced, func(ctx context.Context, s *app.Session) error {
		if *join {
			if err := agent.JoinBrief(ctx, s); err != nil {
				return err
			}
		}
		b, err := agent.CompileBrief(ctx, s, *options)
		if err == nil && *split {
			b, err = agent.SplitBrief(ctx, s, b)
		}
		for _, move := range *moves {
			if err == nil {
				b, err = moveInBrief(ctx, s, b, move)
			}
		}
		for _, branch := range *branches {
			if err == nil {
				b, err = setGroupBranch(ctx, s, b, branch)
			}
		}
		if err != nil {
			return err
		}
		return out.print(b, func() error { return e.printText(b.Markdown()) })
	})
	return cmd
}

func addBriefFlags(cmd *cobra.Command) *agent.BriefOptions {
	options := &agent.BriefOptions{}
	cmd.Flags().BoolVar(&options.Threads, "threads", false, "take in the pull request's unresolved threads, review bodies and comments")
	cmd.Flags().BoolVar(&options.Checks, "checks", false, "take in the pull request's failed checks")
	return options
}

func moveInBrief(ctx context.Context, s *app.Session, b brief.Brief, move string) (brief.Brief, error) {
	id, number, _ := strings.Cut(move, "=")
	group, err := strconv.Atoi(number)
	if err != nil {
		return b, fmt.Errorf("--move %q: write it as ID=N, where N is a group's number", move)
	}
	return agent.MoveInBrief(ctx, s, b, strings.ToLower(id), group)
}

func setGroupBranch(ctx context.Context, s *app.Session, b brief.Brief, given string) (brief.Brief, error) {
	number, name, paired := strings.Cut(given, "=")
	group, err := strconv.Atoi(number)
	if err != nil || !paired {
		return b, fmt.Errorf("--group-branch %q: write it as N=NAME, where N is a group's number", given)
	}
	return agent.SetGroupBranch(ctx, s, b, group, name)
}
