package cli

import "github.com/spf13/cobra"

func newDispatchCommand(*env) *cobra.Command { return &cobra.Command{Use: "dispatch"} }
