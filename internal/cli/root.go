package cli

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
)

// commandGroups lists every command, as help and the manual show them.
var commandGroups = []struct {
	title    string
	commands []func(*env) *cobra.Command
}{
	{"Read a change", []func(*env) *cobra.Command{
		newInboxCommand, newDiffCommand, newFindCommand, newReviewCommand, newSyncCommand, newListCommand, newShowCommand,
		newCommentsCommand, newCheckoutCommand,
	}},
	{"Build the review", []func(*env) *cobra.Command{
		newAddCommand, newImportCommand, newAcceptCommand, newRejectCommand, newEditCommand, newMarkCommand,
		newReplyCommand, newResolveCommand, newReopenCommand, newCommentCommand, newReactCommand, newSubmitCommand,
	}},
	{"Get it merged", []func(*env) *cobra.Command{
		newStatusCommand, newRerunCommand, newMergeCommand,
	}},
	{"Work on your own change", []func(*env) *cobra.Command{
		newFeedbackCommand, newRequestReviewCommand,
		newHookCommand, newVerbsCommand, newVoiceCommand, newBriefCommand, newDispatchCommand, newTourCommand, newWatchCommand,
	}},
	{"For your coding agent", []func(*env) *cobra.Command{
		newAwaitCommand, newSkillCommand, newMCPCommand,
	}},
	{"Your data and set-up", []func(*env) *cobra.Command{
		newStatsCommand, newExportCommand, newForgetCommand, newEvalCommand, newConfigCommand, newDoctorCommand,
	}},
}

func newRootCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:         "gh-grippy [TARGET]",
		Annotations: map[string]string{cobra.CommandDisplayNameAnnotation: "gh grippy"},
		Short:       "Review code in the terminal",
		Long: `Open the workbench on a change. Without a terminal this is the review command,
and outside a repository it is the inbox.

TARGET is a pull request (123, OWNER/REPO#123 or a URL) or a range (A..B, A...B).
Without one it is the current branch, uncommitted work included.`,
		Example: `  gh grippy                  # this branch and its uncommitted work
  gh grippy 482              # a pull request
  gh grippy main...feature   # a range
  gh grippy --commit HEAD~2  # one commit
  gh grippy 482 -- pay/      # only some paths
  git show | gh grippy --patch -`,
		Version:                    versionOf(e.Version),
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
	}
	cmd.SetOut(e.stdout)
	cmd.SetErr(e.stderr)
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	addActor(e, cmd)
	review := addReview(e, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := runRoot(e, cmd, review)
		if errors.Is(err, app.ErrUnknownTarget) {
			if commands := cmd.SuggestionsFor(args[0]); len(commands) > 0 {
				return fmt.Errorf("unknown command %q; did you mean %q?", args[0], commands[0])
			}
		}
		return err
	}
	for _, group := range commandGroups {
		cmd.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, build := range group.commands {
			sub := build(e)
			sub.GroupID = group.title
			explainUsage(sub)
			cmd.AddCommand(sub)
		}
	}
	return cmd
}

// explainUsage adds a command's form to a complaint about its arguments.
func explainUsage(cmd *cobra.Command) {
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if err := check(cmd, args); err != nil {
				return fmt.Errorf("%w\nUsage: %s", err, cmd.UseLine())
			}
			return nil
		}
	}
	for _, sub := range cmd.Commands() {
		explainUsage(sub)
	}
}

func runRoot(e *env, cmd *cobra.Command, review *reviewOptions) error {
	ctx := cmd.Context()
	request := review.target.request
	if !e.terminal.IsTerminalOutput() || review.unattended() || e.actor.IsAgent() {
		return review.run(ctx)
	}
	a, err := e.app(ctx)
	if err != nil {
		return err
	}
	request.Paths, err = a.ParsePaths(review.target.paths)
	if err != nil {
		return err
	}
	err = e.Workbench(ctx, a, request)
	if errors.Is(err, app.ErrNoRepository) && request == (app.Request{}) {
		return e.Inbox(ctx, a)
	}
	return err
}

// versionOf falls back on what go install or go build recorded.
func versionOf(release string) string {
	if info, ok := debug.ReadBuildInfo(); release == "" && ok {
		return info.Main.Version
	}
	return release
}
