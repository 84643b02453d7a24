//go:build unix

package terminal

import "syscall"

// ownTerminal makes the pseudo-terminal the program's /dev/tty. It is named by
// stderr because stdin and stdout may be pipes.
func ownTerminal() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: syscall.Stderr}
}
