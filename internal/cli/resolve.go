package cli

import "github.com/spf13/cobra"

func newResolveCommand(*env) *cobra.Command { return &cobra.Command{Use: "resolve"} }
