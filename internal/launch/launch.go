// Package launch finds the user's editor, as gh does, and builds its command.
// No shell is involved, so a file's name is never anything but a name.
package launch

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	ghconfig "github.com/cli/go-gh/v2/pkg/config"

	"github.com/gh-grippy/gh-grippy/internal/config"
)

// Editor returns the command that edits a file, at a line unless that is 0. The
// path must be absolute, so that it cannot be taken for an option.
func Editor(path string, line int) (*exec.Cmd, error) {
	chosen := cmp.Or(os.Getenv("GH_EDITOR"), configured(), os.Getenv("VISUAL"), os.Getenv("EDITOR"), defaultEditor())
	words, err := config.SplitCommand(chosen)
	if _, notFound := exec.LookPath(chosen); notFound == nil { // a path with spaces or backslashes
		words = []string{chosen}
		err = nil
	}
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("the editor %q is not a command; set $EDITOR", chosen)
	}
	cmd := exec.Command(words[0], append(words[1:], arguments(words[0], path, line)...)...)
	if isBatchFile(cmd.Path) && strings.ContainsAny(path, `&|<>^%!"`) {
		return nil, fmt.Errorf("a part of the name %q would run as a command; open the file from the editor itself", path)
	}
	return cmd, nil
}

// isBatchFile reports a program that Windows starts through a shell after all,
// as it does VS Code.
func isBatchFile(program string) bool {
	extension := strings.ToLower(filepath.Ext(program))
	return extension == ".cmd" || extension == ".bat"
}

// EditorFailed explains an error from running Editor's command.
func EditorFailed(err error) error {
	return fmt.Errorf("the editor failed: %w; $GH_EDITOR or $EDITOR says which one to run", err)
}

func configured() string {
	settings, err := ghconfig.Read(nil)
	if err != nil {
		return ""
	}
	editor, _ := settings.Get([]string{"editor"}) // empty when it is not set
	return editor
}

func defaultEditor() string {
	if runtime.GOOS == "windows" {
		return "notepad"
	}
	if _, err := exec.LookPath("nano"); err == nil {
		return "nano"
	}
	return "vi"
}

// arguments name a line in the way that an editor takes it.
func arguments(editor, path string, line int) []string {
	if line == 0 {
		return []string{path}
	}
	located := fmt.Sprintf("%s:%d", path, line)
	switch strings.TrimSuffix(strings.ToLower(filepath.Base(editor)), ".exe") {
	case "code", "code-insiders", "codium", "cursor":
		return []string{"--goto", located}
	case "subl", "zed", "hx", "helix":
		return []string{located}
	case "idea", "goland", "pycharm", "webstorm", "kate", "mate":
		return []string{"--line", fmt.Sprint(line), path}
	case "notepad":
		return []string{path}
	}
	return []string{fmt.Sprintf("+%d", line), path}
}
