package cli

import "github.com/spf13/cobra"

func newVerbsCommand(*env) *cobra.Command { return &cobra.Command{Use: "verbs"} }
