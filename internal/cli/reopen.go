package cli

import "github.com/spf13/cobra"

func newReopenCommand(*env) *cobra.Command { return &cobra.Command{Use: "reopen"} }
