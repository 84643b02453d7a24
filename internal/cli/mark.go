package cli

import "github.com/spf13/cobra"

func newMarkCommand(*env) *cobra.Command { return &cobra.Command{Use: "mark"} }
