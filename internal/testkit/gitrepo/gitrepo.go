// Package gitrepo makes real git repositories for tests. Its commands never
// read the machine's git configuration, and the same steps give the same
// commit ids.
package gitrepo

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A Repo is a repository that is removed when its test ends.
type Repo struct {
	Dir string
	t   testing.TB
}

// New makes an empty repository on the branch main. Options go to git init.
func New(t testing.TB, options ...string) *Repo {
	t.Helper()
	r := At(t, tempDir(t))
	r.Git(append([]string{"init", "--quiet", "--template=", "--initial-branch=main"}, options...)...)
	return r
}

// At runs git in a directory that exists already.
func At(t testing.TB, dir string) *Repo { return &Repo{Dir: dir, t: t} }

// Clone makes a clone whose origin is r. Options go to git clone.
func (r *Repo) Clone(options ...string) *Repo {
	r.t.Helper()
	clone := At(r.t, tempDir(r.t))
	// Only a URL makes git honour --depth and --filter.
	source := "file://" + filepath.ToSlash(r.Dir)
	clone.Git(slices.Concat([]string{"clone", "--quiet", "--template="}, options, []string{source, "."})...)
	return clone
}

// tempDir resolves symbolic links, as git does in the paths that it prints.
func tempDir(t testing.TB) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Env lists the variables that give git an author and keep it from the
// machine's configuration. Add them to the environment of a child process.
func Env() []string {
	return []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=author",
		"GIT_AUTHOR_EMAIL=author@example.com",
		"GIT_AUTHOR_DATE=2024-01-01T00:00:00Z",
		"GIT_COMMITTER_NAME=author",
		"GIT_COMMITTER_EMAIL=author@example.com",
		"GIT_COMMITTER_DATE=2024-01-01T00:00:00Z",
		"GIT_CONFIG_COUNT=2",
		"GIT_CONFIG_KEY_0=maintenance.auto",
		"GIT_CONFIG_VALUE_0=false",
		"GIT_CONFIG_KEY_1=core.excludesFile",
		"GIT_CONFIG_VALUE_1=" + os.DevNull,
	}
}

// Isolate puts Env into this process, for code under test that runs git
// itself. Call it from TestMain.
func Isolate() {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); isGitVariable(variable) {
			_ = os.Unsetenv(name)
		}
	}
	for _, variable := range Env() {
		name, value, _ := strings.Cut(variable, "=")
		_ = os.Setenv(name, value) // fails only on a malformed name
	}
}

func isGitVariable(variable string) bool { return strings.HasPrefix(variable, "GIT_") }

// Command prepares a git command, for a test that needs its input, its exact
// output or its failure.
func (r *Repo) Command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir = r.Dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), isGitVariable), Env()...)
	return cmd
}

// Output runs git and returns exactly what it printed. A failure ends the test.
func (r *Repo) Output(args ...string) []byte {
	r.t.Helper()
	var stderr bytes.Buffer
	cmd := r.Command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return out
}

// Git is Output without the final line end.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	return strings.TrimSuffix(string(r.Output(args...)), "\n")
}

// Path is where a file of the working tree is on disk.
func (r *Repo) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// Write creates or replaces a file of the working tree, and its directories.
func (r *Repo) Write(name, content string) *Repo {
	r.t.Helper()
	r.check(os.MkdirAll(filepath.Dir(r.Path(name)), 0o755))
	r.check(os.WriteFile(r.Path(name), []byte(content), 0o644))
	return r
}

// Read returns a file of the working tree.
func (r *Repo) Read(name string) string {
	r.t.Helper()
	content, err := os.ReadFile(r.Path(name))
	r.check(err)
	return string(content)
}

// Remove deletes a file or a directory of the working tree.
func (r *Repo) Remove(name string) *Repo {
	r.t.Helper()
	r.check(os.RemoveAll(r.Path(name)))
	return r
}

// Commit commits everything in the working tree and returns the commit's id.
func (r *Repo) Commit(message string) string {
	r.t.Helper()
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--no-verify", "--message", message)
	return r.Head()
}

// Head is the id of the commit that is checked out.
func (r *Repo) Head() string {
	r.t.Helper()
	return r.Git("rev-parse", "HEAD")
}

// Branch starts a branch at the current commit and switches to it.
func (r *Repo) Branch(name string) *Repo {
	r.t.Helper()
	r.Git("checkout", "--quiet", "-b", name)
	return r
}

// Checkout switches to a branch or a commit.
func (r *Repo) Checkout(revision string) *Repo {
	r.t.Helper()
	r.Git("checkout", "--quiet", revision, "--")
	return r
}

func (r *Repo) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}
