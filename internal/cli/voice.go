package cli

import "github.com/spf13/cobra"

func newVoiceCommand(*env) *cobra.Command { return &cobra.Command{Use: "voice"} }
