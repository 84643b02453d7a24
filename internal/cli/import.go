package cli

import "github.com/spf13/cobra"

func newImportCommand(*env) *cobra.Command { return &cobra.Command{Use: "import"} }
