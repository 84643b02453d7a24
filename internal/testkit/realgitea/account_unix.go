//go:build unix

package realgitea

import (
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
)

// accountFor is "nobody" in place of root, as whom Gitea will not run. That account
// gets a copy of the program, whose own folder it may not reach.
func accountFor(t testing.TB, home, program string) account {
	if os.Getuid() != 0 {
		return ownAccount(t, program)
	}
	nobody, err := user.Lookup("nobody")
	must(t, err)
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	as := account{
		name: nobody.Username, program: filepath.Join(home, "gitea"),
		attributes: &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}},
		own:        func(path string) error { return os.Chown(path, uid, gid) },
	}
	must(t, as.own(home))
	must(t, exec.Command("cp", program, as.program).Run())
	return as
}
