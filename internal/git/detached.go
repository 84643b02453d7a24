package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// ErrOwnWork reports that moving or removing a Detached would lose the user's work.
var ErrOwnWork = errors.New("has changes of your own")

// placedRef belongs to one worktree, and names the commit that we put there.
const placedRef = "refs/worktree/grippy-head"

// A Detached is a worktree of ours, on no branch, that holds code which is not
// trusted. Git runs no hook, filter or monitor in it, since each could be a file of
// that code. Its value is its absolute path.
type Detached string

// Exists reports whether the worktree has been made.
func (d Detached) Exists() bool {
	_, err := os.Lstat(filepath.Join(string(d), ".git"))
	return err == nil
}

// AddDetached makes the worktree, with no files until it is moved.
func (r *Repo) AddDetached(ctx context.Context, d Detached, commit string) error {
	if err := os.MkdirAll(filepath.Dir(string(d)), 0o700); err != nil {
		return err
	}
	// The force is for a worktree of this path whose folder was deleted by hand.
	return r.runInert(ctx, "worktree", "add", "--quiet", "--force", "--detach", "--no-checkout", string(d), commit)
}

// Open returns the worktree as a repository, to move or remove. The caller closes it.
func (d Detached) Open(ctx context.Context) (*Repo, error) {
	r := repoAt(ctx, string(d), filepath.Join(string(d), ".git"))
	common, err := r.line(ctx, "rev-parse", "--path-format=absolute", "--git-common-dir")
	if err != nil {
		return nil, fmt.Errorf("the clone behind %s is gone or has moved; save what you need from that folder and delete it: %w", d, err)
	}
	r.CommonDir = common
	return r, nil
}

// Outside returns the same repository as seen from its git directory. A setting
// that names a program by a relative path finds no file of a worktree from there.
// The caller closes it.
func (r *Repo) Outside(ctx context.Context) *Repo {
	outside := repoAt(ctx, r.CommonDir, r.CommonDir)
	outside.CommonDir = r.CommonDir
	return outside
}

// repoAt pays no heed to the variables that name another repository, as a hook's do.
func repoAt(ctx context.Context, root, gitDir string) *Repo {
	env := slices.DeleteFunc(environment(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}, name)
	})
	r := &Repo{Root: root, env: append(env, "GIT_DIR="+gitDir, "GIT_WORK_TREE="+root)}
	r.objects = &objectReader{repo: r}
	r.settings = sync.OnceValues(func() (map[string]string, error) { return r.readSettings(ctx) })
	return r
}

// MoveDetached brings an opened Detached to a commit. Files that git does not
// track stay, and any other work of the user's is ErrOwnWork.
func (r *Repo) MoveDetached(ctx context.Context, commit string) error {
	head, err := r.lookUp(ctx, "HEAD")
	if err != nil {
		return err
	}
	switch {
	case r.isEmptyWorktree(ctx):
		err = r.runInert(ctx, "reset", "--quiet", "--hard", "--no-recurse-submodules", commit)
	case head != commit:
		err = r.switchDetached(ctx, head, commit)
	}
	if err != nil {
		return err
	}
	return r.runInert(ctx, "update-ref", placedRef, commit)
}

// isEmptyWorktree holds from AddDetached until the first move has finished.
func (r *Repo) isEmptyWorktree(ctx context.Context) bool {
	placed, _ := r.lookUp(ctx, placedRef)
	entries, err := os.ReadDir(r.Root)
	return placed == "" && err == nil && len(entries) == 1
}

func (r *Repo) switchDetached(ctx context.Context, head, commit string) error {
	placed, placedErr := r.lookUp(ctx, placedRef)
	branch, branchErr := r.Branch(ctx)
	changed, err := r.hasChanges(ctx, "no")
	if err := errors.Join(placedErr, branchErr, err); err != nil {
		return err
	}
	if changed || branch != "" || head != placed {
		return ErrOwnWork
	}
	return r.runInert(ctx, "checkout", "--quiet", "--detach", "--no-recurse-submodules", "--no-overwrite-ignore", commit)
}

// RemoveDetached deletes an opened Detached, unless it has changes, new files, or
// commits that nothing else keeps. Ignored files go with it.
func (r *Repo) RemoveDetached(ctx context.Context) error {
	if !r.isEmptyWorktree(ctx) {
		changed, err := r.hasChanges(ctx, "all")
		if err != nil {
			return err
		}
		unkept, err := r.line(ctx, "rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--not", placedRef, "--branches", "--tags", "--remotes", "--")
		if err != nil {
			return err
		}
		if changed || unkept != "" {
			return ErrOwnWork
		}
	}
	// From outside, since Windows removes no folder that a process is in. The force
	// skips git's own look for changes, which would go by the user's settings.
	clone := r.Outside(ctx)
	defer clone.Close()
	return clone.runInert(ctx, "worktree", "remove", "--force", r.Root)
}

func (r *Repo) hasChanges(ctx context.Context, untracked string) (bool, error) {
	c, err := r.inert(ctx, "status", "--porcelain", "--ignore-submodules=none", "--untracked-files="+untracked)
	if err != nil {
		return false, err
	}
	out, err := c.Output()
	return len(out) > 0, c.explain(ctx, err)
}

func (r *Repo) runInert(ctx context.Context, args ...string) error {
	c, err := r.inert(ctx, args...)
	if err != nil {
		return err
	}
	return c.explain(ctx, c.Run())
}

// inert is command, with all that git would start by itself turned off.
func (r *Repo) inert(ctx context.Context, args ...string) (*command, error) {
	names, err := r.records(ctx, "config", "-z", "--name-only", "--get-regexp", `^(filter|hook)\..+\.`)
	if err != nil && !exitedWithOne(err) {
		return nil, err
	}
	off := []string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor="}
	for _, name := range names {
		section := name[:strings.LastIndex(name, ".")]
		settings := []string{"smudge=", "clean=", "process=", "required=false"}
		if strings.Contains(section, "=") {
			return nil, fmt.Errorf("the git setting %q cannot be turned off for a checkout; rename it", name)
		} else if strings.HasPrefix(name, "hook.") {
			settings = []string{"enabled=false"}
		}
		for _, setting := range settings {
			off = append(off, "-c", section+"."+setting)
		}
	}
	c := r.command(ctx, args...)
	c.Args = slices.Insert(c.Args, 1, off...)
	return c, nil
}
