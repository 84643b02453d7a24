package cli

import "github.com/spf13/cobra"

func newConfigCommand(*env) *cobra.Command { return &cobra.Command{Use: "config"} }
