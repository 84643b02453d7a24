package cli

import (
	"cmp"
	"os"

	"github.com/cli/go-gh/v2/pkg/term"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/mcp"
)

func newMCPCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the review to a coding agent, over MCP",
		Long: `Serve findings, briefs and lookups as tools, on standard input and output.

The caller is always an agent, named by --as: it can read, add, reply and claim.
Secrets are masked, and files that the repository's rules ignore are withheld.`,
		Example: `  claude mcp add grippy -- gh grippy mcp --as claude
  codex mcp add grippy -- gh grippy mcp --as codex`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			e.actor = cmp.Or(e.actor, agent.Unnamed)
			a, err := e.app(ctx)
			if err != nil {
				return err
			}
			if term.IsTerminal(os.Stdin) {
				e.tell("Waiting for an MCP client. This command is for an agent to start; `gh grippy mcp --help` says how.")
			}
			return mcp.Serve(ctx, a, versionOf(e.Version), e.input(ctx), e.stdout)
		},
	}
}
