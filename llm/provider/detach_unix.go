//go:build !windows

package provider

import "syscall"

// detached keeps a process clear of the terminal's interrupt and hang-up.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
