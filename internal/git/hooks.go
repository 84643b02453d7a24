package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
)

// HooksDir is the folder in which git looks for this working tree's hooks.
func (r *Repo) HooksDir(ctx context.Context) (string, error) {
	return r.line(ctx, "rev-parse", "--path-format=absolute", "--git-path", "hooks")
}

// CurrentBranchPush is the line that git would give a pre-push hook for pushing
// what is checked out. It is empty before the first commit.
func (r *Repo) CurrentBranchPush(ctx context.Context) (string, error) {
	head, err := r.lookUp(ctx, "HEAD")
	if err != nil || head == "" {
		return "", err
	}
	branch, err := r.Branch(ctx)
	return fmt.Sprintf("HEAD %s refs/heads/%s 0\n", head, cmp.Or(branch, "HEAD")), err
}

// Tracks reports whether a file of the working tree is in the index.
func (r *Repo) Tracks(ctx context.Context, path string) (bool, error) {
	found, err := r.records(ctx, "ls-files", "-z", "--", ":(literal)"+path)
	return len(found) > 0, err
}

// SetLocal writes a setting of this clone alone. An empty value removes it.
func (r *Repo) SetLocal(ctx context.Context, name, value string) error {
	if value != "" {
		_, err := r.output(ctx, "config", "--local", "--replace-all", name, value)
		return err
	}
	const notSet = 5
	_, err := r.output(ctx, "config", "--local", "--unset-all", name)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == notSet {
		return nil
	}
	return err
}
