package cli

import (
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
)

func newSkillCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "skill [--install AGENT]",
		Short: "Print or install the page that teaches a coding agent the review loop",
		Example: `  gh grippy skill --install claude
  gh grippy skill >> AGENTS.md`,
		Args: cobra.NoArgs,
	}
	install := cmd.Flags().String("install", "", "write it among the skills of this `agent`: claude, codex or opencode")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !cmd.Flags().Changed("install") {
			return e.printText(agent.Skill(e.actor))
		}
		path, err := agent.InstallSkill(e.actor, *install)
		if err == nil {
			e.tell("Wrote %s. Start the agent again, and ask it to have you review its work.", path)
		}
		return err
	}
	return cmd
}
