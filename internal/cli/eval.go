package cli

import "github.com/spf13/cobra"

func newEvalCommand(*env) *cobra.Command { return &cobra.Command{Use: "eval"} }
