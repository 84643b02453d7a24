package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/config"
)

func newConfigCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Show or change settings",
		Long: `Settings come from gh-grippy/config.yml under XDG_CONFIG_HOME (by default
~/.config), then from GRIPPY_* variables, then from flags.`,
		Example: `  gh grippy config list
  gh grippy config set model qwen3.5:9b`,
		// A command that runs has its arguments checked, so a mistyped one fails.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newConfigListCommand(e), newConfigGetCommand(e), newConfigSetCommand(e))
	return cmd
}

func newConfigListCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List every setting with the value in effect",
		Example: `  gh grippy config list
  gh grippy config list --jq '.[] | "\(.name): \(.help)"'`,
		Args: cobra.NoArgs,
	}
	out := addOutput(e, cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		settings, err := e.settings()
		if err != nil {
			return err
		}
		all := settings.List()
		return out.print(all, func() error {
			return e.printTable([]string{"NAME", "VALUE"}, each(all, func(s config.Setting) []string { return []string{s.Name, s.Text()} }))
		})
	}
	return cmd
}

func newConfigGetCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "get NAME",
		Short:             "Print the value in effect for one setting",
		Example:           `  gh grippy config get hook.block_on`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeSetting,
	}
	out := addOutput(e, cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		settings, err := e.settings()
		if err != nil {
			return err
		}
		setting, err := settings.Get(args[0])
		if err != nil {
			return err
		}
		return out.print(setting, func() error { return e.printText(setting.Text() + "\n") })
	}
	return cmd
}

func newConfigSetCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "set NAME VALUE",
		Short: "Write one setting to the settings file",
		Long:  "Write one setting, keeping the file's other settings and its comments. An empty\nVALUE restores the default.",
		Example: `  gh grippy config set provider anthropic
  gh grippy config set agent.command 'aider --message-file {file}'
  gh grippy config set keys.accept '[y, enter]'
  gh grippy config set model ''`,
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeSetting,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := config.Save(args[0], args[1]); err != nil {
				return err
			}
			settings, err := e.settings()
			if err != nil {
				e.tell("Saved, but another setting is wrong: %v", err)
			} else if saved, err := settings.Get(args[0]); err == nil && os.Getenv(saved.Variable) != "" {
				e.tell("Saved, but %s overrides it in this shell.", saved.Variable)
			}
			return nil
		},
	}
}

// completeSetting offers the names of settings, then the values for set.
func completeSetting(cmd *cobra.Command, args []string, _ string) (words []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, setting := range new(config.Settings).List() {
		switch {
		case len(args) == 0:
			words = append(words, cobra.CompletionWithDesc(setting.Name, setting.Help))
		case len(args) == 1 && args[0] == setting.Name && cmd.Name() == "set":
			words = setting.Choices
		}
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}
