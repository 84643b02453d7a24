package cli

import "github.com/spf13/cobra"

func newHookCommand(*env) *cobra.Command { return &cobra.Command{Use: "hook"} }
