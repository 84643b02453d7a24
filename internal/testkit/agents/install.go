package agents

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Install returns the variables with which the agent is found on the PATH by
// its name, and runs in its own home.
func (a *Agent) Install() []string {
	a.t.Helper()
	bin := filepath.Join(a.home, "bin")
	if err := os.MkdirAll(bin, 0o700); err != nil {
		a.t.Fatal(err)
	}
	if err := os.Symlink(a.program, filepath.Join(bin, filepath.Base(a.program))); err != nil {
		a.t.Fatal(err)
	}
	env := slices.DeleteFunc(slices.Clone(a.env), func(variable string) bool { return strings.HasPrefix(variable, "PATH=") })
	return append(env,
		"PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"),
		"XDG_CONFIG_HOME="+filepath.Join(a.home, ".config"), "XDG_DATA_HOME="+filepath.Join(a.home, ".local", "share"),
	)
}

// Home is the folder with the agent's settings.
func (a *Agent) Home() string { return a.home }
