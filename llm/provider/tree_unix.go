//go:build !windows

package provider

import (
	"os"
	"syscall"
)

// stopTree asks a detached process, and those that it started, to end.
func stopTree(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGTERM) }

// killRemains ends what a detached process left behind.
func killRemains(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // usually there is nothing
}
