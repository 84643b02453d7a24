// Package git reads a repository through the git program.
//
// It never changes the index, a ref or a file of the user's working tree;
// a [Detached] worktree is its own. It uses
// plumbing commands with every option spelled out, so the user's configuration
// does not alter what a change looks like. Everything here is safe for
// concurrent use. It needs git 2.31 or newer.
package git

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

// ErrNoRepository means that a directory is not inside a git repository.
var ErrNoRepository = errors.New("not inside a git repository")

// A Repo is one working tree of a repository, or a bare repository.
type Repo struct {
	// Root is the top of the working tree. Without one it is the git directory.
	Root string
	// CommonDir is the git directory that all the working trees share.
	CommonDir string

	bare       bool
	sha256     bool
	env        []string
	objects    *objectReader
	prefetched atomic.Pointer[prefetchedComparison]
	// settings are as they were when the repository was opened.
	settings func() (map[string]string, error)
}

// Open finds the repository that holds dir. The caller closes it.
func Open(ctx context.Context, dir string) (*Repo, error) {
	if early := prefetched.Swap(nil); early != nil && early.dir == dir {
		return early.repo()
	}
	return discover(ctx, dir)
}

func discover(ctx context.Context, dir string) (*Repo, error) {
	r := &Repo{Root: dir, env: environment()}
	out, err := r.output(ctx, "rev-parse", "--path-format=absolute", "--show-object-format",
		"--is-inside-work-tree", "--git-dir", "--git-common-dir", "--git-path", "index", "--show-toplevel")
	answers := strings.Split(string(out), "\n")
	switch {
	case err != nil && strings.Contains(err.Error(), "not a git repository"):
		return nil, ErrNoRepository
	case strings.HasPrefix(answers[0], "--"): // rev-parse echoes the options that it does not know
		return nil, errors.New("git is too old: install version 2.31 or newer")
	case len(answers) < 6:
		return nil, fmt.Errorf("open the repository: %w", err)
	}
	// With no working tree only the last question fails.
	gitDir := answers[2]
	index := answers[4]
	top := answers[5]
	r.sha256 = answers[0] == "sha256"
	r.bare = top == ""
	r.Root = filepath.Clean(top)
	r.CommonDir = filepath.Clean(answers[3])
	if r.bare {
		r.Root = filepath.Clean(gitDir)
	}
	// These may be relative to dir, and from here on git runs in Root.
	for name, absolute := range map[string]string{"GIT_DIR": gitDir, "GIT_WORK_TREE": top, "GIT_INDEX_FILE": index} {
		if os.Getenv(name) != "" {
			r.env = append(r.env, name+"="+absolute)
		}
	}
	r.objects = &objectReader{repo: r}
	r.settings = background(func() (map[string]string, error) { return r.readSettings(ctx) })
	return r, nil
}

// Close ends the process that reads the repository's objects.
func (r *Repo) Close() { r.objects.close() }

// environment is the user's own, less what would alter git's answers.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		setsOptions := name == "GIT_DIFF_OPTS" || name == "GIT_CONFIG"
		setsPathspecs := strings.HasPrefix(name, "GIT_") && strings.HasSuffix(name, "_PATHSPECS")
		return setsOptions || setsPathspecs || strings.HasPrefix(name, "GIT_TRACE")
	})
	return append(env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_REPLACE_OBJECTS=1",
		// A prompt would be drawn over the workbench, or wait for ever in a hook.
		"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "GCM_INTERACTIVE=never", "SSH_ASKPASS=false", "SSH_ASKPASS_REQUIRE=force")
}

// blobID is the id that this repository would give to some content.
func (r *Repo) blobID(content []byte) string {
	if !r.sha256 {
		return diff.BlobID(content)
	}
	sum := sha256.New()
	fmt.Fprintf(sum, "blob %d\x00", len(content))
	sum.Write(content)
	return hex.EncodeToString(sum.Sum(nil))
}

// treeOf names a commit's tree, or with no commit the empty tree, which every
// repository knows without storing it.
func (r *Repo) treeOf(commit string) string {
	switch {
	case commit != "":
		return commit
	case r.sha256:
		return "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
	}
	return "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
}
