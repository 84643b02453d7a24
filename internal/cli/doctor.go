package cli

import "github.com/spf13/cobra"

func newDoctorCommand(*env) *cobra.Command { return &cobra.Command{Use: "doctor"} }
