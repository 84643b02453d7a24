package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"

	"github.com/cli/go-gh/v2/pkg/term"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/launch"
	"github.com/gh-grippy/gh-grippy/internal/report"
)

type checkoutOptions struct {
	env            *env
	out            *output
	remove, editor bool
}

func newCheckoutCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "checkout [TARGET]",
		Short: "Put the reviewed head in a worktree of its own, to run it",
		Long: `Make a git worktree at the head that you last saw, apart from your own work, and
open a shell there. Without a terminal it prints the path. No hook, filter or
anything else from the change is run. The worktree follows each new head that you
see, unless it has changes of your own.`,
		Example: `  gh grippy checkout 482
  cd "$(gh grippy checkout 482)" && make test
  gh grippy checkout 482 --remove`,
	}
	target := addTarget(e, cmd)
	o := &checkoutOptions{env: e, out: addOutput(e, cmd)}
	cmd.Flags().BoolVar(&o.remove, "remove", false, "remove the worktree, unless it has changes")
	cmd.Flags().BoolVar(&o.editor, "editor", false, "open your editor there, in place of a shell")
	cmd.MarkFlagsMutuallyExclusive("remove", "editor")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), target) }
	return cmd
}

func (o *checkoutOptions) run(ctx context.Context, target *target) error {
	a, err := o.env.app(ctx)
	if err != nil {
		return err
	}
	if target.request == (app.Request{}) {
		target.request, err = a.PullRequestOf(ctx, target.request)
		if errors.Is(err, app.ErrNoPullRequest) {
			return errors.New("this branch has no pull request; name one, as in `gh grippy checkout 482`")
		} else if err != nil {
			return adviseOutsideClone(err)
		}
	}
	var dir string
	if o.remove {
		dir, err = a.RemoveCheckout(ctx, target.request)
		if err != nil {
			return err
		}
		o.env.tell("Removed %s.", dir)
		return o.out.print(report.Checkout{Path: dir}, nil)
	}
	err = target.with(ctx, app.AsSeen, func(ctx context.Context, s *app.Session) (err error) {
		dir, err = s.Checkout(ctx)
		if err == nil {
			o.env.tell("%s is checked out at %.7s.", s.Target().Label, s.Source.Change().Head)
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := o.out.print(report.Checkout{Path: dir}, func() error { return o.env.printText(dir + "\n") }); err != nil {
		return err
	}
	return o.enter(dir)
}

func (o *checkoutOptions) enter(dir string) error {
	program := launch.Shell(dir)
	interactive := o.env.terminal.IsTerminalOutput() && term.IsTerminal(os.Stdin) && !o.out.wantsJSON()
	switch {
	case o.editor:
		editor, err := launch.Editor(dir, 0)
		if err != nil {
			return err
		}
		program = editor
	case interactive:
		o.env.tell("This shell is in it; `exit` comes back.")
	default:
		return nil
	}
	signal.Reset(os.Interrupt)
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // ctrl+c is the shell's now
	program.Stdin = os.Stdin
	program.Stdout = os.Stdout
	program.Stderr = os.Stderr
	// A shell's status is only that of the user's last command.
	if err := program.Run(); err != nil && (o.editor || !errors.As(err, new(*exec.ExitError))) {
		return fmt.Errorf("run %s: %w", program.Path, err)
	}
	return nil
}
