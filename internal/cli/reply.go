package cli

import "github.com/spf13/cobra"

func newReplyCommand(*env) *cobra.Command { return &cobra.Command{Use: "reply"} }
