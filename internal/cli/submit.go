package cli

import "github.com/spf13/cobra"

func newSubmitCommand(*env) *cobra.Command { return &cobra.Command{Use: "submit"} }
