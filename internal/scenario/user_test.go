package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

// A user is someone at a machine of their own: an empty home, no model, and no
// way to GitHub until With gives them one.
type user struct {
	t    testing.TB
	Home string
	Dir  string // the working directory
	Env  []string

	stdin string
}

func newUser(t testing.TB) user {
	t.Helper()
	home := t.TempDir()
	writeFile(t, filepath.Join(home, "gh", "config.yml"), "version: \"1\"\nhttp_unix_socket: "+filepath.Join(home, "no-network")+"\n")
	env := append(gitrepo.Env(),
		"PATH="+filepath.Dir(binary(t))+string(os.PathListSeparator)+os.Getenv("PATH"),
		"HOME="+home, "USERPROFILE="+home, "SYSTEMROOT="+os.Getenv("SYSTEMROOT"), "LANG=C.UTF-8",
		"XDG_DATA_HOME="+filepath.Join(home, "data"), "XDG_CONFIG_HOME="+filepath.Join(home, "config"),
		"GH_CONFIG_DIR="+filepath.Join(home, "gh"), "GH_PATH="+filepath.Join(home, "no-gh"),
		"GIT_ALLOW_PROTOCOL=file", "GIT_CEILING_DIRECTORIES="+filepath.Dir(home),
		"OLLAMA_HOST="+fakemodel.Down(t), "AWS_EC2_METADATA_DISABLED=true",
		"GRIPPY_RETRY_WAIT=1ms", "GRIPPY_GITHUB_WRITE_INTERVAL=0s",
	)
	return user{t: t, Home: home, Dir: home, Env: env}
}

// In is the same user in another folder.
func (u user) In(dir string) user {
	u.Dir = dir
	return u
}

// With is the same user with more variables, such as a fake server's Env.
func (u user) With(env ...string) user {
	u.Env = slices.Concat(u.Env, env)
	return u
}

// Piping is the same user with text on standard input.
func (u user) Piping(text string) user {
	u.stdin = text
	return u
}

// StorePath is where the user's store lives.
func (u user) StorePath() string { return filepath.Join(u.Home, "data", "gh-grippy", "grippy.db") }

// Configure writes the user's settings file.
func (u user) Configure(yaml string) {
	u.t.Helper()
	writeFile(u.t, filepath.Join(u.Home, "config", "gh-grippy", "config.yml"), yaml)
}

// Command prepares a run of the binary.
func (u user) Command(args ...string) *exec.Cmd { return u.Program(binary(u.t), args...) }

// Program prepares a run of any program, such as git, as this user.
func (u user) Program(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = u.Dir, u.Env
	if u.stdin != "" {
		cmd.Stdin = strings.NewReader(u.stdin)
	}
	return cmd
}

// Open starts the workbench on a roomy terminal.
func (u user) Open(args ...string) *terminal.Terminal {
	u.t.Helper()
	return terminal.Start(u.t, u.Command(args...), 120, 40)
}

// Try runs a command, whatever comes of it.
func (u user) Try(args ...string) outcome {
	u.t.Helper()
	return u.Finish(u.Command(args...))
}

// Run runs a command that must succeed.
func (u user) Run(args ...string) outcome {
	u.t.Helper()
	return u.Try(args...).Exits(0)
}

// Finish runs a prepared command to its end.
func (u user) Finish(cmd *exec.Cmd) outcome {
	u.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		u.t.Fatalf("%q: %v", cmd.Args, err)
	}
	return outcome{u.t, cmd.Args[1:], stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// An outcome is what a command printed and how it ended.
type outcome struct {
	t              testing.TB
	args           []string
	Stdout, Stderr string
	Code           int
}

// Exits requires an exit code.
func (o outcome) Exits(code int) outcome {
	o.t.Helper()
	if o.Code != code {
		o.t.Fatalf("%q exited %d, want %d\n%s%s", o.args, o.Code, code, o.Stdout, o.Stderr)
	}
	return o
}

// Says requires each text on standard error.
func (o outcome) Says(texts ...string) outcome {
	o.t.Helper()
	wantText(o.t, o.Stderr, texts...)
	return o
}

// Prints requires each text on standard output.
func (o outcome) Prints(texts ...string) outcome {
	o.t.Helper()
	wantText(o.t, o.Stdout, texts...)
	return o
}

// decode reads a command's JSON.
func decode[T any](o outcome) (value T) {
	o.t.Helper()
	if err := json.Unmarshal([]byte(o.Stdout), &value); err != nil {
		o.t.Fatalf("%q printed no JSON: %v\n%s%s", o.args, err, o.Stdout, o.Stderr)
	}
	return value
}

func wantText(t testing.TB, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("want %q in:\n%s", text, got)
		}
	}
}

func writeFile(t testing.TB, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}
