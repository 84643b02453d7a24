package cli

import "github.com/spf13/cobra"

func newWatchCommand(*env) *cobra.Command { return &cobra.Command{Use: "watch"} }
