package cli

import "github.com/spf13/cobra"

func newInboxCommand(*env) *cobra.Command { return &cobra.Command{Use: "inbox"} }
