package cli

import "github.com/spf13/cobra"

func newTourCommand(*env) *cobra.Command { return &cobra.Command{Use: "tour"} }
