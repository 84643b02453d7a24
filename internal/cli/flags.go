package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
)

// A target is the [TARGET] argument with the flags that go with it.
type target struct {
	env     *env
	request app.Request
	// paths are those after "--", as typed.
	paths []string
	// feedback says how much the command cares for a local branch's pull request.
	feedback func() feedbackNeed
}

// addTarget lets a command take a target.
func addTarget(e *env, cmd *cobra.Command) *target {
	t := &target{env: e}
	cmd.Args = cobra.MatchAll(cobra.MaximumNArgs(1), func(_ *cobra.Command, args []string) error {
		if len(args) == 1 {
			t.request.Target = args[0]
		}
		return nil
	})
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	flags := cmd.Flags()
	flags.StringVarP(&t.request.Repo, "repo", "R", "", "the pull request's repository, as `[HOST/]OWNER/REPO`")
	flags.StringVar(&t.request.Base, "base", "", "measure the current branch against this `revision`")
	flags.BoolVar(&t.request.Staged, "staged", false, "take what is staged for the next commit")
	flags.StringVar(&t.request.Patch, "patch", "", "take a patch `file`, or - for standard input")
	flags.Func("commit", "take one commit, or a Jujutsu change, by its `revision`", nonEmpty(&t.request.Commit))
	flags.Func("branch", "take the commits of the branch with this `name`", nonEmpty(&t.request.Branch))
	return t
}

// nonEmpty keeps a script's unset variable from meaning the working tree.
func nonEmpty(into *string) func(string) error {
	return func(value string) error {
		if value == "" {
			return errors.New("it is empty")
		}
		*into = value
		return nil
	}
}

// run returns a command's RunE, which does its work on a session of the target.
func (t *target) run(mode app.Mode, work func(context.Context, *app.Session) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		return t.with(cmd.Context(), mode, work)
	}
}

// with does work on a session of the target.
func (t *target) with(ctx context.Context, mode app.Mode, work func(context.Context, *app.Session) error) error {
	a, err := t.env.app(ctx)
	if err != nil {
		return err
	}
	t.request.Paths, err = a.ParsePaths(t.paths)
	if err != nil {
		return err
	}
	if err := t.readFeedback(ctx, a); err != nil {
		return adviseOutsideClone(err)
	}
	s, err := a.Open(ctx, t.request, mode)
	if err != nil {
		return adviseOutsideClone(err)
	}
	defer s.Close()
	if mode != app.Stored {
		if err := checkPaths(s); err != nil {
			return err
		}
	}
	if note := s.Note(); note != "" {
		t.env.tell("%s", note)
	}
	return work(ctx, s)
}

// onPullRequest is with, for the pull request that a review would be submitted to.
func (t *target) onPullRequest(ctx context.Context, work func(context.Context, *app.Session) error) error {
	a, err := t.env.app(ctx)
	if err != nil {
		return err
	}
	t.request, err = a.PullRequestOf(ctx, t.request)
	if err != nil {
		return adviseOutsideClone(err)
	}
	return t.with(ctx, app.AsSeen, work)
}

func adviseOutsideClone(err error) error {
	if errors.Is(err, app.ErrNoRepository) {
		return fmt.Errorf("%w; go to a clone, or name a pull request as OWNER/REPO#123, or a patch with --patch", err)
	}
	return err
}

// withFinding does work on the view in which the user last had a finding
// before them. It passes the id as the store spells it.
func (e *env) withFinding(ctx context.Context, typed string, work func(s *app.Session, id string) error) error {
	a, err := e.app(ctx)
	if err != nil {
		return err
	}
	s, id, err := a.OpenFinding(ctx, typed)
	if err != nil {
		return err
	}
	defer s.Close()
	return work(s, id)
}

// addSettingFlag adds a flag that overrides a setting for one run.
func addSettingFlag(e *env, cmd *cobra.Command, flag, setting, usage string) {
	cmd.Flags().Func(flag, usage, func(value string) error {
		e.overrides[setting] = value
		return nil
	})
}

// addModelFlags adds the flags that choose the model.
func addModelFlags(e *env, cmd *cobra.Command) {
	addSettingFlag(e, cmd, "provider", "provider", "the model's `provider`: ollama, agent, openai, anthropic or bedrock")
	addSettingFlag(e, cmd, "model", "model", "the `model` that reviews")
	addSettingFlag(e, cmd, "effort", "effort", "the `effort` to spend: quick, normal or deep")
	cmd.Flags().BoolFunc("no-model", "run the built-in checks only", func(value string) error {
		off, err := strconv.ParseBool(value)
		if off {
			e.overrides["model"] = config.NoModel
		}
		return err
	})
	cmd.MarkFlagsMutuallyExclusive("model", "no-model")
}
