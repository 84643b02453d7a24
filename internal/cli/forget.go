package cli

import "github.com/spf13/cobra"

func newForgetCommand(*env) *cobra.Command { return &cobra.Command{Use: "forget"} }
