package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/cli/go-gh/v2/pkg/term"
	"github.com/cli/go-gh/v2/pkg/text"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/prepush"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/model"
)

// A pushStoppedError ends the program as --fail-on does.
type pushStoppedError struct{ findings int }

func (e pushStoppedError) Error() string {
	return "push stopped by " + text.Pluralize(e.findings, "finding")
}

func (pushStoppedError) Unwrap() error { return errFailOn }

func newHookRunCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "run [REMOTE [URL]]",
		Short:   "Review a push; this is what the hook calls",
		Long:    "Review the refs that git lists on standard input, and exit with 3 if the push must stop.",
		Example: `  gh grippy hook run "$@"   # in a pre-push hook of your own`,
		Args:    cobra.MaximumNArgs(2),
	}
	out := addOutput(e, cmd)
	addModelFlags(e, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := runHook(cmd.Context(), out, args)
		switch {
		case err == nil, errors.Is(err, errFailOn), errors.Is(err, app.ErrCancelled):
			return err
		case e.pusher().IsAgent():
			return fmt.Errorf("the push could not be reviewed: %w\nAsk the user what to do", err)
		}
		return fmt.Errorf("the push could not be reviewed: %w\nTo push without a review, run git push --no-verify", err)
	}
	return cmd
}

// pusher is whom the hook speaks to: an agent too, if it has not said that it is one.
func (e *env) pusher() record.Actor { return cmp.Or(e.actor, record.Actor(agent.Running())) }

func runHook(ctx context.Context, out *output, args []string) error {
	e := out.env
	a, err := e.app(ctx)
	if err != nil {
		return err
	}
	remote, lines, err := e.pushInput(ctx, args)
	if err != nil {
		return err
	}
	lines, err = e.recoverLines(ctx, a, lines)
	if err != nil {
		return err
	}
	checks, err := prepush.Judge(ctx, a, remote, lines, e.reviewProgress())
	if err != nil {
		return err
	}
	for _, check := range checks {
		e.explainPush(check)
	}
	if !out.wantsJSON() && e.terminal.IsTerminalOutput() && !e.pusher().IsAgent() {
		if err := e.promptForPush(ctx, a, checks); err != nil {
			return err
		}
	}
	if err := out.print(report.NewPushes(checks), nil); err != nil {
		return err
	}
	return e.decidePush(checks)
}

// pushInput gives git's lines. pre-commit reads those itself, and passes the
// first ref on in variables.
func (e *env) pushInput(ctx context.Context, args []string) (remote string, lines io.Reader, err error) {
	remote = cmp.Or(append(args, os.Getenv("PRE_COMMIT_REMOTE_NAME"), "origin")...)
	if local := os.Getenv("PRE_COMMIT_LOCAL_BRANCH"); local != "" && len(args) == 0 {
		fields := []string{
			local, cmp.Or(os.Getenv("PRE_COMMIT_TO_REF"), local),
			os.Getenv("PRE_COMMIT_REMOTE_BRANCH"), cmp.Or(os.Getenv("PRE_COMMIT_FROM_REF"), "0"),
		}
		return remote, strings.NewReader(strings.Join(fields, " ")), nil
	}
	if term.IsTerminal(os.Stdin) {
		return "", nil, errors.New("git lists the pushed refs on standard input, and none were passed on; `gh grippy review` works without a push")
	}
	return remote, e.input(ctx), nil
}

// recoverLines falls back on the current branch when git's lines may have been
// read by another command of the hook.
func (e *env) recoverLines(ctx context.Context, a *app.App, lines io.Reader) (io.Reader, error) {
	given, err := io.ReadAll(lines)
	if err != nil || len(bytes.TrimSpace(given)) > 0 {
		return bytes.NewReader(given), err
	}
	guessed, lost, err := prepush.LostLines(ctx, a)
	if lost {
		e.tell("Warning: gh grippy got no refs on standard input. Either there is nothing to push,\n" +
			"or an earlier command of the hook, such as git lfs pre-push, has read them.\n" +
			"It checks the current branch instead. Any other ref in this push is NOT CHECKED.\n" +
			"To give both commands the refs, begin the hook with refs=$(cat) and run each as:\n" +
			`  echo "$refs" | COMMAND "$@"`)
	}
	return strings.NewReader(guessed), err
}

