package cli

import "github.com/spf13/cobra"

func newBriefCommand(*env) *cobra.Command { return &cobra.Command{Use: "brief"} }
