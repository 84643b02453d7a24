package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/doctor"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

func newDoctorCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the set-up and say how to mend it",
		Long: `Check the settings, git, the store, each host's sign-in, the model and voice, and
list the programs that could run a model: Ollama and the coding agents.
A model outside Ollama is sent one short prompt, with no code in it.

A warning means that one part cannot be used. An error means that reviewing
cannot work, and the exit code is then 1.`,
		Example: `  gh grippy doctor
  gh grippy doctor --jq '.[] | select(.status != "ok") | .remedy'`,
		Args: cobra.NoArgs,
	}
	addSettingFlag(e, cmd, "provider", "provider", "check this `provider`")
	addSettingFlag(e, cmd, "model", "model", "check this `model`")
	rescue := cmd.Flags().Bool("rescue", false, "only set a damaged store aside, and copy what can be read into a new one")
	out := addOutput(e, cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		settings, settingsErr := e.settings()
		a, err := e.appWith(cmd.Context(), settings)
		if err != nil {
			return err
		}
		if *rescue {
			return e.rescueStore(cmd.Context(), a)
		}
		checkups := doctor.Run(cmd.Context(), a, settingsErr)
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		if err := out.print(report.NewCheckups(checkups), func() error { return e.printText(describeCheckups(checkups)) }); err != nil {
			return err
		}
		if slices.ContainsFunc(checkups, func(c doctor.Checkup) bool { return c.Health == doctor.Broken }) {
			return errors.New("reviewing cannot work until the errors are mended")
		}
		return nil
	}
	return cmd
}

func describeCheckups(checkups []doctor.Checkup) string {
	var text strings.Builder
	for _, c := range checkups {
		fmt.Fprintf(&text, "%-8s %-9s %s\n", c.Health, c.Name, safetext.Line(c.Detail))
		if c.Remedy != "" {
			fmt.Fprintf(&text, "%18s → %s\n", "", safetext.Line(c.Remedy))
		}
	}
	return text.String()
}
