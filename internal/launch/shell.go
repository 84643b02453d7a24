package launch

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
)

// Shell returns the command for the user's own shell, in a folder.
func Shell(dir string) *exec.Cmd {
	fallback := "/bin/sh"
	if runtime.GOOS == "windows" {
		fallback = cmp.Or(os.Getenv("COMSPEC"), "cmd.exe")
	}
	cmd := exec.Command(cmp.Or(os.Getenv("SHELL"), fallback))
	cmd.Dir = dir
	return cmd
}