func (e *env) explainPush(c prepush.Check) {
	e.tell("gh grippy checked %s for %s: %d blocking, %s.",
		text.Pluralize(c.Commits, "commit"), c.Branch, len(c.Blocking), text.Pluralize(len(c.Warnings)+len(c.Buried), "warning"))
	describe := func(kind string) func(model.Finding) string {
		return func(f model.Finding) string {
			return fmt.Sprintf("%-6s  %s  %-8s  %s  %s", kind, f.ID, f.Severity, where(f), f.Headline())
		}
	}
	slices.SortStableFunc(c.Warnings, func(a, b model.Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
	e.tellList(each(c.Blocking, describe("blocks")), len(c.Blocking))
	e.tellList(each(c.Warnings, describe("warns")), shortList)
	e.tellList(each(c.Buried, func(b prepush.BuriedSecret) string {
		return fmt.Sprintf("warns   commit %.7s  %s:%d  %s: a later commit removes it, but the history still holds it", b.Commit, b.Path, b.Line, b.Title)
	}), shortList)

	if len(c.Unread) > 0 {
		e.tell("Not read, and so not searched for secrets:")
		e.tellList(each(c.Unread, func(s model.Skip) string { return s.Path + ": " + s.Reason }), shortList)
	}
	for _, problem := range c.Problems {
		e.tell("Note: %v", problem)
	}
	unread := slices.DeleteFunc(slices.Clone(c.Coverage.Skipped), func(s model.Skip) bool { return !s.Unread })
	switch {
	case c.Coverage.ChecksOnly:
		e.tell("Checks only: no model read the code.")
	case len(unread) > 0:
		e.tell("Not read by a model, which does not stop a push:")
		e.tellList(each(unread, func(s model.Skip) string { return s.Path }), shortList)
	case !c.Coverage.Complete():
		e.tell("No model read the code, which does not stop a push.")
	}
}

// promptForPush offers the workbench for each ref that is blocked, and asks
// before a secret goes out in the history.
func (e *env) promptForPush(ctx context.Context, a *app.App, checks []prepush.Check) error {
	terminal, err := openTerminal()
	if err != nil {
		return nil //nolint:nilerr // with no way to ask, the hook decides as it does in a script
	}
	defer terminal.Close()
	// git's lines have been read, so standard input is free.
	os.Stdin = terminal
	e.stdin = terminal

	for i := range checks {
		check := &checks[i]
		if len(check.Blocking) > 0 && e.confirm(ctx, "Open the workbench on "+check.Branch+"?") == nil {
			if err := errors.Join(e.Workbench(ctx, a, check.Request), prepush.Rejudge(ctx, a, check)); err != nil {
				return err
			}
		}
		if len(check.Blocking) == 0 && len(check.Buried) > 0 {
			if err := e.confirm(ctx, "Push "+check.Branch+" with a secret in its history?"); err != nil {
				return err
			}
		}
	}
	return nil
}

func openTerminal() (*os.File, error) {
	if runtime.GOOS == "windows" {
		return os.OpenFile("CONIN$", os.O_RDWR, 0)
	}
	return os.OpenFile("/dev/tty", os.O_RDWR, 0)
}

func (e *env) decidePush(checks []prepush.Check) error {
	var blocking []model.Finding
	for _, check := range checks {
		blocking = append(blocking, check.Blocking...)
	}
	if len(blocking) == 0 {
		return nil
	}
	ids := each(blocking, func(f model.Finding) string { return f.ID })
	if e.pusher().IsAgent() {
		e.tell("Mend the code and commit. If a finding is wrong, say why and ask the user to decide:  gh grippy reply %s --as %s --body T", ids[0], e.pusher())
	} else {
		e.tell("Fix the code and commit, or if a finding is wrong:  gh grippy reject %s", strings.Join(ids, " "))
		if i := slices.IndexFunc(blocking, func(f model.Finding) bool { return f.Source != model.FromCheck }); i >= 0 {
			e.tell("If one is fixed already:  gh grippy mark %s addressed", blocking[i].ID)
		}
	}
	if slices.ContainsFunc(blocking, func(f model.Finding) bool { return f.Sensitive }) {
		e.tell("Take a secret out by amending or rebasing, since a new commit leaves it in the history.")
	}
	if !e.pusher().IsAgent() {
		e.tell("To push anyway:  git push --no-verify")
	}
	return pushStoppedError{len(blocking)}
}
