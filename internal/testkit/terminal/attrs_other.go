//go:build !unix

package terminal

import "syscall"

func ownTerminal() *syscall.SysProcAttr { return nil }
