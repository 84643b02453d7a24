package cli

import "github.com/spf13/cobra"

func newSyncCommand(*env) *cobra.Command { return &cobra.Command{Use: "sync"} }
