package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/record"
)

// agentCommands are all that an agent may start; any other is refused before it
// does anything. Within these, the use cases refuse what is the user's.
var agentCommands = []string{
	"", "help", "completion", cobra.ShellCompRequestCmd,
	"inbox", "diff", "find", "review", "sync", "list", "show", "status", "verbs", "feedback", "brief", "tour", "stats", "export",
	"add", "reply", "mark", "await", "skill", "mcp",
	"config list", "config get", "doctor", "hook run",
}

// addActor gives every command --as.
func addActor(e *env, root *cobra.Command) {
	name := root.PersistentFlags().String("as", "", "act as the coding agent with this `name`, as "+agent.Variable+" does")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		if !cmd.Flags().Changed("as") {
			*name = os.Getenv(agent.Variable)
		} else if strings.TrimSpace(*name) == "" {
			return errors.New("--as is empty; give the agent's name, such as claude")
		}
		e.actor, err = record.ParseActor(*name)
		if err != nil {
			return err
		}
		command := strings.TrimSpace(strings.TrimPrefix(cmd.CommandPath(), root.CommandPath()))
		group, _, _ := strings.Cut(command, " ")
		if slices.Contains(agentCommands, command) || slices.Contains(agentCommands, group) {
			return nil
		}
		if err := e.actor.MustBeUser(); err != nil {
			return fmt.Errorf("%s: %w", command, err)
		}
		return nil
	}
}
