package terminal_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

func TestAProgramGetsKeysAndItsSize(t *testing.T) {
	cmd := exec.Command("sh", "-c", `echo ready; read word; echo "got $word at $(stty size)"; exit 3`)
	term := terminal.Start(t, cmd, 40, 10).Sees("ready").Resize(50, 12)
	term.Type("hellp").Press("backspace", "o", "enter").Sees("got hello at 12 50")
	if code := term.Exit(); code != 3 {
		t.Errorf("exit code = %d, want 3", code)
	}
}

func TestKeysReachTheTerminalWhenStdinIsAPipe(t *testing.T) {
	cmd := exec.Command("sh", "-c", `read piped; echo ready; read typed </dev/tty; echo "$piped and $typed"`)
	cmd.Stdin = strings.NewReader("piped\n")
	terminal.Start(t, cmd, 40, 10).Sees("ready").Type("typed\n").Sees("piped and typed")
}
