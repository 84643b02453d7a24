package cli

import "github.com/spf13/cobra"

func newStatsCommand(*env) *cobra.Command { return &cobra.Command{Use: "stats"} }
