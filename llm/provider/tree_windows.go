package provider

import (
	"os"
	"os/exec"
	"strconv"
)

// stopTree ends a process and those that it started.
func stopTree(p *os.Process) error {
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
}

// killRemains can do nothing: Windows finds a tree only from its living root.
func killRemains(*os.Process) {}
