package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/prepush"
)

func newHookCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Review your commits before every push",
		Long: `The pre-push hook reviews the commits being pushed. It stops the push for an open
finding of severity hook.block_on or above that a built-in check made or that you
accepted. A missing or slow model never stops it.`,
		Example: `  gh grippy hook install
  git push --no-verify   # skips the hook once`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newHookInstallCommand(e), newHookUninstallCommand(e), newHookRunCommand(e))
	return cmd
}

func newHookInstallCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Install the pre-push hook",
		Long: `Install the hook where git looks for it. A hook that is there keeps running.
Under husky, lefthook or pre-commit it prints the lines to add.`,
		Example: "  gh grippy hook install",
		Args:    cobra.NoArgs,
	}
	out := addOutput(e, cmd)
	cmd.RunE = e.run(func(ctx context.Context, a *app.App, _ []string) error {
		result, err := prepush.Install(ctx, a)
		if err != nil {
			return err
		}
		if repo, err := a.Repo(); err == nil && repo.Colocated() {
			defer e.tell("`jj git push` runs no hook. Run `gh grippy review --fail-on %s` before it, or push with git.", a.Settings.Hook.BlockOn)
		}
		return out.print(result, func() error { return e.explainInstall(result) })
	})
	return cmd
}

func (e *env) explainInstall(result prepush.HookResult) error {
	switch {
	case !result.Installed:
		e.tell("Nothing was installed, because %s is written by a hook manager or committed.", result.Path)
	case result.Changed:
		e.tell("Installed %s.", result.Path)
	default:
		e.tell("%s was installed already.", result.Path)
	}
	if result.Kept != "" {
		e.tell("Your earlier hook runs first, from %s.", result.Kept)
	}
	for _, m := range result.Managers {
		lead := "Add this to " + m.File
		if result.Installed {
			lead = "To have " + m.Name + " run it instead, uninstall it and add this to " + m.File
		}
		if m.Then != "" {
			lead += ", then run `" + m.Then + "`"
		}
		e.tell("%s:", lead)
		if err := e.printText(m.Lines); err != nil {
			return err
		}
	}
	return nil
}

func newHookUninstallCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "uninstall",
		Short:   "Remove the pre-push hook, and put back the one from before",
		Example: "  gh grippy hook uninstall",
		Args:    cobra.NoArgs,
	}
	out := addOutput(e, cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		settings, _ := e.settings() // wrong settings must not keep the hook in place
		a, err := e.appWith(cmd.Context(), settings)
		if err != nil {
			return err
		}
		result, err := prepush.Uninstall(cmd.Context(), a)
		if err != nil {
			return err
		}
		return out.print(result, func() error { e.explainUninstall(result); return nil })
	}
	return cmd
}

func (e *env) explainUninstall(result prepush.HookResult) {
	switch {
	case result.Kept != "":
		e.tell("Removed the hook, and put your earlier one back at %s.", result.Kept)
	case result.Changed:
		e.tell("Removed %s.", result.Path)
	default:
		e.tell("No hook of gh grippy is at %s.", result.Path)
		for _, m := range result.Managers {
			e.tell("If %s runs it, remove its lines from %s.", m.Name, m.File)
		}
	}
}
